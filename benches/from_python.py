"""What the Python package costs beside the work itself, and how soon Ctrl-C stops it."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from statistics import median, quantiles

from measure import BOARDSAT, table, write_page

import boardsat

MOST_MILLISECONDS = 1
CALLS = 2000
TURNS = 21
QUEENS = 12


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def calls() -> Iterator[list[object]]:
    formula, problem = boardsat.cnf("place", 1), boardsat.Problem()
    works: dict[str, Callable[[], object]] = {
        '`count("place", 1)`': lambda: boardsat.count("place", 1),
        '`count("tile", [[1, 1]], tiles="domino")`': lambda: boardsat.count("tile", [[1, 1]], tiles="domino"),
        '`solve("place", 1)`': lambda: boardsat.solve("place", 1),
        '`list(solutions("place", 1))`': lambda: list(boardsat.solutions("place", 1)),
        '`sample("place", 1)`': lambda: boardsat.sample("place", 1),
        '`cnf("place", 1).clauses`': lambda: boardsat.cnf("place", 1).clauses,
        "its `decode([1])`": lambda: formula.decode([1]),
        "`Problem().count()`": problem.count,
    }
    for name, work in works.items():
        times = [1000 * seconds(work) for _ in range(CALLS)]
        verdict = "" if median(times) < MOST_MILLISECONDS else " (missed)"
        yield [name, f"**{median(times):.2f}**{verdict}", f"{quantiles(times, n=100)[98]:.2f}"]


def listing() -> Iterator[list[object]]:
    def by_command() -> None:
        words = [BOARDSAT, "list", "place", str(QUEENS), "--json", "--quiet"]
        subprocess.run(words, stdout=subprocess.DEVNULL, check=True)

    works: dict[str, Callable[[], list[object]]] = {
        "Each `Solution`": lambda: list(boardsat.solutions("place", QUEENS)),
        "Each `grid`": lambda: [solution.grid for solution in boardsat.solutions("place", QUEENS)],
    }
    for name, work in works.items():
        if len(work()) != boardsat.count("place", QUEENS):
            sys.exit(f"{name}: solutions are missing")
        pairs = [(seconds(by_command), seconds(work)) for _ in range(TURNS)]
        theirs, ours = map(median, zip(*pairs, strict=True))
        yield [name, f"{theirs:.3f}", f"{ours:.3f}", f"**{median(b / a for a, b in pairs):.2f}**"]


def delay(work: Callable[[], object], after: float) -> float:
    """From a SIGINT so long into the work, to the KeyboardInterrupt."""
    started = time.perf_counter()
    threading.Timer(after, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        work()
    except KeyboardInterrupt:
        return time.perf_counter() - started - after
    sys.exit("the work ended before its interrupt")


def interrupts() -> Iterator[list[object]]:
    # varisat goes last, since its threads run on.
    works: dict[str, Callable[[], object]] = {
        "20 queens, by `search`": lambda: boardsat.count("place", 20),
        "20 queens, by `sat`": lambda: boardsat.count("place", 20, engine="sat"),
        "Quarterings of 30x30, by `frontier`": lambda: boardsat.count("quarter", 30),
        "A list of all the solutions of 20 queens": lambda: list(boardsat.solutions("place", 20)),
        "The clauses of tours of 100x100": lambda: boardsat.cnf("tour", 100).clauses,
        "No 30 queens on the torus, by CaDiCaL": lambda: boardsat.solve("place", 30, torus=True, plain=True),
        "The same by varisat": lambda: boardsat.solve("place", 30, torus=True, solver="varisat"),
    }
    for name, work in works.items():
        yield [name, f"{max(delay(work, after) for after in (0.1, 0.5, 2)):.2f}"]


def main() -> None:
    write_page(
        "python",
        "The Python package",
        f"Times are on the wall clock, in CPython {sys.version.split()[0]}.\n",
        f"## One call\n\nThe whole of a call that has next to no work, over {CALLS} calls. "
        f"It is to be under {MOST_MILLISECONDS} ms.\n",
        table(["Call", "Median ms", "99th percentile"], calls()),
        f"## Listing\n\n`solutions` against the command's `list place {QUEENS} --json`, whose output is "
        f"thrown away. The median of {TURNS} pairs of runs\nin turn. The package searches on one thread "
        "while Python takes the solutions on another.\n",
        table(["Kept in a list", "Command s", "Python s", "Ratio"], listing()),
        "## Ctrl-C\n\nFrom the signal to the `KeyboardInterrupt`. "
        "The longest of three, sent 0.1, 0.5 and 2 s into the call.\n",
        table(["Work", "s"], interrupts()),
    )


if __name__ == "__main__":
    main()
