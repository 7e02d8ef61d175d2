"""Exact counts, solutions, pictures and CNF for chessboard puzzles.

    >>> import boardsat
    >>> boardsat.count("quarter", 12, distinct=True)
    7083827

Each function takes a puzzle ("quarter", "halve", "place", "tile" or "tour") and a board, or a model
file, and then the command's options as keywords. `help(boardsat.Options)` lists those. To state a
puzzle of your own, build a `Problem`.
"""

from . import _core
from ._answers import Heat, Recurrence, Sheet, Solution, Verdict
from ._errors import (
    Error,
    InputError,
    MemoryLimitError,
    Note,
    SolverError,
    TimeLimitError,
    UndecidedError,
)
from ._formula import Choice, Formula
from ._options import Options, RunningOptions
from ._pictures import Picture
from ._problem import Problem
from ._verbs import check, cnf, count, explain, export, heat, recurrence, sample, solutions, solve, verify

__version__ = _core.VERSION

__all__ = [
    "Choice",
    "Error",
    "Formula",
    "Heat",
    "InputError",
    "MemoryLimitError",
    "Note",
    "Options",
    "Picture",
    "Problem",
    "Recurrence",
    "RunningOptions",
    "Sheet",
    "Solution",
    "SolverError",
    "TimeLimitError",
    "UndecidedError",
    "Verdict",
    "check",
    "cnf",
    "count",
    "explain",
    "export",
    "heat",
    "recurrence",
    "sample",
    "solutions",
    "solve",
    "verify",
]
