"""Counts n nightriders on the n x n torus with no search, where n is 5m and 5 does not divide m.

A nightrider keeps one of 2x-y, x+2y, 2x+y and x-2y, so each of them takes every value once. Take a cell mod
m and mod 5. Mod m, the first two are coordinates, and so are the last two. Mod 5, the first two are
multiples of each other, as are the last two, and the two pairs are independent. So a placement is a table
of the pieces on each cell mod m, and for each pair of lines a way to take that table apart into five
permutations.
"""

from __future__ import annotations

from collections import Counter
from itertools import permutations, product
from math import factorial, prod

Table = tuple[int, ...]


def sums_of_five_permutations(m: int) -> Counter[Table]:
    cells = list(product(range(m), repeat=2))
    matrices = [tuple(int(order[row] == col) for row, col in cells) for order in permutations(range(m))]
    sums: Counter[Table] = Counter({(0,) * len(cells): 1})
    for _ in range(5):
        longer: Counter[Table] = Counter()
        for (table, ways), matrix in product(sums.items(), matrices):
            longer[tuple(a + b for a, b in zip(table, matrix, strict=True))] += ways
        sums = longer
    return sums


def on_torus(side: int) -> int:
    m, rest = divmod(side, 5)
    if rest != 0 or m % 5 == 0:
        raise ValueError(f"{side} does not have the factor 5 exactly once")
    pairs = [
        ((2 * x - y) % m * m + (x + 2 * y) % m, (2 * x + y) % m * m + (x - 2 * y) % m)
        for x, y in product(range(m), repeat=2)
    ]
    first_of_second = [first for first, _ in sorted(pairs, key=lambda pair: pair[1])]
    sums, total = sums_of_five_permutations(m), 0
    for table, ways in sums.items():
        # The pieces of one cell get their two residues mod 5 paired in any way.
        total += ways * sums[tuple(table[cell] for cell in first_of_second)] * prod(map(factorial, table))
    return total
