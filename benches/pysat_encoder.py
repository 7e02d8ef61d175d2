"""An encoder for nightriders on a square torus: a clause for each attack, and a counter of PySAT's.

pysat_encoder.py COUNTER [NUMBER]
"""

import json
import sys
from itertools import product

from pysat.card import CardEnc, EncType

n = json.load(sys.stdin)["rows"]
number = int(sys.argv[2]) if len(sys.argv) > 2 else n
attacks = set()
for row, column, (down, right), steps in product(
    range(n), range(n), [(1, 2), (2, 1), (1, -2), (2, -1)], range(1, n)
):
    a, b = row * n + column + 1, (row + steps * down) % n * n + (column + steps * right) % n + 1
    if a < b:
        attacks.add((-a, -b))
counter = CardEnc.equals(list(range(1, n * n + 1)), number, encoding=getattr(EncType, sys.argv[1]))
print("p cnf", counter.nv, len(attacks) + len(counter.clauses))
for clause in [*sorted(attacks), *counter.clauses]:
    print(*clause, 0)
