"""Timing a command, and writing a page of results."""

from __future__ import annotations

import os
import platform
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BOARDSAT = os.environ.get("BOARDSAT", str(ROOT / "target/release/boardsat"))


@dataclass(frozen=True)
class Timing:
    """One whole process, start-up included. The answer is empty if it stopped at a limit."""

    answer: str
    remarks: str
    cpu: float
    wall: float
    megabytes: float
    written_megabytes: float = 0.0
    disk_megabytes: float = 0.0


def measure(command: Sequence[str], may_refuse: bool = False) -> Timing:
    # A child's peak memory starts from its parent's, so the small GNU time stands between.
    with tempfile.NamedTemporaryFile("r") as report:
        before, started = children_cpu(), time.perf_counter()
        timed = ["time", "--quiet", "-f", "%M %O", "-o", report.name, *command]
        done = subprocess.run(timed, capture_output=True, text=True, check=False)
        wall, cpu = time.perf_counter() - started, children_cpu() - before
        if done.returncode not in (0, 1, 3) and not (may_refuse and done.returncode == 2):
            sys.exit(f"{shlex.join(command)} failed:\n{done.stderr}")
        kilobytes, sectors = map(int, report.read().split())
        return Timing(done.stdout.strip(), done.stderr.strip(), cpu, wall, kilobytes / 1024, sectors / 2048)


def measure_with_disk(command: Sequence[str], scratch: Path) -> Timing:
    """Also the most that the folder was seen to hold."""
    most, pause = 0, 0.05
    with ThreadPoolExecutor() as pool:
        running = pool.submit(measure, command)
        while not wait([running], pause).done:
            most, pause = max(most, bytes_in(scratch)), min(1.02 * pause, 1.0)
        return replace(running.result(), disk_megabytes=most / 2**20)


def bytes_in(scratch: Path) -> int:
    """Files with no name are found among those that some process has open."""
    sizes: dict[int, int] = {}
    with suppress(OSError):
        for path in [*scratch.rglob("*"), *Path("/proc").glob("[0-9]*/fd/*")]:
            with suppress(OSError):
                if path.resolve().is_relative_to(scratch):
                    status = path.stat()
                    sizes[status.st_ino] = status.st_size
    return sum(sizes.values())


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def boardsat(arguments: str, threads: int = 1) -> list[str]:
    return [BOARDSAT, *shlex.split(arguments), "--threads", str(threads)]


def best(
    commands: Sequence[Sequence[str]], repeats: int = 3, enough: float = 3.0, may_refuse: bool = False
) -> list[Timing]:
    """Each command's quickest run. They take turns, and one slower than `enough` seconds runs once."""
    runs = [[measure(command, may_refuse)] for command in commands]
    for _ in range(repeats - 1):
        for command, earlier in zip(commands, runs, strict=True):
            if earlier[0].wall < enough:
                earlier.append(measure(command, may_refuse))
    return [min(timings, key=lambda timing: timing.wall) for timings in runs]


def in_turns(first: Sequence[str], second: Sequence[str]) -> list[tuple[Timing, Timing]]:
    """Pairs of runs, back to back. The shortest vary the most, and cost the least to repeat."""
    pairs = [(measure(first), measure(second))]
    seconds = max(run.wall for run in pairs[0])
    wanted = 21 if seconds < 0.5 else 7 if seconds < 3 else 3
    while len(pairs) < wanted:
        pairs.append((measure(first), measure(second)))
    return pairs


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [" | ".join(heading), " | ".join("---" for _ in heading)]
    for row in rows:
        lines.append(" | ".join(map(str, row)))
        print(lines[-1], flush=True)
    return "".join(f"| {line} |\n" for line in lines)


def has_avx512() -> bool:
    """Whether boardsat will use it."""
    return "avx512_bitalg" in Path("/proc/cpuinfo").read_text() and not os.environ.get("BOARDSAT_CPU")


def hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo").read_text().splitlines()
    processor = next((line.split(": ")[1] for line in cpuinfo if "model name" in line), platform.machine())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    rustc = subprocess.check_output(["rustc", "--version"], text=True).split(" (")[0]
    vectors = " with AVX-512" if has_avx512() else ""
    return f"{processor}{vectors}, {os.cpu_count()} cores, {memory:.0f} GB, {platform.system()}, {rustc}"


def write_page(name: str, title: str, *sections: str) -> None:
    made = f"Made by `benches/run {name}` on {hardware()}.\n"
    (ROOT / "bench-results" / f"{name}.md").write_text("\n".join([f"# {title}\n", made, *sections]))
