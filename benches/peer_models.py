"""The benchmark's jobs as exact covers and cycles, for the peers to solve."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal

Point = tuple[int, int]
Edge = tuple[int, int]
Clause = list[int]
Answer = int | str

# ---------------------------------------------------------------------- jobs


@dataclass(frozen=True)
class Job:
    family: str
    rows: int
    cols: int
    layers: int = 1

    @staticmethod
    def parse(name: str) -> Job:
        match = re.fullmatch(r"([a-z-]+)-([1-9]\d*)(?:x([1-9]\d*))?(?:x([1-9]\d*))?", name)
        if not match or match[1] not in [*COVERS, *CYCLES, *OWN_MODELS]:
            raise ValueError(f"unknown job {name!r}")
        job = Job(match[1], int(match[2]), int(match[3] or match[2]), int(match[4] or 1))
        if job.layers > 1 and job.family != "pentomino":
            raise ValueError(f"{job.family} needs a flat board")
        if job.rows != job.cols and job.family not in ("pentomino", "domino", "tours"):
            raise ValueError(f"{job.family} needs a square board")
        if job.family in ("quarter", "kings") and job.rows % 2:
            raise ValueError(f"{job.family} needs an even side")
        if "tour" in job.family and min(job.rows, job.cols) < 5:
            raise ValueError(f"{job.family} needs sides of at least 5")
        if "tour" in job.family and "quarter" in job.family and job.rows % 4 != 2:
            raise ValueError(f"{job.family} needs a side of 4k+2")
        return job

    @property
    def mode(self) -> Literal["count", "find", "refute"]:
        if self.family.endswith("find"):
            return "find"
        polya = self.family == "torus-queens" and self.rows % 6 not in (1, 5)
        return "refute" if polya or self.family == "mutilated" else "count"

    @property
    def cells(self) -> list[Point]:
        return list(product(range(self.rows), range(self.cols)))

    def answer(self, solutions: int) -> Answer:
        if self.mode == "count":
            return solutions
        return "found" if solutions else "unsat"


# -------------------------------------------------------------------- models


@dataclass(frozen=True)
class Cover:
    """Choose options: items below `primary` exactly once, the rest at most once."""

    options: list[list[int]]
    primary: int

    @staticmethod
    def of(options: list[list[Any]], primary: Iterable[Hashable]) -> Cover:
        ids = {item: i for i, item in enumerate(primary)}
        count = len(ids)
        return Cover([[ids.setdefault(x, len(ids)) for x in o] for o in options], count)

    def columns(self) -> list[list[int]]:
        """For each item, the options that contain it."""
        size = max(self.primary, 1 + max(map(max, self.options)))
        columns: list[list[int]] = [[] for _ in range(size)]
        for index, option in enumerate(self.options):
            for item in option:
                columns[item].append(index)
        return columns


@dataclass(frozen=True)
class Cycle:
    """Choose one cycle of a simple graph, through every required vertex.

    Vertex numbers follow a sweep of the board. Every solution contains
    `anchor`, so directed models orient that edge and count a cycle once.
    """

    edges: list[Edge]
    required: set[int]
    anchor: Edge

    def incident(self) -> dict[int, list[int]]:
        """For each vertex, the indices of its edges."""
        incident: dict[int, list[int]] = defaultdict(list)
        for index, edge in enumerate(self.edges):
            for vertex in edge:
                incident[vertex].append(index)
        return incident

    def loops(self, chosen: Iterable[int]) -> list[set[int]]:
        """The vertex sets of the cycles that the chosen edges form."""
        near: dict[int, list[int]] = defaultdict(list)
        for index in chosen:
            u, v = self.edges[index]
            near[u].append(v)
            near[v].append(u)
        if any(len(ends) != 2 for ends in near.values()):
            raise RuntimeError("the solver's edges are not a union of cycles")
        return components(set(near), near)

    def check(self, chosen: Iterable[int]) -> None:
        loops = self.loops(chosen)
        if len(loops) != 1 or not self.required <= loops[0]:
            raise RuntimeError("the solver's edges are not a tour")


def components(vertices: set[int], near: Mapping[int, list[int]]) -> list[set[int]]:
    left, found = set(vertices), []
    while left:
        part = [left.pop()]
        for u in part:
            for v in near[u]:
                if v in left:
                    left.remove(v)
                    part.append(v)
        found.append(set(part))
    return found


def queens(job: Job) -> Cover:
    options = [[("r", r), ("c", c), ("a", r + c), ("b", r - c)] for r, c in job.cells]
    return Cover.of(options, product("rc", range(job.rows)))


def torus_queens(job: Job) -> Cover:
    n = job.rows
    options = [[("r", r), ("c", c), ("a", (r + c) % n), ("b", (r - c) % n)] for r, c in job.cells]
    return Cover.of(options, product("rcab", range(n)))


def kings(job: Job) -> Cover:
    """Each 2x2 window holds at most one king, and each aligned one exactly one."""
    corners = range(job.rows - 1)
    options = [
        [(i, j) for i in (r - 1, r) for j in (c - 1, c) if i in corners and j in corners]
        for r, c in job.cells
    ]
    return Cover.of(options, product(corners[::2], repeat=2))


def placements(shape: list[Point], board: list[Point]) -> Iterator[list[Point]]:
    images = set()
    for _ in range(4):
        shape = [(c, -r) for r, c in shape]
        for image in (shape, [(c, r) for r, c in shape]):
            r0, c0 = min(image)
            images.add(tuple(sorted((r - r0, c - c0) for r, c in image)))
    inside = set(board)
    for (r0, c0), offsets in product(board, sorted(images)):
        placed = [(r0 + r, c0 + c) for r, c in offsets]
        if inside.issuperset(placed):
            yield placed


PENTOMINOES = (
    ".##/##./.#. ##### ####/#... ###./..## ###/##. ###/.#./.#. "
    "#.#/### #../#../### #../##./.## .#./###/.#. ####/.#.. ##./.#./.##"
).split()


def placements_in_box(shape: list[Point], job: Job) -> Iterator[list[tuple[int, ...]]]:
    """A flat shape lies in one slice of the box, across any of the three axes."""
    sides = [job.rows, job.cols, job.layers]
    found = set()
    for axis, depth in enumerate(sides):
        height, width = sides[:axis] + sides[axis + 1 :]
        for cells, level in product(
            placements(shape, list(product(range(height), range(width)))), range(depth)
        ):
            found.add(tuple(sorted((*cell[:axis], level, *cell[axis:]) for cell in cells)))
    return map(list, sorted(found))


def pentominoes(job: Job) -> Cover:
    options: list[list[Any]] = []
    for name in PENTOMINOES:
        lines = enumerate(name.split("/"))
        shape = [(r, c) for r, line in lines for c, x in enumerate(line) if x == "#"]
        options += [[name, *cells] for cells in placements_in_box(shape, job)]
    return Cover.of(options, [*PENTOMINOES, *product(range(job.rows), range(job.cols), range(job.layers))])


def dominoes(job: Job) -> Cover:
    board = job.cells[1:-1] if job.family == "mutilated" else job.cells
    return Cover.of(list(placements([(0, 0), (0, 1)], board)), board)


def grid_edges(job: Job) -> list[Edge]:
    """Cells that share a side, numbered along the rows."""
    n = job.rows
    steps = [(r * n + c, step) for r, c in job.cells for step, room in ((1, c), (n, r)) if room + 1 < n]
    return [(cell, cell + step) for cell, step in steps]


def orbit(point: Point) -> list[Point]:
    x, y = point
    return [(x, y), (-y, x), (-x, -y), (y, -x)]


def fold(point: Point) -> Point:
    """The representative of a point's orbit under quarter turns about the origin."""
    return next(((x, y) for x, y in orbit(point) if x > 0 and y >= 0), point)


def simple_graph(
    links: Iterable[tuple[Point, Point]], sweep: Callable[[Point], Any]
) -> tuple[list[Edge], dict[Point, int]]:
    """Number points in sweep order, drop self-loops, subdivide parallel links."""
    links = list(links)
    points = sorted({point for link in links for point in link}, key=sweep)
    ids = {point: i for i, point in enumerate(points)}
    pairs = sorted((min(ids[p], ids[q]), max(ids[p], ids[q])) for p, q in links if p != q)
    edges: list[Edge] = []
    for i, (u, v) in enumerate(pairs):
        middle = len(ids) + i
        parallel = i > 0 and pairs[i - 1] == (u, v)
        edges += [(u, middle), (middle, v)] if parallel else [(u, v)]
    return edges, ids


def quarter_path(job: Job) -> Cycle:
    """A cut from centre to rim in the folded lattice, closed by a rim-centre edge."""
    half = job.rows // 2
    centre, rim = (0, 0), (half, half)

    def place(point: Point) -> Point:
        return rim if max(point) == half else fold(point)

    links = [(centre, rim)]
    for x, y in product(range(half), repeat=2):
        links.append((place((x, y)), place((x + 1, y))))
        if x > 0:  # edges along x = 0 are turned copies of those along y = 0
            links.append((place((x, y)), place((x, y + 1))))
    # Sweeping anti-diagonals keeps the frontier near half the board's side.
    edges, ids = simple_graph(links, lambda p: (p[0] + p[1], p[1]))
    return Cycle(edges, {ids[centre], ids[rim]}, (ids[centre], ids[rim]))


def quarter_cells(job: Job) -> tuple[list[list[int]], dict[int, list[int]], int]:
    """The orbits of the cells of an even board, each cell's neighbours, and a cell at the centre.

    Numbering the cells along the rows, and not by orbits, saves PySAT a third of its time.
    """
    middles = range(1 - job.rows, job.rows, 2)  # in half cells from the centre
    number = {point: i for i, point in enumerate(product(middles, middles))}
    near = {}
    for (x, y), i in number.items():
        beside = [(x + dx, y + dy) for dx, dy in orbit((2, 0))]
        near[i] = [number[point] for point in beside if point in number]
    orbits = [[number[image] for image in orbit(point)] for point in number if min(point) > 0]
    return orbits, near, number[1, 1]


def triangle_edges(job: Job) -> list[tuple[Point, Point]]:
    """The hexagons of a triangle that share a side, row by row."""
    cells = [(r, c) for r, c in job.cells if c <= r]
    pairs = [((r, c), (r + dr, c + dc)) for r, c in cells for dr, dc in ((0, 1), (1, 0), (1, 1))]
    return [(p, q) for p, q in pairs if q[1] <= q[0] < job.rows]


def knight_links(job: Job) -> list[tuple[Point, Point]]:
    """Knight's moves, each once, in doubled coordinates about the board's centre."""
    board = {(2 * r + 1 - job.rows, 2 * c + 1 - job.cols) for r, c in job.cells}
    steps = [(2, 4), (2, -4), (4, 2), (4, -2)]
    links = [((x, y), (x + dx, y + dy)) for x, y in board for dx, dy in steps]
    return [(p, q) for p, q in links if q in board]


def tours(job: Job) -> Cycle:
    edges, ids = simple_graph(knight_links(job), lambda p: p[::-1])
    return Cycle(edges, set(ids.values()), edges[0])  # a corner uses both its moves


def quarter_tours(job: Job) -> Cycle:
    """Hamiltonian cycles of the folded knight's graph.

    On a side of 4k+2 such a cycle has odd length, so it ends on the other
    colour, a quarter turn from its start, and unfolds to a single tour.
    """
    orbits = {
        min((min(pair), max(pair)) for pair in zip(orbit(p), orbit(q), strict=True))
        for p, q in knight_links(job)
    }
    links = [(fold(p), fold(q)) for p, q in orbits]
    edges, ids = simple_graph(links, lambda p: (-p[0] - p[1], p[1]))
    return Cycle(edges, set(ids.values()), edges[0])


# Neither covers nor cycles. Only the tool that is best at each has a model of it.
OWN_MODELS = [
    "paths",
    "two-parts",
    "dominating-sets",
    "dominating-queens",
    "peaceable-queens",
    "knight-matchings",
    "forests",
    "triangle-cycles",
]
COVERS: dict[str, Callable[[Job], Cover]] = {
    "queens": queens,
    "torus-queens": torus_queens,
    "kings": kings,
    "pentomino": pentominoes,
    "domino": dominoes,
    "mutilated": dominoes,
}
CYCLES: dict[str, Callable[[Job], Cycle]] = {
    "quarter": quarter_path,
    "tours": tours,
    "tour-find": tours,
    "tours-quarter": quarter_tours,
    "tour-quarter-find": quarter_tours,
}
