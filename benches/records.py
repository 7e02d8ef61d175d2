"""The largest counts, each made twice. They take hours, so target/records keeps what is done.

Given words, it makes only the counts whose arguments start with one of them, and writes no page.
"""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass

from measure import ROOT, Timing, boardsat, measure_with_disk, table, write_page
from nightriders import on_torus

KEPT = ROOT / "target/records"
KNIGHTS = "--torus --piece knight --number any"
NIGHTRIDERS = "--torus --piece nightrider"


@dataclass(frozen=True)
class Record:
    arguments: str
    published: int | None = None
    source: str = ""
    memory: str = ""


LAST_PUBLISHED = [
    Record("quarter 27 --distinct", 850999652841310762943520023896881419780, "A272070"),
    Record("quarter 28 --distinct", 1120924326970482645724785944664901286951323, "A064941"),
    Record("halve 14 --distinct", 1789509008288411290, "A003155"),
    Record(f"place 19 {NIGHTRIDERS}", 1092690, "A190393"),
    Record(f"place 9 {KNIGHTS}", 242407820869, "A182408"),
]
TOURS = Record("tour 8", 13267364410532, "A001230", memory="6G")
SWEPT = [
    *(Record(f"quarter {side} --distinct") for side in (29, 30, 31, 32)),
    *(Record(f"quarter {side} --distinct", memory="14G") for side in (33, 34)),
    *(Record(f"halve {side} --distinct") for side in (15, 16, 17, 18)),
    *(Record(f"place {side} {KNIGHTS}") for side in (10, 11)),
]
NIGHTRIDER_SIDES = range(20, 25)


def run(arguments: str, memory: str = "") -> tuple[str, Timing]:
    """The command as it is shown, and its run. One that was interrupted is timed only from where it resumes."""
    limits = f" --max-memory {memory} --scratch DIR" if memory else ""
    folder = KEPT / re.sub(r"\W+", "-", arguments)
    folder.mkdir(parents=True, exist_ok=True)
    result, scratch = folder / "result.json", folder / "scratch"
    if not result.exists():
        command = [str(scratch) if word == "DIR" else word for word in boardsat(f"count {arguments}{limits}", 2)]
        timing = measure_with_disk([*command, "--journal", str(folder / "journal")], scratch)
        if not timing.answer:
            raise SystemExit(f"{arguments} did not finish:\n{timing.remarks}")
        result.write_text(json.dumps(asdict(timing)))
    return f"`count {arguments}{limits}`", Timing(**json.loads(result.read_text()))


def cells(command: str, timing: Timing) -> list[object]:
    figures = (timing.wall, timing.cpu, timing.megabytes, timing.disk_megabytes)
    return [command, timing.answer, *(f"{figure:.0f}" for figure in figures)]


def methods(timing: Timing) -> str:
    summary = timing.remarks.splitlines()[-1]
    return summary.partition(": by ")[2].rpartition(" in ")[0]


def row(record: Record, is_checked: bool = True) -> list[object]:
    command, timing = run(record.arguments + " --cross-check" * is_checked, record.memory)
    if record.published not in (None, int(timing.answer)):
        raise SystemExit(f"{command} gives {timing.answer}, not {record.published}")
    return [*cells(command, timing), methods(timing), *([record.source] if record.source else [])]


def nightrider_rows(side: int) -> Iterator[list[object]]:
    command, whole = run(f"place {side} {NIGHTRIDERS}")
    yield [*cells(command, whole), methods(whole)]
    command, given = run(f"place {side} {NIGHTRIDERS} --given a1")
    if int(given.answer) * side != int(whole.answer):
        raise SystemExit(f"{command} gives {given.answer}, which is not {whole.answer} / {side}")
    yield [*cells(command, given), f"{methods(given)}; times {side}, it is the same"]
    if side == 20 and on_torus(side) != int(whole.answer):
        raise SystemExit(f"nightriders.py gives {on_torus(side)}, not {whole.answer}")


def make_only(starts: tuple[str, ...]) -> None:
    for record in [*LAST_PUBLISHED, TOURS, *SWEPT]:
        if record.arguments.startswith(starts):
            print(*row(record, record is not TOURS), flush=True)
    for side in NIGHTRIDER_SIDES:
        if f"place {side} {NIGHTRIDERS}".startswith(starts):
            print(*nightrider_rows(side), sep="\n", flush=True)


def main() -> None:
    columns = ["Command", "Count", "Wall s", "CPU s", "Memory MB", "Disk MB", "Methods"]
    write_page(
        "records",
        "The largest counts",
        "## Equal to the published value\n",
        table([*columns, "OEIS"], [*map(row, LAST_PUBLISHED), row(TOURS, is_checked=False)]),
        "## Past our copies of the tables\n",
        table(columns, map(row, SWEPT)),
        table(columns, (line for side in NIGHTRIDER_SIDES for line in nightrider_rows(side))),
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        make_only(tuple(sys.argv[1:]))
    else:
        main()
