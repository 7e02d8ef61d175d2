"""`boardsat compare` on each puzzle, which is the ground for the default encodings."""

from __future__ import annotations

from measure import boardsat, measure, write_page

AMO = "amo=mixed+pairwise+prefix+ladder+bitwise+commander+bimander+product"
CARDINALITY = "cardinality=totalizer+adder+sequential"
CONNECTIVITY = "connectivity=lazy+order+flow+binary+crt+elimination"
COMPARISONS = [
    f"quarter 8 --task count --encoding {CONNECTIVITY},view=boundary+cells",
    f"quarter 16 --solver cadical --encoding {CONNECTIVITY}",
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


def section(arguments: str) -> str:
    rows = measure(boardsat(f"compare {arguments} --repeat 3 --timeout 2s --quiet")).answer
    print(arguments, rows, sep="\n", flush=True)
    return f"## `compare {arguments}`\n\n{rows}\n"


if __name__ == "__main__":
    method = "Three seeds each, on one thread, with a time-out of 2 s. `cadical` is Debian's 1.5.3.\n"
    write_page("encodings", "Encodings and solvers compared", method, *map(section, COMPARISONS))
