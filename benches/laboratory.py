"""Other people's formulas: checked, counted and raced. And the enumeration of the `sat` engine."""

from __future__ import annotations

import json
import random
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import release
from measure import ROOT, boardsat, in_turns, measure, table, write_page

ORDERING = ROOT / "examples/quarter_by_cells.py"
FLOW = ROOT / "examples/quarter_by_flow.py"
NIGHTRIDERS = ROOT / "benches/pysat_encoder.py"
SECONDS_TO_CHECK = 60
EXPORTS = ["tile 14 --tiles domino", "place 16 --piece king --number any", "place 11 --torus"]
# Each with the least gain over the release, if one is asked for.
ENUMERATIONS = {
    "count place 9 --torus --piece rook --engine sat --every-branch": 3,
    "count quarter 10 --engine sat": None,
    "count place 12 --engine sat --every-branch": None,
    "count tour 6 --engine sat --every-branch": None,
}


def printed(command: list[str], given: str = "") -> str:
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def encoded(puzzle: str, script: str, *arguments: str) -> str:
    description = printed(boardsat(f"export {puzzle} --format json"))
    return printed([sys.executable, "-c", script, *arguments], description)


def checks(file: Path) -> Iterator[list[object]]:
    ordering, counted = ORDERING.read_text(), NIGHTRIDERS.read_text()
    torus = "place 11 --torus --piece nightrider"
    for what, puzzle, formula, verdict in [
        ("Ordering variables", "quarter 10", encoded("quarter 10", ordering), "right"),
        ("One step short", "quarter 10", encoded("quarter 10", ordering.replace("4 - 1", "4 - 2")), "wrong"),
        ("PySAT's totalizer", torus, encoded(torus, counted, "totalizer"), "right"),
        ("PySAT's sequential counter", torus, encoded(torus, counted, "seqcounter"), "right"),
    ]:
        file.write_text(formula)
        run = measure([*boardsat(f"check {puzzle}"), "--cnf", str(file)])
        if not run.answer.startswith(verdict):
            sys.exit(f"{what}: we say {run.answer}")
        means = run.remarks.rsplit(": by ", 1)[1].rsplit(" in ", 1)[0]
        seconds = f"**{run.cpu:.2f}**" + ("" if run.cpu < SECONDS_TO_CHECK else " (missed)")
        yield [f"`{puzzle}`", what, verdict, seconds, f"{run.megabytes:.0f}", means]


def shuffled(dimacs: str) -> str:
    header, *lines = (line for line in dimacs.splitlines() if not line.startswith("c"))
    rng = random.Random(1)
    images = rng.sample(range(1, int(header.split()[2]) + 1), int(header.split()[2]))
    rng.shuffle(lines)

    def image(word: str) -> str:
        return word if word == "0" else str(images[abs(int(word)) - 1] * (-1 if int(word) < 0 else 1))

    return "\n".join([header, *(" ".join(map(image, line.split())) for line in lines), ""])


def against_ganak(file: Path) -> Iterator[list[object]]:
    for puzzle in EXPORTS:
        file.write_text(shuffled(printed(boardsat(f"export {puzzle}"))))
        ours = measure([*boardsat("count"), str(file)])
        ganak = measure([sys.executable, str(ROOT / "scripts/ganak.py"), str(file)])
        if not ours.answer == ganak.answer.split()[-1] == measure(boardsat(f"count {puzzle}")).answer:
            sys.exit(f"{puzzle}: we say {ours.answer}, and Ganak says {ganak.answer}")
        ratio = f"**{ganak.cpu / ours.cpu:.0f}x**" + ("" if ours.cpu <= ganak.cpu else " (missed)")
        yield [f"`{puzzle}`", *release.spelt([ganak]), *release.spelt([ours]), ratio]


def against_release() -> Iterator[list[object]]:
    program = release.build()
    for job, floor in ENUMERATIONS.items():
        pairs = in_turns([program, *boardsat(job)[1:]], boardsat(job))
        if any(old.answer != new.answer for old, new in pairs):
            sys.exit(f"{job}: the answer has changed")
        old, new = (release.spelt(runs)[0] for runs in zip(*pairs, strict=True))
        gain = release.gain(pairs)
        wanted = "" if floor is None else f"{floor}x" + ("" if gain >= floor else " (missed)")
        yield [f"`{job}`", old, new, f"**{gain:.1f}x**", wanted]


def race() -> Iterator[list[object]]:
    names = {shlex.join([sys.executable, str(script)]): f"`{script.name}`" for script in [ORDERING, FLOW]}
    entries = [word for encoder in names for word in ["--encoder", encoder]]
    for boards, task in [("6..8:2", "count"), ("10..14:4", "solve")]:
        rows = printed([*boardsat(f"compare quarter {boards} --task {task} --json"), *entries])
        for row in map(json.loads, rows.splitlines()):
            seconds = "time-out" if row["median_seconds"] is None else f"{row['median_seconds']:.3f}"
            name = names.get(row["encoding"], "ours")
            yield [row["board"], task, name, row["variables"], row["clauses"], seconds, row["conflicts"]]


def sections(file: Path) -> list[str]:
    return [
        "Times are CPU seconds of the whole process on one thread, in one run unless it says otherwise.\n",
        f"## Check\n\nEach is to take under {SECONDS_TO_CHECK} s. The formulas are those of\n"
        f"`{ORDERING.name}` and `{NIGHTRIDERS.name}`, given as files, so that no smaller board helps.\n",
        table(["Puzzle", "Formula", "Verdict", "s", "MB", "By"], checks(file)),
        "## A formula as a puzzle\n\nExports without comments, with their variables and clauses shuffled.\n"
        "Ganak's time includes starting Python.\n",
        table(["Export", "Ganak s", "MB", "Our s", "MB", "Ratio"], against_ganak(file)),
        f"## Blocking clauses\n\nAgainst commit {release.RELEASE}, as the median over pairs of runs.\n"
        "[Speed](speed.md) has clingo and PySAT.\n",
        table(["Command", "Release s", "Now s", "Ratio", "Floor"], against_release()),
        "## Ordering against flow\n\n`compare` on quarterings, with the built-in CaDiCaL.\n"
        "These are wall times, and medians over three seeds.\n",
        table(["Board", "Task", "Formula", "Variables", "Clauses", "s", "Conflicts"], race()),
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_page("laboratory", "The laboratory", *sections(Path(folder) / "formula.cnf"))


if __name__ == "__main__":
    main()
