"""`cut`: against Graphillion, its large counts, and congruent parts by each way that there is."""

from __future__ import annotations

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from statistics import median

import speed
from measure import BOARDSAT, ROOT, Timing, boardsat, measure, table, write_page

PARTITIONS = [speed.Match("two-parts-10", "count cut 10 --parts 2", "graphillion", 10)]
# Each with its count, and the wall seconds that it may take on two threads.
COUNTS = [
    ("cut 7 --parts 7 --equal", "158753814", 15),
    ("cut 8", "29068227444022728740767607050", 15),
    ("cut 8 --parts 8 --equal", "187497290034", 600),
    ("cut 8 --parts 4 --congruent", "2545", 600),
    ("cut 8 --parts 4 --congruent --engine sat", "2545", 600),
]
SECONDS_FOR_SAT = 30


def counts() -> Iterator[list[object]]:
    for puzzle, count, allowed in COUNTS:
        run = measure(boardsat(f"count {puzzle}", 2))
        if run.answer != count:
            sys.exit(f"{puzzle}: we say {run.answer}")
        limit = f"{allowed}" + ("" if run.wall < allowed else " (missed)")
        yield [f"`{puzzle}`", count, f"{run.wall:.2f}", f"{run.cpu:.2f}", f"{run.megabytes:.0f}", limit]


def by_cadical(puzzle: str, folder: Path) -> Timing:
    formula = str(folder / "cut.cnf")
    subprocess.run([BOARDSAT, "export", *puzzle.split(), "-q", "-o", formula], check=True)
    return measure(["sh", "-c", 'cadical -q "$1" | "$0" decode "$1"', BOARDSAT, formula])


def spelt(runs: list[Timing]) -> str:
    seconds = [run.cpu for run in runs if run.answer]
    left = f", {len(runs) - len(seconds)} undecided" if len(seconds) < len(runs) else ""
    return f"{median(seconds):.2f}, {max(seconds):.2f}{left}" if seconds else left[2:]


def glued(folder: Path) -> Iterator[list[object]]:
    lines = (ROOT / "tests/data/glued-shapes.tsv").read_text().splitlines()[1:]
    for parts, group in groupby(sorted(line.split("\t") for line in lines), key=lambda row: row[0]):
        rows = list(group)
        whole, moved = ([f"cut {row[kind]} --parts {parts} --congruent" for row in rows] for kind in (1, 2))
        found, decided = ([measure(boardsat(f"solve {own}")) for own in kind] for kind in (whole, moved))
        exported = [by_cadical(puzzle, folder) for puzzle in whole]
        by_sat = [measure(boardsat(f"solve {own} --engine sat --timeout {SECONDS_FOR_SAT}")) for own in moved]
        if not all(is_found(run) for run in found + exported):
            sys.exit(f"a shape of {parts} copies was not cut")
        if any(
            sat.answer and is_found(sat) != is_found(own) for own, sat in zip(decided, by_sat, strict=True)
        ):
            sys.exit(f"the engines disagree on a shape of {parts} copies")
        cuts = sum(map(is_found, decided))
        yield [parts, len(rows), spelt(found), spelt(exported), cuts, spelt(decided), spelt(by_sat)]


def is_found(run: Timing) -> bool:
    return bool(run.answer) and not run.answer.startswith("no solution")


def main() -> None:
    columns = ["Parts", "Shapes", "Glued", "By cadical", "Moved, with a cut", "Moved", "By `sat`"]
    with tempfile.TemporaryDirectory() as folder:
        write_page(
            "cuts",
            "Cuts",
            "## Two parts\n\nCPU seconds of the whole process on one thread, as in [Speed](speed.md).\n"
            "The peer is Graphillion's `partitions`, with the best order of the edges that we found.\n",
            table(speed.COLUMNS, speed.against(PARTITIONS)),
            "## Counts\n\nOne run each, on two threads.\n",
            table(["Puzzle", "Count", "Wall s", "CPU s", "MB", "Allowed s"], counts()),
            "## Congruent parts\n\n"
            "`benches/glued_shapes.py` glues copies of a random polyomino into 30 shapes of 40 to 80 cells,\n"
            "and moves one cell of each. A glued one is to be cut within 5 s, and a moved one decided\n"
            "within 30 s. cadical gets the export of a glued one, and its answer is decoded. `sat` gets a\n"
            f"moved one for {SECONDS_FOR_SAT} s. Times are CPU seconds on one thread: the median, and\n"
            "the most.\n",
            table(columns, glued(Path(folder))),
        )


if __name__ == "__main__":
    main()
