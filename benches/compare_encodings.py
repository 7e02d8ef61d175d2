"""The encodings against the peers and against each other, which is the ground for the defaults."""

from __future__ import annotations

import random
import statistics
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from string import ascii_lowercase
from subprocess import run

from measure import BOARDSAT, ROOT, best, boardsat, children_cpu, measure, table, write_page

EXPORTABLE = ["order", "flow", "single-flow", "depth", "binary", "crt", "elimination"]
VIEWS = ["boundary", "cells", "channelled"]
AMO = "amo=mixed+pairwise+prefix+ladder+bitwise+commander+bimander+product"
CARDINALITY = "cardinality=totalizer+adder+sequential"
CONNECTIVITY = "connectivity=" + "+".join(["lazy", *EXPORTABLE])
COMPARISONS = [
    f"quarter 8 --task count --encoding {CONNECTIVITY},view={'+'.join(VIEWS)}",
    f"quarter 10 --apart a1,e2,f9 --task count --encoding view={'+'.join(VIEWS)}",
    f"halve 7 --task count --encoding {CONNECTIVITY}",
    f"place 11 --task count --encoding {AMO}",
    f"place 60 --solver cadical --encoding {AMO}",
    f"place 8 --number 7 --task count --encoding {CARDINALITY}",
    f"place 20 --number 19 --solver cadical --encoding {CARDINALITY}",
    f"tile 8 --remove a1 --tiles L3 --task count --encoding {AMO}",
    f"tile 6x10 --tiles pentominoes --solver cadical --encoding {AMO}",
    f"tour 6 --task count --encoding {CONNECTIVITY}",
    f"tour 10..14:4 --solver cadical --encoding {CONNECTIVITY}",
    "quarter 10 --task count --solver builtin-batsat+varisat+builtin-cadical",
    "place 12 --task count --solver builtin-batsat+varisat+builtin-cadical",
]
# For each connectivity, the peer and how many times as fast we mean to be.
FLOORS = {"lazy": ("clingo-cells", 2), "order": ("pysat-cells", 5), "flow": ("pysat-cells", 5)}
LIMIT = 10
MARKED = [
    (16, 12, list(product(VIEWS, EXPORTABLE))),
    (28, 12, list(product(VIEWS, ["crt", "elimination"]))),
    (44, 12, list(product(VIEWS[1:], ["crt", "elimination"]))),
]
PLACEMENTS = [
    "place 12 --torus --number 11",
    "place 13 --torus",
    "place 14 --torus",
    "place 15 --torus --number 14",
]


@dataclass(frozen=True)
class Solved:
    variables: int
    clauses: int
    seconds: float
    status: str

    def cells(self) -> list[object]:
        return [self.variables, self.clauses, f"{self.seconds:.2f}", self.status]


def by_cadical(arguments: str) -> Solved:
    """Exports a puzzle, times cadical on the file, and has `decode` check the answer."""
    with tempfile.TemporaryDirectory() as folder:
        formula, answer = Path(folder, "f.cnf"), Path(folder, "answer")
        run(boardsat(f"export {arguments} --quiet -o {formula}"), check=True)
        with formula.open() as lines, answer.open("w") as output:
            variables, clauses = map(int, next(lines).split()[2:])
            before = children_cpu()
            code = run(["cadical", "-q", "-t", str(LIMIT), formula], stdout=output, check=False).returncode
            seconds = children_cpu() - before
        if code == 10:
            run([BOARDSAT, "decode", formula, answer], capture_output=True, check=True)
    return Solved(variables, clauses, seconds, {10: "found", 20: "none"}.get(code, "time-out"))


def against_peers() -> Iterator[list[object]]:
    peers = sorted({peer for peer, _ in FLOORS.values()})
    commands = [[sys.executable, str(ROOT / "benches/peers.py"), peer, "quarter-10"] for peer in peers]
    commands += [boardsat(f"count quarter 10 --encoding view=cells,connectivity={name}") for name in FLOORS]
    runs = dict(zip([*peers, *FLOORS], best(commands, enough=15), strict=True))
    if len({timing.answer.splitlines()[-1] for timing in runs.values()}) > 1:
        sys.exit(f"the counts of quarter-10 differ: {runs}")
    for name, (peer, floor) in FLOORS.items():
        ratio = runs[peer].cpu / runs[name].cpu
        verdict = f"{floor}x" + ("" if ratio >= floor else " (missed)")
        yield [name, f"{runs[name].cpu:.2f}", peer, f"{runs[peer].cpu:.2f}", f"**{ratio:.1f}x**", verdict]


def large_exports() -> Iterator[list[object]]:
    for view, name in product(VIEWS[:2], EXPORTABLE):
        yield [view, name, *by_cadical(f"quarter 40 --encoding view={view},connectivity={name}").cells()]


def marked_board(side: int, seed: int) -> str:
    columns = [first + second for first in ["", "a"] for second in ascii_lowercase][:side]
    cells = random.Random(seed).sample([f"{x}{y + 1}" for x in columns for y in range(side)], 7)
    return f"quarter {side} --apart {','.join(cells[:4])} --together {','.join(cells[4:])}"


def marked_exports() -> Iterator[list[object]]:
    for side, boards, pairings in MARKED:
        statuses: dict[int, str] = {}
        for view, name in pairings:
            encoding = f"--encoding view={view},connectivity={name}"
            runs = [by_cadical(f"{marked_board(side, seed)} {encoding}") for seed in range(boards)]
            decided = {seed: solved for seed, solved in enumerate(runs) if solved.status != "time-out"}
            if any(statuses.setdefault(seed, s.status) != s.status for seed, s in decided.items()):
                sys.exit(f"side {side}: {encoding} disagrees with an earlier encoding")
            times = [solved.seconds for solved in decided.values()]
            par2 = statistics.mean(times + [2 * LIMIT] * (boards - len(decided)))
            slowest = f"{max(times):.2f}" if len(decided) == boards else "time-out"
            yield [side, view, name, runs[0].clauses, f"{len(decided)} of {boards}", slowest, f"{par2:.2f}"]


def placements() -> Iterator[list[object]]:
    for arguments in product(PLACEMENTS, ["", "--break-symmetry"]):
        words = " ".join(arguments).strip()
        yield [f"`{words}`", *by_cadical(words).cells()]


def comparison(arguments: str) -> str:
    rows = measure(boardsat(f"compare {arguments} --repeat 3 --timeout 2s --quiet")).answer
    print(arguments, rows, sep="\n", flush=True)
    return f"### `compare {arguments}`\n\n{rows}\n"


def main() -> None:
    solved = ["Variables", "Clauses", "cadical s", "Answer"]
    write_page(
        "encodings",
        "Encodings and solvers compared",
        f"Everything runs on one thread. `cadical` is Debian's 1.5.3. On an export it gets {LIMIT} s,\n"
        "its time is CPU time, and `decode` checks each model.\n",
        "## Counting side 10 in the cells view\n\n"
        "CPU seconds of the whole process: the best of three runs, or one where that takes over 15 s.\n"
        "The peers choose one cell of each orbit too, and use no symmetry. We use the mirror, which\n"
        "nearly halves our work.\n",
        table(["Connectivity", "Our s", "Peer", "Peer s", "Ratio", "Floor"], against_peers()),
        "## Exports of `quarter 40`\n",
        table(["View", "Connectivity", *solved], large_exports()),
        "## Exports of marked boards\n\n"
        "Each board has four random cells `--apart` and three `--together`, from the seeds 0 to 11.\n"
        "PAR-2 is the mean time, with a time-out counted as twice the limit. The default export is\n"
        "`channelled` with `elimination`.\n",
        table(
            ["Side", "View", "Connectivity", "Clauses", "Decided", "Slowest s", "PAR-2 s"], marked_exports()
        ),
        "## Exports of placements\n",
        table(["Export", *solved], placements()),
        "## Each encoding\n\nThree seeds each, with a time-out of 2 s.\n",
        *map(comparison, COMPARISONS),
    )


if __name__ == "__main__":
    main()
