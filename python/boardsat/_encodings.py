"""Encodings of your own, as functions."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Final, NamedTuple, SupportsIndex, TypeVar, final

from . import _core, _words
from ._answers import Verdict
from ._errors import InputError

Function = TypeVar("Function", bound=Callable[..., object])
Clauses = tuple[int, list[list[int]]]

KEYS = ("amo", "cardinality", "connectivity")
SHAPES_KEPT = 256


@final
class Builder:
    """Where an encoding draws its variables and writes its clauses. A literal is an int, and -x is not x.

    The gates define their outputs in both directions, so they never add models.
    """

    TRUE: Final = 1
    """A literal that always holds."""
    FALSE: Final = -1
    """A literal that never holds."""
    variables: int
    """The highest variable so far, which is PySAT's `top_id`."""

    def __init__(self, variables: int) -> None:
        self.variables = variables
        self._clauses: list[list[int]] = []

    def variable(self) -> int:
        """A new one."""
        self.variables += 1
        return self.variables

    def clause(self, literals: Iterable[SupportsIndex]) -> None:
        """Adds a clause on the variables so far."""
        clause = [_words.whole("a literal", own, -self.variables, self.variables) for own in literals]
        if 0 in clause:
            raise InputError("0 is no literal")
        self._clauses.append(clause)

    def extend(self, clauses: Iterable[Iterable[SupportsIndex]]) -> None:
        """Adds clauses whose new variables follow `variables`, as those of PySAT's encodings do."""
        listed = [[_words.whole("a literal", own, -(2**31), 2**31) for own in clause] for clause in clauses]
        highest = max((abs(own) for clause in listed for own in clause), default=0)
        self.variables = max(self.variables, min(highest, self.variables + sum(map(len, listed))))
        for clause in listed:
            self.clause(clause)

    def or_(self, literals: Iterable[int]) -> int:
        """A literal that holds exactly when one of these does."""
        inputs, output = list(literals), self.variable()
        for own in inputs:
            self.clause([-own, output])
        self.clause([*inputs, -output])
        return output

    def and_(self, literals: Iterable[int]) -> int:
        """A literal that holds exactly when all of these do."""
        return -self.or_([-own for own in literals])

    def xor(self, a: int, b: int) -> int:
        """A literal that holds exactly when the two differ."""
        output = self.variable()
        for clause in [[a, b, -output], [-a, -b, -output], [a, -b, output], [-a, b, output]]:
            self.clause(clause)
        return output


class Link(NamedTuple):
    """An undirected link between two vertices of a `Network`, and the literal that says it is on."""

    ends: tuple[int, int]
    on: int


@dataclass(frozen=True)
class Network:
    """A graph in which every vertex that is present must be joined to the root, by links that are on.

    Other clauses see to it that exactly one vertex is the root, that it is present, and that a link is on
    only between present vertices. The literals may be constants, and may repeat.
    """

    present: tuple[int, ...]
    root: tuple[int, ...]
    links: tuple[Link, ...]
    is_cycle: bool
    """Whether other clauses give each present vertex two links."""


@dataclass
class Registered:
    """As `encoding.rs` reads it."""

    key: str
    name: str
    keeps_count: bool
    encode: Callable[[int], Callable[..., Clauses]]


# By key and name: the function, and whether it keeps the count.
FUNCTIONS: dict[tuple[str, str], tuple[Callable[..., object], bool]] = {}


def register(
    key: str, name: str | None = None, *, keeps_count: bool = False
) -> Callable[[Function], Function]:
    """A decorator that makes a function a value of `encoding`, by default under its own name.

    "amo"           f(literals, formula): at most one of two or more literals holds
    "cardinality"   f(terms, total, formula): the weights of the (literal, weight) that hold add up to total
    "connectivity"  f(network, formula): see `Network`

    `formula` is a `Builder`. `keeps_count` says that the new variables follow from the others. To register a
    name again replaces its function.

        >>> @register("amo", keeps_count=True)
        ... def every_pair(literals, formula):
        ...     for index, a in enumerate(literals):
        ...         for b in literals[:index]:
        ...             formula.clause([-a, -b])
        >>> bool(check_encoding("amo", "every_pair"))
        True
    """
    if key not in KEYS:
        _words.refuse("the key of an encoding", key, "amo, cardinality or connectivity")

    def enter(function: Function) -> Function:
        own = spelt(getattr(function, "__name__", "") if name is None else name)
        if not re.fullmatch(r"[\w-]+", own):
            _words.refuse("the name of an encoding", own, "a word of letters, digits, - and _")
        _core.require_new(registered(key, own, function, keeps_count))
        FUNCTIONS[key, own] = function, bool(keeps_count)
        return function

    return enter


def check_encoding(key: str, name: str) -> Verdict:
    """Tries a registered encoding on small constraints under every assignment, and on some larger graphs.

    It must accept exactly those that meet the constraint, and keep the count exactly if it says so.
    """
    name = spelt(name)
    if (key, name) not in FUNCTIONS:
        raise InputError(f"no encoding {key}={name} is registered")
    fault = _core.check_encoding(registered(key, name, *FUNCTIONS[key, name]))
    return Verdict(fault is None, fault or f"{key}={name} is right in every case tried", [], None)


def spelt(name: str) -> str:
    """As the library keeps it."""
    return _words.word("the name", name).lower().replace("_", "-")


def all_registered() -> list[Registered]:
    return [registered(key, name, *entry) for (key, name), entry in FUNCTIONS.items()]


def registered(key: str, name: str, function: Callable[..., object], keeps_count: bool) -> Registered:
    """For one call of the package, in which the function is asked once about each shape of constraint."""

    @functools.lru_cache(SHAPES_KEPT)
    def clauses(variables: int, *constraint: Any) -> Clauses:
        formula = Builder(variables)
        # To return its clauses would be to lose them.
        if function(*arguments(key, *constraint), formula) is not None:
            raise InputError(f"{key}={name} is to add its clauses to its last argument, and return nothing")
        return formula.variables, formula._clauses

    def encode(variables: int) -> Callable[..., Clauses]:
        return lambda *parts: clauses(
            variables, *(tuple(own) if isinstance(own, list) else own for own in parts)
        )

    return Registered(key, name, bool(keeps_count), encode)


def arguments(key: str, first: tuple[Any, ...], *rest: Any) -> list[Any]:
    if key != "connectivity":
        return [list(first), *rest]
    root, links, is_cycle = rest
    return [Network(first, root, tuple(Link((u, v), on) for u, v, on in links), is_cycle)]
