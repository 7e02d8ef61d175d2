"""Prints tests/data/glued-shapes.tsv: seeded shapes that are copies of one polyomino, glued together."""

from __future__ import annotations

import random

Cell = tuple[int, int]
SIDES = [(1, 0), (0, 1), (-1, 0), (0, -1)]
SHAPES = 30
# Of so many places for the next copy it takes the snuggest, since a loose shape gives its parts away.
PLACES_TO_TRY = 40


def near(cells: set[Cell]) -> list[Cell]:
    """Each cell beside the shape, once for each side that they share."""
    return [(x + a, y + b) for x, y in sorted(cells) for a, b in SIDES if (x + a, y + b) not in cells]


def is_connected(cells: set[Cell]) -> bool:
    reached = {min(cells)}
    while fresh := cells.intersection(near(reached)):
        reached |= fresh
    return reached == cells


def copy_beside(shape: set[Cell], part: set[Cell], rng: random.Random) -> set[Cell]:
    while True:
        across, down, swaps = rng.choice([1, -1]), rng.choice([1, -1]), rng.random() < 0.5
        turned = [(down * y, across * x) if swaps else (across * x, down * y) for x, y in sorted(part)]
        (x0, y0), (x1, y1) = rng.choice(turned), rng.choice(near(shape))
        copy = {(x - x0 + x1, y - y0 + y1) for x, y in turned}
        if not copy & shape:
            return copy


def glued(copies: int, size: int, rng: random.Random) -> set[Cell]:
    part = {(0, 0)}
    while len(part) < size:
        part.add(rng.choice(near(part)))
    shape = set(part)
    for _ in range(copies - 1):
        tried = [shape | copy_beside(shape, part, rng) for _ in range(PLACES_TO_TRY)]
        shape = min(tried, key=lambda cells: len(near(cells)))
    return shape


def with_a_cell_moved(shape: set[Cell], rng: random.Random) -> set[Cell]:
    while True:
        moved = shape - {rng.choice(sorted(shape))}
        moved.add(rng.choice(near(moved)))
        if moved != shape and is_connected(moved):
            return moved


def word(cells: set[Cell]) -> str:
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    return "/".join("".join("x" if (x, y) in cells else "." for x in columns) for y in rows)


def main() -> None:
    print("parts\tglued\twith a cell moved")
    for seed in range(SHAPES):
        rng, copies = random.Random(seed), 2 + seed % 4
        shape = glued(copies, rng.randint(-(-40 // copies), 80 // copies), rng)
        print(copies, word(shape), word(with_a_cell_moved(shape, rng)), sep="\t")


if __name__ == "__main__":
    main()
