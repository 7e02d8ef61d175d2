"""Reads the lines of `boardsat export place N --map`, and prints a formula for N queens."""

import json
import sys
from itertools import combinations

names = {entry["var"]: entry["cells"][0] for entry in map(json.loads, sys.stdin) if "var" in entry}
files = list(dict.fromkeys(name.rstrip("0123456789") for name in names.values()))
lines: dict[tuple[str, int], list[int]] = {}
for var, name in names.items():
    file = name.rstrip("0123456789")
    x, y = files.index(file), int(name.removeprefix(file))
    for line in [("rank", y), ("file", x), ("rising", x - y), ("falling", x + y)]:
        lines.setdefault(line, []).append(var)

clauses = [cells for (kind, _), cells in lines.items() if kind == "rank"]
clauses += [[-a, -b] for cells in lines.values() for a, b in combinations(cells, 2)]
print("p cnf", len(names), len(clauses))
for clause in clauses:
    print(*clause, 0)
