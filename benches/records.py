"""The largest counts. Those with a published value are compared with it; the others are made twice."""

from __future__ import annotations

import re
from collections.abc import Iterator

from measure import Timing, boardsat, measure, table, write_page

PUBLISHED = [
    ("quarter 28 --distinct", "1120924326970482645724785944664901286951323", "OEIS A064941"),
    ("place 23 --torus", "128850048", "OEIS A051906"),
    ("tour 8 --max-memory 22G", "13267364410532", "OEIS A001230"),
]
BEYOND = ["quarter 29 --distinct", "quarter 30 --distinct"]


def cells(arguments: str, run: Timing) -> list[object]:
    return [f"`count {arguments}`", run.answer, f"{run.wall:.0f}", f"{run.cpu:.0f}", f"{run.megabytes:.0f}"]


def published() -> Iterator[list[object]]:
    for arguments, value, source in PUBLISHED:
        run = measure(boardsat(f"count {arguments}", 2))
        if run.answer != value:
            raise SystemExit(f"{arguments} gives '{run.answer}', not {value}\n{run.remarks}")
        yield [*cells(arguments, run), source]


def beyond() -> Iterator[list[object]]:
    for arguments in (f"{job} --cross-check" for job in BEYOND):
        run = measure(boardsat(f"count {arguments}", 2))
        first, second = dict.fromkeys(re.findall(r"frontier \((.+?)\)", run.remarks))
        yield [*cells(arguments, run), first, second]


def main() -> None:
    columns = ["Command", "Count", "Wall s", "CPU s", "MB"]
    write_page(
        "records",
        "The largest counts",
        "One run each, on two threads.\n",
        "## Equal to the published value\n",
        table([*columns, "Source"], published()),
        "## Past our copies of the tables\n\n"
        "Our copy of OEIS A064941 (even sides) ends at 28, and of A272070 (odd sides) at 27; the live\n"
        "entries may go further. Each count was made twice in full precision, by sweeps in different\n"
        "orders, and the times are for both together. The two sweeps share the engine's code. A count\n"
        "of classes has a tiny second term, the mirror-symmetric cuts, which `search` made and a sweep "
        "confirmed.\n",
        table([*columns, "First sweep", "Second sweep"], beyond()),
    )


if __name__ == "__main__":
    main()
