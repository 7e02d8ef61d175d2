"""What a journal costs, how good the estimates are, and how time and memory grow."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import Timing, best, boardsat, measure, table, write_page

JOBS = [
    "count place 17",
    "count place 21 --torus --engine search",
    "count quarter 25",
    "count tile 10 --tiles tetrominoes:any",
    "count tour 6 --open",
    "count place 14 --engine sat",
]


def journalled(arguments: str) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        return measure(boardsat(f"{arguments} --journal {Path(folder) / 'journal'}", 2))


def long_jobs() -> Iterator[list[object]]:
    without, with_journal = 0.0, 0.0
    for arguments in JOBS:
        pairs = [(measure(boardsat(arguments, 2)), journalled(arguments)) for _ in range(9)]
        if len({run.answer for pair in pairs for run in pair}) != 1:
            raise SystemExit(f"{arguments}: the journal changes the count")
        wall, kept = (min(run.wall for run in runs) for runs in zip(*pairs, strict=True))
        without, with_journal = without + wall, with_journal + kept
        estimate = json.loads(measure(boardsat(f"{arguments} --estimate --json", 2)).answer)["estimate"]
        yield [
            f"`{arguments}`",
            f"{wall:.2f}",
            f"{kept / wall - 1:+.1%}",
            f"{estimate['seconds']:.2f} ({estimate['seconds'] / wall:.2f}x)",
            f"{pairs[0][0].megabytes:.0f}",
            f"{estimate['bytes'] / 2**20:.0f}",
        ]
    yield ["Together", f"{without:.2f}", f"{with_journal / without - 1:+.1%}", "", "", ""]


def growth(command: str, sizes: list[int], power: int) -> Iterator[list[object]]:
    runs = best([boardsat(command.format(size)) for size in sizes])
    for size, run in zip(sizes, runs, strict=True):
        cells, time = (size / sizes[0]) ** power, run.cpu / runs[0].cpu
        yield [
            f"`{command.format(size)}`",
            f"{cells:g}x",
            f"{run.cpu:.3f}",
            f"{time:.1f}x",
            f"{run.megabytes:.0f}",
        ]


def main() -> None:
    columns = ["Command", "Cells", "CPU s", "Time", "MB"]
    write_page(
        "long-runs",
        "Journals, estimates and growth",
        "## Journals and estimates\n",
        "Wall seconds on two threads. Runs with and without a journal take turns,\n"
        "nine of each, and the best of each are compared. Costs below zero show the size of the noise.\n",
        table(["Command", "Seconds", "Journal's cost", "Estimated s", "MB", "Estimated MB"], long_jobs()),
        "## Growth\n\nOne thread, the best of three runs, relative to the first row.\n",
        table(columns, growth("count tour 3x{}", [40, 100, 400, 1600, 6400], 1)),
        table(columns, growth("export place {} -o /dev/null", [100, 300, 1000], 2)),
    )


if __name__ == "__main__":
    main()
