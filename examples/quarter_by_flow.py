"""Reads `boardsat export quarter N --format json`, and prints a formula by cells, with flow variables."""

import json
import sys
from itertools import combinations, count

puzzle = json.load(sys.stdin)
n = puzzle["rows"]
name = {(cell["row"], cell["column"]): cell["name"] for cell in puzzle["cells"]}
fresh = count(1)
holds = {cell: next(fresh) for cell in name}  # the piece holds this cell
sides = {(r, c): sorted({(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & name.keys()) for r, c in name}
root = (n // 2 - 1, n // 2)

clauses = [[holds[root]]]
for r, c in name:
    turns = [holds[cell] for cell in [(r, c), (c, n - 1 - r), (n - 1 - r, n - 1 - c), (n - 1 - c, r)]]
    clauses += [turns] + [[-a, -b] for a, b in combinations(turns, 2)]
for source in sorted(name.keys() - {root}):
    # That its unit goes from a to b. It enters no cell twice, so it cannot end in a circle.
    flows = {(a, b): next(fresh) for a in name if a != root for b in sides[a] if b != source}
    clauses += [[-holds[source]] + [flows[source, b] for b in sides[source]]]
    for (a, b), flow in flows.items():
        clauses += [[-flow, holds[b]]]
        clauses += [[-flow, -flows[other, b]] for other in sides[b] if other < a and (other, b) in flows]
        if b != root:
            clauses += [[-flow] + [flows[b, onward] for onward in sides[b] if onward not in (a, source)]]

print("p cnf", next(fresh) - 1, len(clauses))
for cell, var in holds.items():
    print("c boardsat var", json.dumps({"var": var, "kind": "holds", "cells": [name[cell]]}))
for clause in clauses:
    print(*clause, 0)
