"""What it costs to sweep on the disk and in shards, and whether kills at random moments change a count."""

from __future__ import annotations

import os
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from measure import BOARDSAT, ROOT, Timing, boardsat, measure, measure_with_disk, table, write_page

TASKS = 8
WAITING = 75
KILLS = 120
QUARTER_26 = "944597040906414962273553855513194341"


def on_the_disk(arguments: str, is_journalled: bool) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve() / "scratch"
        journal = ["--journal", f"{folder}/journal"] if is_journalled else []
        return measure_with_disk([*boardsat(arguments, 2), "--scratch", str(scratch), *journal], scratch)


def within_a_share(arguments: str, share: int, repeats: int) -> Iterator[list[object]]:
    limit = f"--max-memory {int(measure(boardsat(arguments, 2)).megabytes / share)}M"
    rounds = [
        [
            measure(boardsat(arguments, 2)),
            *(on_the_disk(f"{arguments} {limit}", kept) for kept in (False, True)),
        ]
        for _ in range(repeats)
    ]
    if len({run.answer for runs in rounds for run in runs}) != 1:
        raise SystemExit(f"{arguments}: the disk changes the count, or a run stops")
    runs = [min(runs, key=lambda run: run.wall) for runs in zip(*rounds, strict=True)]
    for options, run in zip([arguments, f"{limit} --scratch", "--journal"], runs, strict=True):
        yield [
            f"`{options}`" if run is runs[0] else f"and `{options}`",
            f"{run.wall:.1f} ({run.wall / runs[0].wall:.2f}x)",
            f"{run.cpu:.1f} ({run.cpu / runs[0].cpu:.2f}x)",
            *(f"{size:.0f}" for size in (run.megabytes, run.disk_megabytes, run.written_megabytes)),
        ]


def in_tasks(arguments: str) -> Iterator[list[object]]:
    alone = measure(boardsat(f"count {arguments}"))
    with tempfile.TemporaryDirectory() as folder:
        shared = measure([str(ROOT / "scripts/parallel-count.sh"), str(TASKS), folder, *arguments.split()])
    if shared.answer != alone.answer:
        raise SystemExit(f"{arguments}: the shards change the count")
    yield [
        f"`{arguments}`",
        f"{alone.cpu:.1f}",
        f"{shared.cpu:.1f} ({shared.cpu / alone.cpu:.2f}x)",
        f"{alone.megabytes:.0f}",
        f"{shared.megabytes:.0f}",
    ]


def shard(arguments: str, index: int, shards: int, folder: str) -> list[str]:
    return [*boardsat(f"count {arguments} --shard {index}/{shards}"), "--journal", f"{folder}/{index}"]


def splits(arguments: str) -> Iterator[list[object]]:
    seconds = []
    for is_shared in (False, True):
        with tempfile.TemporaryDirectory() as folder:
            scratch = ["--scratch", f"{folder}/scratch"] if is_shared else []
            commands = [shard(arguments, index + 1, TASKS, folder) + scratch for index in range(TASKS)]
            seconds.append(sum(measure(command).cpu for command in commands))
    yield [f"`{arguments}`", f"{seconds[0]:.1f}", f"{seconds[1]:.1f} ({seconds[1] / seconds[0]:.2f}x)"]


def until_done(commands: Sequence[list[str]], longest: float, rng: random.Random) -> tuple[int, str]:
    """Runs two at a time, and kills each at a random moment. Returns the kills, and the last output."""
    left, kills, output = list(commands), 0, ""
    while left:
        turn = rng.sample(left, min(2, len(left)))
        running = [subprocess.Popen(task, stdout=subprocess.PIPE, stderr=subprocess.PIPE) for task in turn]
        for process in running:
            time.sleep(rng.uniform(0, longest))
            process.kill()
        for command, process in zip(turn, running, strict=True):
            out, remarks = process.communicate()
            if process.returncode == 0:
                left.remove(command)
                output = out.decode().strip()
            elif process.returncode < 0:
                kills += 1
            elif process.returncode != WAITING:
                raise SystemExit(remarks.decode())
    return kills, output


def under_fire(arguments: str, shards: int) -> list[object]:
    """With no shards, it is one whole count."""
    rng, kills, counts = random.Random(shards), 0, 0
    # The kills fall all over a run, however fast the machine is.
    seconds = measure(boardsat(f"count {arguments.partition(' --max-memory')[0]}", 2)).wall
    while kills < KILLS:
        with tempfile.TemporaryDirectory() as folder:
            commands = [shard(arguments, index + 1, shards, folder) for index in range(shards)]
            commands = commands or [[*boardsat(f"count {arguments}", 2), "--journal", f"{folder}/whole"]]
            commands = [[*command, "--scratch", f"{folder}/scratch"] for command in commands]
            more, count = until_done(commands, seconds / (4 if shards else 2), rng)
            if shards:
                count = measure(
                    [BOARDSAT, "merge", *(f"{folder}/{index + 1}" for index in range(shards))]
                ).answer
            if count != QUARTER_26 or any(Path(folder, "scratch").iterdir()):
                raise SystemExit(f"{arguments} gives '{count}', or leaves files")
        kills, counts = kills + more, counts + 1
    return [f"`{arguments}`", shards or "none", kills, f"{counts} of {counts}"]


def main() -> None:
    os.environ["PATH"] = f"{Path(BOARDSAT).parent}:{os.environ['PATH']}"
    write_page(
        "scratch",
        "Sweeps on the disk and in shards",
        "## In an eighth of the memory\n\n"
        "Two threads. The runs take turns, and of the quarterings the best of three are shown. The\n"
        "system's own cache can hold these files, so only a journal, which flushes each part, has to\n"
        "wait for the disk.\n",
        table(
            ["Command", "Wall s", "CPU s", "Memory MB", "Disk MB", "Written MB"],
            [
                *within_a_share("count quarter 28 --distinct", 8, 3),
                *within_a_share("count place 10 --torus --piece knight --number any", 8, 1),
            ],
        ),
        f"## In {TASKS} tasks\n\n"
        "One process on one thread, against `scripts/parallel-count.sh` with all its rounds.\n",
        table(
            ["Count", "CPU s alone", "CPU s of all tasks", "MB alone", "MB of the largest task"],
            in_tasks("quarter 28 --distinct --engine frontier"),
        ),
        "Shards of a search, one after the other.\n",
        table(
            ["Count", "CPU s if each splits", "CPU s with `--scratch`"],
            splits("place 22 --torus --piece nightrider"),
        ),
        "## Kills\n\n"
        "SIGKILL at random moments, until each count is done. It must equal OEIS A064941,\n"
        "and leave no file.\n",
        table(
            ["Count", "Shards", "Kills", "Counts right"],
            (
                under_fire("quarter 26 --distinct --engine frontier --max-memory 48M", shards)
                for shards in (0, 4)
            ),
        ),
    )


if __name__ == "__main__":
    main()
