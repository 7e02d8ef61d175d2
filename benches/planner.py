"""The default engine against each engine by name, on jobs of every kind."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import replace

from measure import Timing, best, boardsat, measure, table

ENGINES = ["search", "frontier", "sat", "determinant", "clusters"]
JOBS = """
count quarter 2
count quarter 6 --distinct
count quarter 10
count quarter 13
count quarter 16 --by length
count quarter 20 --distinct
count quarter 22
count quarter 12 --remove c3,c10,j10,j3
count quarter 12 --apart a1,e2,f9 --together c3,h4
count halve 5x6
count halve 10
count halve 4x30
count place 1
count place 8
count place 11 --distinct
count place 13 --by symmetry
count place 15
count place 14 --remove c3,d9,k11:m13
count place 12 --number n-1
count place 20 --number 4
count place 10 --by number
count place 20 --symmetry rot180
count place 13 --torus
count place 19 --torus
count place 13 --torus --distinct
count place 11 --torus --piece nightrider --number 5
count place 13 --cylinder
count place 13 --piece amazon
count place 11 --torus --piece semiqueen
count place 9 --piece rook
count place 18 --piece rook --remove a1,b2,c3,d4
count place 10 --piece rook --number 6 --remove d4:f6 --holes-block
count place 8 --piece bishop --by number
count place 20 --piece bishop
count place 12 --piece king --number 36
count place 20 --piece king --number any
count place 8 --torus --piece king --number any
count place 30 --piece king --number 3
count place 9 --piece knight --number any
count place 8 --piece knight --number max
count place 18 --piece wazir --number any --remove e5,n14
count place 3x40 --piece leaper:1,3 --number any
count tile 2 --tiles domino
count tile 8 --tiles domino --distinct
count tile 18 --tiles domino
count tile 8 --torus --tiles domino
count tile 2x500 --tiles domino
count tile 12 --tiles L3
count tile 8 --tiles L4
count tile 12 --tiles T4
count tile 8 --tiles tetrominoes:any
count tile 5x8 --tiles tetrominoes:2
count tile 10 --tiles Y5
count tile 10x20 --tiles Y5
count tile 3x20 --tiles pentominoes
count tile 5x12 --tiles pentominoes
count tile 6x10 --tiles pentominoes --distinct
count tile 8 --remove centre --tiles pentominoes
count tile 5x8 --tiles pentominoes:any
count tile 6 --tiles hexominoes:any
count tile 6x7 --tiles hexominoes:any
count tile 5 --torus --tiles pentominoes:any
count tile 6x8 --tiles L3,T4:3 --remove a1,h6,d3,e4,c5,f2
count tour 3x10
count tour 5 --open
count tour 6
count tour 6x7
count tour 5x6 --open --directed
count tour 3x100
count tour 10 --symmetry rot90
count tour 12 --piece wazir
count tour 5 --piece king
count tour 4x6 --torus --piece wazir
count place 10 --dominate --number min
count place 9 --piece wazir --dominate --may-attack --number min
count place 7 --dominate --may-attack --by number
count place 10 --piece king --number 20 --quota rows=2 --quota columns=2
count place 12 --quota a1:c3=1..
count place 6 --army king:2,queen:2,bishop:2,knight:1
count tile 10 --tiles domino --gaps --by number
count tile 8 --tiles S4 --gaps --number max
count tile 5x8 --tiles pentominoes:0..1
count tour 5 --by length
count tour 10 --piece wazir --length 12
count place 14 --torus --piece wazir --number any
count place 13 --torus --piece king --number any
count place 7 --torus --piece knight --number any
count place 10 --torus --piece king --number 12
count tour 6 --torus --piece wazir
count place 12 --piece wazir --dominate --may-attack --number min
count place 10 --piece knight --dominate --may-attack --number min
count place 9 --piece king --dominate --number min
count place 9 --torus --piece king --number max
count tile 9 --tiles L3,I4 --number min
count tile 4x1..300 --tiles L4,O4
count tile 2x5000 --tiles domino
count tile 14x500 --tiles domino
count tile 4x2000 --tiles domino --remove a1,a2
count tile 40 --tiles domino --remove e5,f5,t20,t23
count tile 12 --cylinder --tiles domino
count place 3x3000 --piece king --number any --remove b2
count place 30 --piece knight --number 4
count place 16 --piece knight --number 7
count place 12 --piece king --number 9
count place 6x60 --piece king --number 8
count place 14 --number 5
count place 12 --number 7
count place 40 --piece rook --number 5
count tile 20 --tiles L3 --gaps --number 3
count tour 30 --piece king --length 6
count tour 12 --piece king --length 10
count tour 12 --length 8 --open
count tour 6x30 --piece wazir --length 20
solve place 8
solve place 60
solve place 12 --torus
solve place 9 --piece king --number max
solve tile 6x10 --tiles pentominoes
solve tile 10 --tiles Y5
solve tile 10 --tiles T4
solve tour 8
solve tour 30
solve quarter 12 --apart a1,e2,f9 --together c3,h4
""".strip().splitlines()


def lines(run: Timing) -> str:
    return run.answer and run.answer + "\n"


def rows() -> Iterator[list[object]]:
    for job in JOBS:
        # An engine that is slower than the default needs no exact time.
        limit = f"--timeout {1.2 * measure(boardsat(job)).wall + 0.05:.2f}"
        named = [boardsat(f"{job} --engine {engine} {limit}") for engine in ENGINES]
        auto, *runs = best([boardsat(job), *named], may_refuse=True)
        if job.startswith("count") and any(not lines(auto).startswith(lines(run)) for run in runs):
            sys.exit(f"{job}: the engines disagree")
        # An engine that is stopped within a range has printed some of it.
        runs = [
            replace(run, answer="") if lines(run).count("\n") < lines(auto).count("\n") else run
            for run in runs
        ]
        quickest = min([run.cpu for run in runs if run.answer] + [auto.cpu])
        is_within = bool(auto.answer) and auto.cpu <= max(2 * quickest, quickest + 0.05)
        times = [f"{run.cpu:.3f}" if run.answer else "-" for run in [auto, *runs]]
        yield [f"`{job}`", *times, f"{auto.cpu / quickest:.2f}" + ("" if is_within else " (missed)")]


def section() -> str:
    return (
        f"## The choice of engine\n\nOn each of {len(JOBS)} jobs, `auto` is to be within 2 times or 50 ms "
        "of the best engine. The best of\n"
        "three runs. A dash is an engine that was stopped soon after the default's time, or does not take\n"
        "the job.\n\n"
    ) + table(["Command", "auto", *ENGINES, "auto over best"], rows())


if __name__ == "__main__":
    section()
