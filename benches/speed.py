"""boardsat against its peers, side by side."""

from __future__ import annotations

import io
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from measure import ROOT, Timing, best, boardsat, measure, table, write_page

BASELINE = str(ROOT / "target/bitmask_queens")
RELEASE = "52e8981"


@dataclass(frozen=True)
class Match:
    job: str
    arguments: str
    peer: str
    floor: float

    def peer_command(self) -> list[str]:
        if self.peer == "bitmask_queens.c":
            return [BASELINE, self.job.split("-")[1]]
        return [sys.executable, str(ROOT / "benches/peers.py"), self.peer, self.job]


DEFAULT = [
    Match("queens-14", "count place 14", "xcover", 20),
    Match("pentomino-6x10", "count tile 6x10 --tiles pentominoes", "xcover", 20),
    Match("torus-queens-17", "count place 17 --torus", "xcover", 50),
    Match("queens-16", "count place 16", "bitmask_queens.c", 1),
    Match("quarter-22", "count quarter 22", "graphillion", 15),
    Match("domino-16", "count tile 16 --tiles domino", "graphillion", 20),
    Match("kings-12", "count place 12 --piece king --number 36", "ganak", 10),
    Match("tours-6x7", "count tour 6x7", "graphillion", 10),
    Match("tours-quarter-10", "count tour 10 --symmetry rot90", "graphillion", 5),
    Match("tour-find-100", "solve tour 100", "pysat", 2),
]
SAT = [
    Match("quarter-10", "count quarter 10 --engine sat", "pysat", 5),
    Match("quarter-10", "count quarter 10 --engine sat", "clingo", 1.5),
    Match("queens-12", "count place 12 --engine sat", "pysat", 3),
]
LONG = ["count place 17", "count quarter 25", "count place 14 --engine sat"]
SINGLE = [
    "count quarter 2..12:2 --distinct --engine sat",
    "count place 17 --torus --engine sat",
    "solve tour 30 --symmetry rot90",
    "solve tile 50 --remove nw,se --tiles domino",
    "count place 1..13 --torus --number max --by number",
    "count place 1..200 --torus --regular",
    "count place 30 --number 4",
    "count place 12 --by number",
    "count place 16 --piece bishop",
    "count tile 15 --tiles Y5",
    "solve tour 200",
    "solve place 1000",
]
COLUMNS = ["Job", "Peer", "Peer s", "Peer MB", "Our s", "Our MB", "Ratio", "Floor", "From symmetry"]


def against(matches: list[Match]) -> Iterator[list[object]]:
    for match in matches:
        unaided = boardsat(f"{match.arguments} --every-branch")
        peer, ours, plain = best([match.peer_command(), boardsat(match.arguments), unaided], repeats=5)
        answer = "found" if match.arguments.startswith("solve") and ours.answer[0].isdigit() else ours.answer
        if answer != peer.answer.splitlines()[-1] or plain.answer != ours.answer:
            sys.exit(f"{match.job}: we say {answer}, and {match.peer} says {peer.answer}")
        ratio = peer.cpu / ours.cpu
        yield [
            match.job,
            match.peer,
            f"{peer.cpu:.2f}",
            f"{peer.megabytes:.0f}",
            f"{ours.cpu:.3f}",
            f"{ours.megabytes:.0f}",
            f"**{ratio:.1f}x**",
            f"{match.floor}x" + ("" if ratio >= match.floor else " (missed)"),
            f"{plain.cpu / ours.cpu:.1f}x",
        ]


def engine_choice() -> Iterator[list[object]]:
    for match in DEFAULT[:-1]:
        limit = f"--timeout {3 * measure(boardsat(match.arguments)).wall + 0.2:.2f}"
        engines = ["auto", "search", "frontier"]
        runs = best([boardsat(f"{match.arguments} --engine {engine} {limit}") for engine in engines])
        quickest = min(run.cpu for run in runs if run.answer)
        times = [f"{run.cpu:.3f}" if run.answer else "stopped" for run in runs]
        yield [match.job, *times, f"{runs[0].cpu / quickest:.2f}x"]


def threads() -> Iterator[list[object]]:
    for arguments in LONG:
        one, two = best([boardsat(arguments, 1), boardsat(arguments, 2)], repeats=4, enough=10)
        if one.answer != two.answer:
            sys.exit(f"{arguments}: the threads change the count")
        yield [f"`{arguments}`", f"{one.wall:.2f}", f"{two.wall:.2f}", f"{one.wall / two.wall:.2f}x"]


def single() -> Iterator[list[object]]:
    for arguments in SINGLE:
        run = measure(boardsat(f"{arguments} --timeout 120s", 2))
        yield [f"`{arguments}`", f"{run.wall:.2f}" if run.answer else "stopped", f"{run.megabytes:.0f}"]


def build_release() -> str:
    """The command of release 0.1, built from the history as this one is."""
    folder = ROOT / "target" / f"release-{RELEASE}"
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder)
    build = ["cargo", "build", "--quiet", "--release", "--locked", "--target-dir", "target"]
    subprocess.run(build, cwd=folder, check=True)
    return str(folder / "target/release/boardsat")


def in_turns(first: list[str], second: list[str]) -> list[tuple[Timing, Timing]]:
    """Pairs of runs, back to back. The shortest vary the most, and cost the least to repeat."""
    pairs = [(measure(first), measure(second))]
    seconds = pairs[0][0].wall
    wanted = 41 if seconds < 0.5 else 11 if seconds < 20 else 1
    while len(pairs) < wanted:
        pairs.append((measure(first), measure(second)))
    return pairs


def against_release(release: str) -> Iterator[list[object]]:
    jobs = dict.fromkeys([match.arguments for match in DEFAULT + SAT] + LONG + SINGLE)
    for arguments, cores in [(job, 1) for job in jobs] + [(job, 2) for job in LONG]:
        ours = boardsat(arguments, cores)
        pairs = in_turns([release, *ours[1:]], ours)
        then, now = pairs[0]
        if arguments.startswith("count") and then.answer != now.answer:
            sys.exit(f"{arguments}: we say {now.answer}, and the release says {then.answer}")
        before = [run.cpu if cores == 1 else run.wall for run, _ in pairs]
        after = [run.cpu if cores == 1 else run.wall for _, run in pairs]
        # The machine's speed drifts by more than the two differ, but little within a pair.
        ratio = median(new / old for old, new in zip(before, after, strict=True))
        theirs = [f"{median(before):.3f}", f"{then.megabytes:.0f}"]
        own = [f"{median(after):.3f}", f"{now.megabytes:.0f}"]
        yield [f"`{arguments}`", cores, *theirs, *own, f"**{ratio:.2f}**"]


def main() -> None:
    release = build_release()
    source = str(ROOT / "benches/bitmask_queens.c")
    subprocess.run(["cc", "-O3", "-march=native", "-o", BASELINE, source], check=True)
    measure(Match("queens-6", "", "xcover", 0).peer_command())  # xcover compiles on its first run
    write_page(
        "speed",
        "Speed against the peers",
        "Times are CPU seconds of the whole process on one thread, the best of five runs, or of one\n"
        "where that takes over 3 s. Memory is the peak resident size. Every answer was compared with\n"
        "the peer's. The peers' versions are in `benches/requirements.txt`; they use no symmetry.\n"
        '"From symmetry" is our time with `--every-branch` over our time without it, so the\n'
        "ratio divided by it is what remains on equal terms. It can exceed the group's order, since\n"
        "the rows that the group permutes are also good ones to branch on first.\n",
        "## The default engine\n",
        table(COLUMNS, against(DEFAULT)),
        "## The SAT engine\n",
        table(COLUMNS, against(SAT)),
        "## The choice of engine\n\nEach engine was stopped at about three times the default's time.\n",
        table(["Job", "auto", "search", "frontier", "auto over best"], engine_choice()),
        "## Two threads\n\nWall seconds, the best of four runs.\n",
        table(["Command", "One", "Two", "Gain"], threads()),
        "## Single commands\n\nOne run on two threads.\n",
        table(["Command", "Wall s", "MB"], single()),
        f"## Against release 0.1\n\nEvery job above, beside commit {RELEASE}. "
        "CPU seconds on one thread, and wall\n"
        "seconds on two. The two take turns for 11 pairs of runs: 41 under half a second, and one\n"
        "over 20 s. Times are medians, and the ratio is the median of the pairs' ratios.\n",
        table(
            ["Command", "Threads", "Release s", "Release MB", "Our s", "Our MB", "Ours over the release"],
            against_release(release),
        ),
    )


if __name__ == "__main__":
    main()
