"""Run one job with one existing tool, on one thread, and print the answer last.

    peers.py TOOL JOB

An answer is the count of all solutions, the greatest number, or "found". Each tool is
imported only when it is used.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from itertools import combinations, count

from peer_models import (
    COVERS,
    CYCLES,
    Answer,
    Clause,
    Cover,
    Cycle,
    Job,
    components,
    dominoes,
    grid_edges,
    kings,
    quarter_cells,
    tours,
    triangle_edges,
)

# -------------------------------------------------------------------- clingo

ASP_COVER = """
{ x(O) } :- has(O,_).
:- primary(I), not 1 { x(O) : has(O,I) } 1.
:- has(_,I), not primary(I), 2 { x(O) : has(O,I) }.
"""
ASP_CYCLE = """
{ x(E) } :- edge(E,_,_).
arc(E,U,V) :- edge(E,U,V).
arc(E,V,U) :- edge(E,U,V).
{ on(V) } :- arc(_,V,_), not required(V).
on(V) :- required(V).
:- on(V), not 2 { x(E) : arc(E,V,_) } 2.
:- x(E), arc(E,V,_), not on(V).
:- anchor(U,V), edge(E,U,V), not x(E).
reach(U) :- anchor(U,_).
reach(V) :- reach(U), arc(E,U,V), x(E).
:- on(V), not reach(V).
"""
ASP_CELLS = """
1 { x(C) : orbit(O,C) } 1 :- orbit(O,_).
:- root(C), not x(C).
reach(C) :- root(C).
reach(D) :- reach(C), near(C,D), x(D).
:- x(C), not reach(C).
"""


ASP_DOMINATION = """
{ x((R,C)) } :- cell(R,C).
:- cell(R,C), not x((A,B)) : cell(A,B), (A-R)*(B-C)*(|A-R|-|B-C|) = 0.
:- #count { P : x(P) } > K, most(K).
"""

# Each line belongs to one army or to the other. That is many times quicker than a choice for each queen.
ASP_PEACE = """
on((R,C),(row,R);(R,C),(column,C);(R,C),(rising,R+C);(R,C),(falling,R-C)) :- cell(R,C).
{ white(L) } :- on(_,L).
x(P) :- on(P,_), white(L) : on(P,L).
y(P) :- on(P,_), not white(L) : on(P,L).
:- size(K), #count { P : x(P) } < K.
:- size(K), #count { P : y(P) } < K.
"""


def facts(name: str, rows: Iterable[Iterable[int]]) -> str:
    return "".join(f"{name}({','.join(map(str, row))})." for row in rows)


def clingo_solve(job: Job, program: str) -> Answer:
    """Like `clingo --models 0 --quiet`: counted models never reach Python.

    The x atoms determine all others, so no projection is needed.
    """
    import clingo

    def check(model: clingo.Model) -> None:
        chosen = [atom.arguments[0].number for atom in model.symbols(shown=True)]
        CYCLES[job.family](job).check(chosen)

    counting = ["--models=0", "--configuration=frumpy"]  # quicker than the default
    control = clingo.Control(counting if job.mode == "count" else ["--models=1"])
    control.add("base", [], program + "#show x/1.")
    control.ground([("base", [])])
    control.solve(on_model=check if job.mode == "find" else None)
    return job.answer(int(control.statistics["summary"]["models"]["enumerated"]))


def most_peaceable_queens(job: Job) -> int:
    """Upwards, so that only one number is refuted."""
    import clingo

    def fit(number: int) -> bool:
        control = clingo.Control(["--configuration=frumpy"])  # the quickest of its configurations
        control.add("base", [], f"{facts('cell', job.cells)}size({number}).{ASP_PEACE}")
        control.ground([("base", [])])
        return bool(control.solve().satisfiable)

    return next(number for number in count() if not fit(number + 1))


def run_clingo(job: Job) -> Answer:
    if job.family == "peaceable-queens":
        return most_peaceable_queens(job)
    if job.family == "dominating-queens":  # one number after another beats #minimize
        cells = facts("cell", job.cells)
        counts = (clingo_solve(job, f"{cells}most({k}).{ASP_DOMINATION}") for k in range(job.rows + 1))
        return next(filter(None, counts))
    if job.family in COVERS:
        cover = COVERS[job.family](job)
        has = facts("has", ((o, i) for o, items in enumerate(cover.options) for i in items))
        return clingo_solve(job, f"{has}primary(0..{cover.primary - 1}).{ASP_COVER}")
    cycle = CYCLES[job.family](job)
    data = facts("edge", ((i, *edge) for i, edge in enumerate(cycle.edges)))
    data += facts("required", zip(cycle.required)) + facts("anchor", [cycle.anchor])
    return clingo_solve(job, data + ASP_CYCLE)


def run_clingo_cells(job: Job) -> Answer:
    orbits, near, root = quarter_cells(job)
    data = facts("orbit", ((index, cell) for index, cells in enumerate(orbits) for cell in cells))
    data += facts("near", ((cell, other) for cell in near for other in near[cell]))
    return clingo_solve(job, f"{data}root({root}).{ASP_CELLS}")


# ---------------------------------------------------------- CNF: PySAT, Ganak
# Option, edge or cell i is variable i + 1.


def cover_cnf(cover: Cover) -> list[Clause]:
    columns = cover.columns()
    clashes = {pair for column in columns for pair in combinations(column, 2)}
    at_least_one = [[o + 1 for o in column] for column in columns[: cover.primary]]
    return at_least_one + [[-a - 1, -b - 1] for a, b in sorted(clashes)]


def degree_cnf(cycle: Cycle) -> list[Clause]:
    """Degree 2 at required vertices, 0 or 2 elsewhere; connectivity is left out."""
    clauses = [[cycle.edges.index(cycle.anchor) + 1]]
    for vertex, indices in cycle.incident().items():
        xs = [i + 1 for i in indices]
        clauses += [[-a, -b, -c] for a, b, c in combinations(xs, 3)]
        for x in xs:
            others = [y for y in xs if y != x]
            clauses.append(others if vertex in cycle.required else [-x, *others])
    return clauses


def blocking_loop(job: Job, clauses: list[Clause], cuts: Callable[[list[int]], list[Clause]]) -> Answer:
    """Solve; add the cuts that a model breaks, or else count it and block it."""
    from pysat.solvers import Solver

    total = 0
    with Solver(name="cadical195", bootstrap_with=clauses) as solver:
        while solver.solve():
            chosen = [x - 1 for x in solver.get_model() if x > 0]
            broken = cuts(chosen)
            if broken:
                solver.append_formula(broken)
                continue
            total += 1
            if job.mode != "count":
                break
            solver.add_clause([-i - 1 for i in chosen])
    return job.answer(total)


def run_pysat(job: Job) -> Answer:
    if job.family in COVERS:
        return blocking_loop(job, cover_cnf(COVERS[job.family](job)), lambda _: [])
    cycle = CYCLES[job.family](job)
    incident = cycle.incident()

    def cuts(chosen: list[int]) -> list[Clause]:
        loops = cycle.loops(chosen)
        clauses = []
        for loop in loops if len(loops) > 1 else []:
            touching = {i for v in loop for i in incident[v]}
            leaving = [i + 1 for i in touching if not loop.issuperset(cycle.edges[i])]
            if not loop & cycle.required:
                clauses.append([-min(touching.intersection(chosen)) - 1, *leaving])
            elif not cycle.required <= loop:
                clauses.append(leaving)
        return clauses

    return blocking_loop(job, degree_cnf(cycle), cuts)


def run_pysat_cells(job: Job) -> Answer:
    """One cell of each orbit, none of them alone, and a cut for each part that misses the root."""
    orbits, near, root = quarter_cells(job)
    clauses = [[root + 1]]
    for cells in orbits:
        clauses += [[c + 1 for c in cells], *([-a - 1, -b - 1] for a, b in combinations(cells, 2))]
    clauses += [[-cell - 1, *(other + 1 for other in near[cell])] for cell in near]

    def cuts(chosen: list[int]) -> list[Clause]:
        strays = [part for part in components(set(chosen), near) if root not in part]
        borders = [{other for cell in part for other in near[cell]} - part for part in strays]
        return [[-min(p) - 1, *(c + 1 for c in border)] for p, border in zip(strays, borders, strict=True)]

    return blocking_loop(job, clauses, cuts)


def run_ganak(job: Job) -> Answer:
    from pyganak import Counter

    counter = Counter()
    counter.add_clauses(cover_cnf(COVERS[job.family](job)))
    return job.answer(counter.count())


# ------------------------------------------------------- ZDDs and exact cover


def run_graphillion(job: Job) -> Answer:
    from graphillion import GraphSet, VertexSetSet

    if job.family == "paths":
        GraphSet.set_universe(grid_edges(job), traversal="as-is")
        return int(GraphSet.paths(0, len(job.cells) - 1).len())
    if job.family == "two-parts":  # by their later cells, which is over three times as quick
        GraphSet.set_universe(sorted(grid_edges(job), key=lambda edge: edge[::-1]), traversal="as-is")
        return int(GraphSet.partitions(num_comp_lb=2, num_comp_ub=2).len())
    if job.family == "dominating-sets":  # this beats VertexSetSet.dominating_sets by far
        edges, cells = grid_edges(job), range(len(job.cells))
        GraphSet.set_universe(edges, traversal="as-is")
        VertexSetSet.set_universe(list(cells))
        sets = VertexSetSet({})
        for cell in reversed(cells):
            sets -= VertexSetSet({"exclude": sorted({end for edge in edges if cell in edge for end in edge})})
        return int(sets.len())
    if job.family == "knight-matchings":
        GraphSet.set_universe(tours(job).edges, traversal="as-is")
        return int(GraphSet.matchings().len())
    if job.family == "forests":
        GraphSet.set_universe(grid_edges(job), traversal="bfs")  # three times as quick as along the rows
        return int(GraphSet.graphs(no_loop=True).len())
    if job.family == "triangle-cycles":  # from the base, which is the quickest of the orders tried
        sides = sorted(triangle_edges(job), key=lambda edge: edge[::-1], reverse=True)
        GraphSet.set_universe(sides, traversal="as-is")
        return int(GraphSet.cycles(is_hamilton=True).len())
    if job.family == "kings":
        cover = kings(job)
        attacks = sorted({p for column in cover.columns() for p in combinations(column, 2)})
        GraphSet.set_universe(attacks, traversal="as-is")
        VertexSetSet.set_universe(list(range(len(cover.options))))
        return int(VertexSetSet.independent_sets(attacks).graph_size(cover.primary).len())
    if job.family in COVERS:
        GraphSet.set_universe([tuple(o) for o in dominoes(job).options], traversal="as-is")
        return job.answer(GraphSet.perfect_matchings().len())
    cycle = CYCLES[job.family](job)
    edges = cycle.edges[::-1]
    if job.family == "quarter":  # this sweep, rim first, beats the default edge order
        GraphSet.set_universe([e for e in edges if e != cycle.anchor], traversal="as-is")
        return int(GraphSet.paths(*cycle.anchor).len())
    GraphSet.set_universe(edges)
    degrees = {v: 2 if v in cycle.required else range(0, 3, 2) for v in cycle.incident()}
    return int(GraphSet.graphs(vertex_groups=[[]], degree_constraints=degrees).len())


def run_xcover(job: Job) -> Answer:
    from xcover import covers

    cover = COVERS[job.family](job)
    solutions = covers(cover.options, primary=list(range(cover.primary)))
    return job.answer(sum(1 for _ in solutions))


TOOLS: dict[str, Callable[[Job], Answer]] = {
    "clingo": run_clingo,
    "clingo-cells": run_clingo_cells,
    "pysat": run_pysat,
    "pysat-cells": run_pysat_cells,
    "ganak": run_ganak,
    "graphillion": run_graphillion,
    "xcover": run_xcover,
}

if __name__ == "__main__":
    for pool in ("OMP", "OPENBLAS", "NUMBA"):
        os.environ[f"{pool}_NUM_THREADS"] = "1"
    print(TOOLS[sys.argv[1]](Job.parse(sys.argv[2])))
