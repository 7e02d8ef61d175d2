"""Tori, optima, strips, determinants and paths: against record holders, and against the release."""

from __future__ import annotations

import re
import shutil
import sys
from collections.abc import Iterator
from math import prod
from statistics import median

import release
from measure import Timing, boardsat, in_turns, measure, table, write_page

# Each with the least gain on the release, and the most of its memory.
FLOORS = [
    ("count place 16 --torus --number any --piece wazir", 50, 1),
    ("count place 16 --torus --number any --piece king", 15, 1),
    ("count place 14 --piece wazir --dominate --may-attack --number min", 15, 1),
    ("count place 10 --piece knight --dominate --may-attack --number min", 5, 1),
    ("count tile 26 --tiles domino", 200, 1),
    ("count tour 3x1..300 --open", 5, 1),
    ("count place 40 --number 4", 5, 1),
    ("count tour 17 --piece wazir --ends sw,ne --length any", 3, 0.5),
    ("count tour 18 --piece wazir", 1.5, 1),
    ("count quarter 28", 2, 1),
]
# Ours, a smaller job of the release's, and how many times its time ours may take.
LARGER = [
    ("count tile 4x1..1000 --tiles L4,O4", "count tile 4x1000 --tiles L4,O4", 3),
    ("count tile 5x1..1000 --tiles pentominoes:any", "count tile 5x1000 --tiles pentominoes:any", 3),
    ("count tile 100 --tiles domino", "count tile 26 --tiles domino", 1),
]
# Each is to take under two seconds, with something that it must print.
QUICK = [
    ("count place 100 --piece knight --number 5", "826058901173616644"),
    ("count tour 100 --piece king --length 6", "1207150"),
    ("count place 200 --number 1", "40000"),
    ("count place 200 --number 2", str(200 * 199 * 198 * 599 // 6)),
    ("count place 31 --piece knight --number 4 --distinct", "by clusters"),
    ("count tile 2x20000 --tiles domino", "by frontier"),
    ("count place 9 --piece king --dominate --number any --cross-check", "confirmed by"),
    ("solve place 20 --torus --number max", "18 queens"),
    ("solve place 60 --army queen:10,knight:10", "found one"),
    ("count place 39 --piece knight --number 5 --estimate", "estimate:"),
]
# Both programs are compiled for one size, so each build goes by a name of its own on the PATH.
PATH_COUNTERS = [
    ("count tour 15 --piece wazir --ends sw,ne --length any", "path-counter-paths-15"),
    ("count tour 17 --piece wazir --ends sw,ne --length any", "path-counter-paths-17"),
    ("count tour 16 --piece wazir", "path-counter-hamiltonian-16"),
    ("count tour 18 --piece wazir", "path-counter-hamiltonian-18"),
]
QUEEN_COUNTERS = [(f"count place {side}", f"nqueens-{side}") for side in (16, 17, 18)]
# The largest primes that the path counter takes.
MODULI = [2**63 - gap for gap in (25, 165, 259, 301)]
HEADING = ["Its s", "Its MB", "Our s", "Our MB"]


def figures(pairs: list[tuple[Timing, Timing]]) -> list[str]:
    return [*release.spelt(theirs for theirs, _ in pairs), *release.spelt(ours for _, ours in pairs)]


def floors(program: str) -> Iterator[list[object]]:
    for job, least, share in FLOORS:
        pairs = in_turns([program, *boardsat(job)[1:]], boardsat(job))
        if not pairs[0][1].answer or pairs[0][0].answer != pairs[0][1].answer:
            sys.exit(f"{job}: we disagree with the release")
        gain, memory = (
            release.gain(pairs),
            median(ours.megabytes / theirs.megabytes for theirs, ours in pairs),
        )
        yield [
            f"`{job}`",
            *figures(pairs),
            f"**{gain:.1f}x**",
            f"{least}x" + ("" if gain >= least else " (missed)"),
            f"{memory:.2f}" + ("" if memory <= share else " (missed)"),
        ]


def larger(program: str) -> Iterator[list[object]]:
    for job, smaller, allowed in LARGER:
        pairs = in_turns([program, *boardsat(smaller)[1:]], boardsat(job))
        if ".." in job and pairs[0][1].answer.split()[-1] != pairs[0][0].answer:
            sys.exit(f"{job}: the last term is not the release's")
        times = 1 / release.gain(pairs)
        verdict = f"{allowed}" + ("" if times <= allowed else " (missed)")
        yield [f"`{job}`", f"`{smaller}`", *figures(pairs), f"**{times:.2f}**", verdict]


def quick() -> Iterator[list[object]]:
    for job, expected in QUICK:
        runs = [measure(boardsat(job)) for _ in range(3)]
        if expected not in runs[0].answer + runs[0].remarks:
            sys.exit(f"{job}: we do not say '{expected}'")
        seconds, megabytes = release.spelt(runs)
        yield [f"`{job}`", seconds + ("" if float(seconds) < 2 else " (missed)"), megabytes]


def by_moduli(program: str, count: int) -> Timing:
    """As few runs as give a count of that size, as one."""
    moduli = next(MODULI[:number] for number in range(1, len(MODULI) + 1) if prod(MODULI[:number]) > count)
    runs = [measure([program, str(modulus)]) for modulus in moduli]
    for run, modulus in zip(runs, moduli, strict=True):
        if f"solution = {count % modulus} mod" not in run.answer:
            sys.exit(f"we disagree with {program}")
    cpu, wall = sum(run.cpu for run in runs), sum(run.wall for run in runs)
    return Timing(str(count), "", cpu, wall, max(run.megabytes for run in runs))


def record_holders() -> Iterator[list[object]]:
    for job, program in PATH_COUNTERS:
        runs = (measure(boardsat(job)) for _ in range(3))
        pairs = [(by_moduli(program, int(ours.answer)), ours) for ours in runs]
        yield [f"`{job}`", "FastGridPathCounter", *figures(pairs), f"**{release.gain(pairs):.2f}x**"]
    for job, program in QUEEN_COUNTERS:
        pairs = in_turns([program, "1"], boardsat(job))
        if re.findall(r"Result: (\d+)", pairs[0][0].answer) != [pairs[0][1].answer]:
            sys.exit(f"we disagree with {program}")
        yield [f"`{job}`", "N-Queens-Count-Sol", *figures(pairs), f"**{release.gain(pairs):.2f}x**"]


def main() -> None:
    missing = [program for _, program in PATH_COUNTERS + QUEEN_COUNTERS if not shutil.which(program)]
    if missing:
        sys.exit(f"not on the PATH: {', '.join(missing)}; bench-results/specialists.md says what they are")
    program = release.build()
    write_page(
        "specialists",
        "Tori, optima, strips, determinants and paths",
        "Times are CPU seconds of the whole process on one thread, and memory is the peak resident size.\n"
        "Two programs take turns, for 21 pairs of runs under half a second, 7 under 3 s and otherwise 3.\n"
        "Times are medians, and a ratio is the median of the pairs' ratios. The answers were compared.\n",
        "## Against record holders\n\n"
        "Milos Tatarevic's FastGridPathCounter is built by its Makefile with `BITS=64 N_THREADS=1`, as\n"
        "`path-counter-paths-N` and `path-counter-hamiltonian-N`. Its time is that of as few moduli as\n"
        "give the count, in 3 pairs. Evgeny Kluev's N-Queens-Count-Sol, which joins quadrants, is built\n"
        "with `-O3 -march=native` and the settings that its table has for each size, as `nqueens-N`.\n"
        "Both are taken from the PATH.\n",
        table(["Command", "Program", *HEADING, "Our speed"], record_holders()),
        f"## Against release {release.RELEASE}\n",
        table(["Command", *HEADING, "Our speed", "Floor", "Share of its memory"], floors(program)),
        "Larger jobs, beside smaller ones of the release's:\n",
        table(["Command", "Its command", *HEADING, "Ours over its", "Allowed"], larger(program)),
        "## Under two seconds\n\nThe median of three runs.\n",
        table(["Command", "s", "MB"], quick()),
    )


if __name__ == "__main__":
    main()
