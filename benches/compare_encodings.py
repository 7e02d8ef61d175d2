"""The encodings against each other and against the peers, which is the ground for the defaults.

The runs are kept in a temporary folder. To be able to stop and go on, name a folder in the variable RUNS.
"""

from __future__ import annotations

import json
import os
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
from typing import Any

from measure import ROOT, best, boardsat, in_turns, measure, table, write_page

EXPORTABLE = ["order", "flow", "single-flow", "depth", "binary", "crt", "elimination"]
VIEWS = ["boundary", "cells", "channelled"]
AMO = "--encoding amo=mixed+pairwise+prefix+ladder+bitwise+commander+bimander+product"
CARDINALITY = "--encoding cardinality=totalizer+adder+sequential"
CONNECTIVITY = "--encoding connectivity=" + "+".join(["lazy", *EXPORTABLE])
SOLVERS = "--solver builtin-batsat+varisat+builtin-cadical+libcadical.so"
LIMIT = 10

ADVICE = """## What to use when

- **Connectivity.** Within boardsat, `lazy`: it is first on every graph here, with `view=boundary`. For an
  export, `elimination`, and `crt` where that is too large. To keep the count, `order`. The flows come last.
- **Views.** `boundary` without marks. With marks, `channelled` or `cells`, with `elimination`.
- **At-most-one.** To count on short lines, `mixed` or `pairwise`. To find one solution on long lines, try
  `commander`, `bitwise` or `bimander`, which are up to 1.7 times as quick but do not keep the count.
- **Sums.** The three encodings differ little.
- **To refute,** add `--break-symmetry`: it is over 20 times as quick on the 14-torus.
- **Solvers.** To count, any that is built in. An IPASIR library takes about twice as long.
- **Keep an export in our order.** Permuted, 61 toroidal queens and a 40x40 quartering go from easy to a
  time-out. For the same reason, never judge an encoding by seed 0 alone.
"""


@dataclass(frozen=True)
class Comparison:
    heading: str
    arguments: str
    plots: tuple[str, ...] = ()


SOLVING = [
    Comparison("Tours", f"tour 8..16:2 --solver cadical {CONNECTIVITY} --timeout 3s", ("cactus", "scaling")),
    Comparison(
        "Quarterings",
        f"quarter 16,28,40 --solver cadical {CONNECTIVITY},view=boundary+cells --timeout 3s",
        ("cactus",),
    ),
    Comparison(
        "A large quartering, in our order",
        f"quarter 40 --solver cadical {CONNECTIVITY},view=boundary+cells --seed 0 --repeat 1 --timeout 3s",
    ),
    Comparison("Queens", f"place 20..80:20 --solver cadical {AMO} --timeout 3s", ("scaling",)),
    Comparison(
        "Pentominoes",
        f"tile 6x10,5x12,4x15 --tiles pentominoes --solver cadical {AMO} --timeout 3s",
        ("cactus",),
    ),
    Comparison(
        "Fewer queens than rows", f"place 20,40,60 --number n-1 --solver cadical {CARDINALITY} --timeout 3s"
    ),
    Comparison("Refuting on the torus", "place 10..14:2 --torus --solver cadical --timeout 10s"),
    Comparison(
        "The same, with symmetry broken",
        "place 10..14:2 --torus --solver cadical --break-symmetry --timeout 10s",
    ),
    Comparison(
        "Luck: the formula in our order",
        "place 61 --torus --solver ./kissat.py --seed 0 --repeat 1 --timeout 10s",
    ),
    Comparison("The same formula, permuted", "place 61 --torus --solver ./kissat.py --timeout 10s"),
]
COUNTING = [
    Comparison("Views", f"quarter 6,8 --task count {CONNECTIVITY},view={'+'.join(VIEWS)} --timeout 3s"),
    Comparison(
        "Views of a marked board",
        f"quarter 10 --apart a1,e2,f9 --task count --encoding view={'+'.join(VIEWS)} --timeout 5s",
    ),
    Comparison("Closed tours", f"tour 6 --task count {CONNECTIVITY} --timeout 5s"),
    Comparison("All the queens", f"place 9..12 --task count {AMO} --timeout 3s", ("scaling",)),
    Comparison("Sums", f"place 7..9 --number n-1 --task count {CARDINALITY} --timeout 3s"),
    Comparison("Solvers", f"place 10..13 --task count {SOLVERS} --timeout 5s", ("scaling",)),
]
# For each connectivity, the peer and how many times as fast we mean to be.
FLOORS = {"lazy": ("clingo-cells", 2), "order": ("pysat-cells", 5), "flow": ("pysat-cells", 5)}
# How many times as long as the built-in CaDiCaL a library may take.
LIBRARY_CEILING = 3
MARKED_BOARDS = 8
# The side, the seed of the runs, and the views.
MARKED = [(16, 1, VIEWS), (28, 1, VIEWS), (44, 1, VIEWS[1:]), (44, 0, VIEWS[1:])]


def compare(arguments: str) -> str:
    """Runs that are in the file of runs are not made again, so a further format or plot costs nothing."""
    return measure(boardsat(f"compare {arguments} --runs runs.csv --quiet")).answer


def section(comparison: Comparison) -> str:
    # Several entries on several boards end in their ranking, and the plots show the rest.
    text = compare(comparison.arguments).split("\n\n")[-1]
    print(comparison.arguments, text, sep="\n", flush=True)
    for plot in comparison.plots:
        name = f"encodings/{comparison.heading.lower().replace(' ', '-')}-{plot}.svg"
        (ROOT / "bench-results" / name).write_text(compare(f"{comparison.arguments} --plot {plot}") + "\n")
        text += f"\n\n![{comparison.heading}, as a {plot} plot]({name})"
    return f"### {comparison.heading}\n\n    boardsat compare {comparison.arguments}\n\n{text}\n"


def marked_board(side: int, seed: int) -> str:
    columns = [first + second for first in ["", "a"] for second in ascii_lowercase][:side]
    cells = random.Random(seed).sample([f"{x}{y + 1}" for x in columns for y in range(side)], 7)
    return f"quarter {side} --apart {','.join(cells[:4])} --together {','.join(cells[4:])}"


def marked_boards() -> Iterator[list[object]]:
    for side, seed, views in MARKED:
        options = f"--encoding view={'+'.join(views)},connectivity=crt+elimination --solver cadical"
        rows: dict[str, list[dict[str, Any]]] = {}
        for board in range(MARKED_BOARDS):
            runs = f"--seed {seed} --repeat 1 --timeout {LIMIT}s"
            printed = compare(f"{marked_board(side, board)} {options} {runs} --json")
            for row in map(json.loads, printed.splitlines()):
                rows.setdefault(row["encoding"], []).append(row)
        for encoding, boards in rows.items():
            solved, par2 = (
                sum(row["solved"] for row in boards),
                statistics.mean(row["par2_seconds"] for row in boards),
            )
            yield [side, seed, encoding, boards[0]["clauses"], f"{solved} of {len(boards)}", f"{par2:.2f}"]


def library() -> Iterator[list[object]]:
    for size, threads in product([11, 13], [1, 2]):
        commands = [
            boardsat(f"count place {size} --solver {name}", threads)
            for name in ["libcadical.so", "builtin-cadical"]
        ]
        pairs = in_turns(*commands)
        if any(loaded.answer != built_in.answer for loaded, built_in in pairs):
            sys.exit(f"the counts of {size} queens differ: {pairs}")
        times = [
            f"{statistics.median(timing.wall for timing in timings):.3f}"
            for timings in zip(*pairs, strict=True)
        ]
        ratio = statistics.median(loaded.wall / built_in.wall for loaded, built_in in pairs)
        verdict = f"{LIBRARY_CEILING}x" + ("" if ratio <= LIBRARY_CEILING else " (missed)")
        yield [f"`count place {size}`", threads, *times, f"**{ratio:.1f}x**", verdict]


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


def prepare(folder: Path) -> None:
    """The solvers get short names, in the folder that all the commands run in."""
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    if not Path("kissat.py").exists():
        Path("kissat.py").symlink_to(ROOT / "scripts/kissat.py")
        archive = ["-Wl,--whole-archive", "-l:libcadical.a", "-Wl,--no-whole-archive"]
        run(["c++", "-shared", "-o", "libcadical.so", *archive], check=True)
    (ROOT / "bench-results/encodings").mkdir(exist_ok=True)


def main(folder: Path) -> None:
    prepare(folder)
    write_page(
        "encodings",
        "Encodings and solvers compared",
        "The tables and plots are those of [`compare`](../docs/laboratory.md#compare): wall time on one\n"
        "thread, for three seeds on each board. PAR-2 is the mean time, with a run that is not solved\n"
        "counted as twice the limit. `cadical` is Debian's 1.5.3, `libcadical.so` is its library, and\n"
        "`kissat.py` is PySAT's Kissat 4.0.4.\n",
        ADVICE,
        "## Finding one solution\n",
        *map(section, SOLVING),
        "### Marked quarterings\n\n"
        f"Each of {MARKED_BOARDS} boards has four random cells `--apart` and three `--together`.\n"
        f"`cadical` gets {LIMIT} s on each. Seed 0 is the formula in our order.\n"
        "The default export is `channelled` with `elimination`.\n",
        table(["Side", "Seed", "Encoding", "Clauses", "Solved", "PAR-2 s"], marked_boards()),
        "## Counting\n",
        *map(section, COUNTING),
        "### An IPASIR library\n\n"
        "Wall time of the whole process: the medians of runs in turns, and of their ratios.\n",
        table(
            ["Command", "Threads", "`libcadical.so` s", "`builtin-cadical` s", "Ratio", "Ceiling"], library()
        ),
        "### Side 10 in the cells view, against the peers\n\n"
        "CPU seconds of the whole process: the best of three runs, or one where that takes over 15 s.\n"
        "The peers choose one cell of each orbit too, and use no symmetry. We use the mirror, which\n"
        "nearly halves our work.\n",
        table(["Connectivity", "Our s", "Peer", "Peer s", "Ratio", "Floor"], against_peers()),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(os.environ.get("RUNS", scratch)))
