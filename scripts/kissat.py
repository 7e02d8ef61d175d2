#!/usr/bin/env python3
"""Kissat from PyPI's python-sat as a program, for machines with no kissat of their own.

boardsat solve place 8 --solver scripts/kissat.py
"""

import sys

from pysat.formula import CNF
from pysat.solvers import Solver


def main(path: str) -> int:
    clauses = CNF(from_file=path).clauses
    with Solver(name="kissat404", bootstrap_with=clauses) as solver:
        if not solver.solve():
            print("s UNSATISFIABLE")
            return 20
        print("s SATISFIABLE")
        print("v", *solver.get_model(), 0)
        return 10


if __name__ == "__main__":
    files = [word for word in sys.argv[1:] if not word.startswith("-")]
    if len(files) != 1:
        sys.exit("usage: kissat.py FILE.cnf (PySAT's Kissat writes no proof)")
    sys.exit(main(files[0]))
