"""Timing encodings against one another."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, SupportsIndex

from . import _words
from ._errors import InputError, SolverError
from ._options import Options, Several, amount, request, uses
from ._words import Board, Text

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Timing:
    """The runs of one encoding on one board."""

    board: str
    encoding: str
    variables: int
    clauses: int
    encode_seconds: float
    seconds: list[float]
    """The time to solve for each seed, which is infinite for a run that passed its limit."""
    answer: int | str | None
    """The count, "found" or "none". None if no run ended in time."""
    conflicts: list[int]
    """Of the runs that ended in time, if the solver tells them."""

    @property
    def median(self) -> float:
        """Of the seconds."""
        return statistics.median(self.seconds)


@dataclass
class Terms:
    """As `race.rs` reads it."""

    counts: bool
    seeds: list[int]
    limit: str


def compare(
    puzzle: Text,
    board: Board | None = None,
    *,
    encodings: Iterable[Several | Mapping[str, str]],
    task: str = "solve",
    repeat: SupportsIndex = 3,
    **options: Unpack[Options],
) -> list[Timing]:
    """Times each of the encodings, registered ones too, on each board. `task` is "solve" or "count".

    Each run is on one thread, has the next seed from `seed` or 1, and gets `timeout` or 60 s. Answers that
    differ raise `SolverError`.

        >>> timings = compare("place", 6, encodings=["amo=ladder", "amo=pairwise"], task="count")
        >>> [(own.encoding, own.variables, own.answer) for own in timings][1]
        ('amo=pairwise', 36, 4)
    """
    if task not in ("solve", "count"):
        _words.refuse("task", task, "solve or count")
    given = {name: value for name, value in options.items() if value is not None}
    first = _words.whole("seed", given.pop("seed", 1), 0, 2**63)
    seeds = [first + run for run in range(_words.whole("repeat", repeat, 1, 10_000))]
    terms = Terms(task == "count", seeds, amount("timeout", given.pop("timeout", 60)))
    shared = uses("encoding", given.pop("encoding", []))

    by_encoding = []
    for encoding in _words.listed("encodings", encodings):
        pairs = uses("encoding", encoding)
        asked = request(puzzle, board, {"threads": 1, **given, "encoding": shared + pairs or None})
        by_encoding.append([timing(",".join(pairs) or "default", *own) for own in asked.race(terms)])
    if not by_encoding:
        raise InputError("encodings is empty")
    return [own for of_board in zip(*by_encoding, strict=True) for own in agreeing(of_board)]


def timing(
    encoding: str,
    board: str,
    variables: int,
    clauses: int,
    encode_seconds: float,
    runs: list[tuple[str, float, int | None] | None],
) -> Timing:
    answers = {int(run[0]) if run[0].isdigit() else run[0] for run in runs if run}
    if len(answers) > 1:
        raise SolverError(f"on {board}, the runs of {encoding} answer {sorted(answers, key=str)}")
    seconds = [run[1] if run else math.inf for run in runs]
    conflicts = [run[2] for run in runs if run and run[2] is not None]
    return Timing(
        board, encoding, variables, clauses, encode_seconds, seconds, next(iter(answers), None), conflicts
    )


def agreeing(timings: tuple[Timing, ...]) -> tuple[Timing, ...]:
    answered = [own for own in timings if own.answer is not None]
    for own in answered:
        if own.answer != answered[0].answer:
            raise SolverError(
                f"on {own.board}, {answered[0].encoding} answers {answered[0].answer}, "
                f"but {own.encoding} answers {own.answer}"
            )
    return timings
