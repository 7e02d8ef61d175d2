"""A puzzle in CNF, and the way back from a solver's model."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, Generic, SupportsIndex, TypeVar, final

from . import _core, _words

Decoded = TypeVar("Decoded")
Model = Iterable[SupportsIndex] | str | None


@final
class Choice(int):
    """The variable of one choice, which also says what that is."""

    kind: str
    """Such as "piece", "laying", "move" or "cut"."""
    cells: list[str]
    """The names of the cells that it concerns."""
    name: str
    """The choice in a phrase."""

    @property
    def var(self) -> int:
        """The variable, as a plain int."""
        return int(self)


class Formula(Generic[Decoded]):
    """What `export` writes as DIMACS. Its first variables are the choices, and any others are auxiliary."""

    def __init__(self, dimacs: bytes, labels: bytes, decode: Callable[[str], Decoded | None]) -> None:
        self._dimacs, self._labels, self._decode = dimacs, labels, decode

    @cached_property
    def clauses(self) -> list[list[int]]:
        """As PySAT takes them. Changing this list changes nothing else."""
        return _core.clauses(self._dimacs)

    @cached_property
    def choices(self) -> list[Choice]:
        """The variables from 1 up that tell one solution from another."""
        return [choice(**label) for label in json_lines(self._labels) if "var" in label]

    @cached_property
    def variables(self) -> int:
        """How many there are. Those above this are free for clauses of your own."""
        return self._size()[0]

    def dimacs(self) -> str:
        """The whole file, which the command's `decode` can also read."""
        return self._dimacs.decode()

    def decode(self, model: Model) -> Decoded | None:
        """The solution of a model: PySAT's list of literals, or all that a solver printed.

        It is checked, and a false one raises `SolverError`. Variables of your own are passed over. No
        model, which is None or the word that there is none, gives None.
        """
        return None if model is None else self._decode(answer(model, self.variables))

    def _size(self) -> tuple[int, int]:
        _, _, variables, clauses = self._dimacs[: self._dimacs.index(b"\n")].split()
        return int(variables), int(clauses)

    def __repr__(self) -> str:
        return "<Formula: {} variables, {} clauses>".format(*self._size())


def choice(var: int, kind: str, cells: list[str], name: str) -> Choice:
    own = Choice(var)
    own.kind, own.cells, own.name = kind, cells, name
    return own


def json_lines(text: bytes) -> list[dict[str, Any]]:
    return [json.loads(line) for line in text.splitlines()]


def answer(model: Iterable[SupportsIndex] | str, variables: int) -> str:
    """As a solver would print it."""
    if isinstance(model, str):
        return _words.word("the model", model)
    literals = [_words.whole("a literal", own, -(2**31), 2**31) for own in _words.listed("the model", model)]
    return "s SATISFIABLE\nv {} 0\n".format(
        " ".join(str(own) for own in literals if 0 < abs(own) <= variables)
    )
