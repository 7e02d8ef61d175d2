"""Reads `boardsat export quarter N --format json`, and prints a formula by cells, with ordering variables."""

import json
import sys
from itertools import combinations, count

puzzle = json.load(sys.stdin)
n = puzzle["rows"]
name = {(cell["row"], cell["column"]): cell["name"] for cell in puzzle["cells"]}
fresh = count(1)
holds = {cell: next(fresh) for cell in name}  # the piece holds this cell
steps = len(name) // 4 - 1
# That the cell is at most k steps from the root, within the piece.
near = {(cell, k): next(fresh) for cell in name for k in range(steps + 1)}
root = (n // 2 - 1, n // 2)

clauses = [[holds[root]]]
for r, c in name:
    turns = [holds[cell] for cell in [(r, c), (c, n - 1 - r), (n - 1 - r, n - 1 - c), (n - 1 - c, r)]]
    clauses += [turns] + [[-a, -b] for a, b in combinations(turns, 2)]
    sides = [cell for cell in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)] if cell in name]
    clauses += [[-holds[r, c], near[(r, c), steps]]]
    clauses += [[-near[(r, c), k], holds[r, c]] for k in range(steps + 1)]
    if (r, c) != root:
        clauses += [[-near[(r, c), 0]]]
        clauses += [[-near[(r, c), k + 1]] + [near[side, k] for side in sides] for k in range(steps)]

print("p cnf", next(fresh) - 1, len(clauses))
for cell, var in holds.items():
    print("c boardsat var", json.dumps({"var": var, "kind": "holds", "cells": [name[cell]]}))
for clause in clauses:
    print(*clause, 0)
