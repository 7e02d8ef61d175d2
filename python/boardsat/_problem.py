"""Puzzles of your own."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _core, _formula, _words
from ._answers import Certified, Estimate, Verdict
from ._formula import Formula, Model
from ._options import CountingOptions, ProblemOptions, Shard, method, seeded, shard_of, storing, word
from ._words import Clauses, Text, listed, pair, whole

if TYPE_CHECKING:
    from typing_extensions import Unpack

Choices = Iterable[SupportsIndex]
Pairs = Iterable[tuple[SupportsIndex, SupportsIndex]]
Edges = Iterable[tuple[SupportsIndex, Iterable[Hashable]]]
Span = range | SupportsIndex | tuple[SupportsIndex | None, SupportsIndex | None]
Values = list[bool]
Counts = list[int]
Samples = list[Values]
Labels = list[dict[str, Any]]

MOST = 2**32 - 1


class Problem:
    """Boolean choices under constraints. Each assignment that meets them all is one solution.

    Choices are numbered from 0, and a solution is a list that says whether each is made. A mistake in the
    statement, such as a constraint on a choice that was never created, is an `InputError` from whatever is
    asked next. Two of five cells in a row, not side by side:

        >>> problem = Problem()
        >>> cells = [problem.choice([(x, 0)]) for x in range(5)]
        >>> for neighbours in zip(cells, cells[1:]):
        ...     problem.at_most_one(neighbours)
        >>> problem.exactly(2, cells)
        >>> problem.count()
        6
    """

    def __init__(self) -> None:
        self._problem = _core.Problem()

    def choice(self, places: Pairs = ()) -> int:
        """Adds a choice that concerns these (x, y) places. The frontier engine picks its sweep from them."""
        return self._problem.choice(points(places))

    def named(self, name: str, places: Pairs = ()) -> int:
        """Adds a choice with a name, which messages and formulas use."""
        return self._problem.named(_words.word("a name", name), points(places))

    def choice_among(self, values: SupportsIndex, places: Pairs = ()) -> Counts:
        """Adds a choice among so many values: a Boolean choice for each, of which exactly one is made.

        Where the constraints treat the values alike, counting and solving notice that and save work.
        """
        return self._problem.choice_among(whole("the number of values", values), points(places))

    def name(self, choice: SupportsIndex) -> str:
        """The name of a choice. One that was given none goes by its number."""
        return self._problem.name(whole("a choice", choice))

    def choices(self) -> range:
        """All the choices so far."""
        return range(self._problem.choices())

    def grade(self, choice: SupportsIndex, grade: SupportsIndex) -> None:
        """Sets what a choice adds to the grade of each solution that makes it. The default is 0."""
        self._problem.grade(whole("a choice", choice), whole("a grade", grade))

    def symmetry(self, images: Pairs | Mapping[Any, Any]) -> None:
        """Claims a symmetry, as a dict or pairs of a choice and its image. The others stay in place.

        The symmetries generate the group for `count_classes`, and save work in every count. Each is checked
        first: it must keep the grades, and carry every constraint onto a constraint.
        """
        self._problem.symmetry(pairs("a choice and its image", images))

    def any_of(self, chosen: Choices, unchosen: Choices = ()) -> None:
        """Requires that one of `chosen` is made, or one of `unchosen` is not."""
        self._problem.any_of(numbers(chosen), numbers(unchosen))

    def at_most_one(self, choices: Choices) -> None:
        """Allows at most one of these choices. One that is listed twice counts twice."""
        self._problem.at_most_one(numbers(choices))

    def exactly_one(self, choices: Choices) -> None:
        """Requires exactly one of these choices. One that is listed twice counts twice."""
        self._problem.exactly_one(numbers(choices))

    def exactly(self, number: SupportsIndex, choices: Choices) -> None:
        """Requires so many of these choices. One that is listed twice counts twice."""
        self._problem.exactly(whole("the number", number), numbers(choices))

    def sum(self, span: Span, terms: Pairs | Mapping[Any, Any]) -> None:
        """Requires that the weights of the choices made add up to a number in the span.

        That is a number, a range, or (least, most) with both ends included and None for no bound. The terms
        are a dict or pairs of a choice and its weight.
        """
        self._problem.sum(*bounds(span), pairs("a choice and its weight", terms))

    def count_in(
        self, counts: Iterable[Span], choices: Choices, if_chosen: Choices = (), if_unchosen: Choices = ()
    ) -> None:
        """Requires that the number of `choices` made is one of `counts`, under a condition.

        It applies where all of `if_chosen` are made, and none of `if_unchosen`. Each count is a span, as
        for `sum`.
        """
        spans = [bounds(span) for span in listed("the counts", counts)]
        self._problem.count_in(spans, numbers(choices), numbers(if_chosen), numbers(if_unchosen))

    def odd(self, choices: Choices) -> None:
        """Requires an odd number of these choices. Two mentions of one cancel."""
        self._problem.odd(numbers(choices))

    def even(self, choices: Choices) -> None:
        """Requires an even number of these choices. Two mentions of one cancel."""
        self._problem.even(numbers(choices))

    def connected(self, members: Choices, neighbours: Pairs) -> None:
        """Requires that the members that are chosen, one or more, are connected through these pairs."""
        self._problem.connected(numbers(members), pairs("two neighbours", neighbours))

    def spanning(self, vertices: Iterable[Hashable], links: Edges, cuts: Edges = ()) -> None:
        """Requires that the vertices, and all others that an edge names, are connected.

        An edge is a choice and its two ends, which may be anything hashable. One of `links` is there if its
        choice is made, and one of `cuts` unless it is.
        """
        graph = Graph()
        self._problem.spanning(graph.vertices(vertices), graph.edges(links), graph.edges(cuts))

    def acyclic(self, edges: Edges) -> None:
        """Requires that the chosen edges hold no cycle. Two with the same ends make one."""
        self._problem.acyclic(Graph().edges(edges))

    def components(
        self, vertices: Iterable[Hashable], cuts: Edges, number: Span = (0, None), sizes: Span = (0, None)
    ) -> None:
        """Requires that the chosen `cuts` are just the edges between connected parts of the graph.

        Their `number`, and the vertices of each, are spans as for `sum`.
        """
        graph = Graph()
        self._problem.components(graph.vertices(vertices), graph.edges(cuts), bounds(number), bounds(sizes))

    def cycle(self, edges: Edges, through: Iterable[Hashable] = ()) -> None:
        """Requires that the chosen edges form one cycle, which visits at least the vertices of `through`."""
        graph = Graph()
        self._problem.cycle(graph.edges(edges), graph.vertices(through))

    def path(self, edges: Edges, ends: Iterable[Hashable], through: Iterable[Hashable] = ()) -> None:
        """Requires that the chosen edges form one path between two ends, which visits those of `through`."""
        graph = Graph()
        self._problem.path(graph.edges(edges), graph.ends(ends), graph.vertices(through))

    def count(self, **options: Unpack[CountingOptions]) -> int:
        """The exact number of solutions."""
        return sum(self._rows(options).values())

    def count_classes(self, **options: Unpack[CountingOptions]) -> int:
        """The number of classes of solutions under the group that the symmetries generate."""
        return sum(self._rows(options, distinct=True).values())

    def count_by_grade(self, **options: Unpack[CountingOptions]) -> dict[int, int]:
        """The number of solutions of each grade that occurs. With `grade`, that shows which is the best."""
        return self._rows(options, by_grade=True)

    def count_classes_by_grade(self, **options: Unpack[CountingOptions]) -> dict[int, int]:
        """The number of classes of each grade that occurs."""
        return self._rows(options, distinct=True, by_grade=True)

    def _rows(self, options: Mapping[str, Any], **own: bool) -> dict[Any, int]:
        rest = dict(options)
        stores = storing(rest.pop("journal", None), rest.pop("certificate", None))
        cross_check = rest.pop("cross_check", None)
        return dict(self._problem.copy().count(method(rest, cross_check=cross_check, **own), *stores))

    def count_shard(
        self, shard: Shard, journal: Text, *, by_grade: bool = False, **options: Unpack[ProblemOptions]
    ) -> bool:
        """Does one part of a count for `boardsat.merge`, as `boardsat.count_shard` does."""
        how = method(options, by_grade=by_grade)
        return self._problem.copy().count_shard(how, shard_of(shard), _words.word("journal", journal))

    def estimate(self, **options: Unpack[ProblemOptions]) -> Estimate:
        """The time, memory and disk that `count` would take."""
        return Estimate._of(*self._problem.copy().estimate(method(options)))

    def solve(self, *, certificate: Text | None = None, **options: Unpack[ProblemOptions]) -> Values | None:
        """One solution, or None if there is none. `certificate` is a new folder for a proof of that."""
        return self._problem.copy().solve(method(options), word("certificate", certificate))

    def solutions(self, **options: Unpack[ProblemOptions]) -> Iterator[Values]:
        """Every solution of the problem as it now stands, as they are asked for."""
        found = self._problem.solutions(method(options))
        return (values for batch in iter(found.take, []) for values in batch)

    list = solutions

    def sample(self, limit: SupportsIndex = 1, **options: Unpack[ProblemOptions]) -> Samples:
        """So many solutions, each exactly uniform and independent of the others. `seed` fixes them."""
        return self._problem.copy().sample(method(seeded(options)), whole("limit", limit))

    def heat(self, **options: Unpack[ProblemOptions]) -> Counts:
        """For each choice, the number of solutions that make it."""
        return self._problem.copy().heat(method(options))

    def cnf(
        self, *, break_symmetry: bool | None = None, **options: Unpack[ProblemOptions]
    ) -> Formula[Values]:
        """The problem as it now stands, as a formula in which choice i is variable i + 1.

        It has every solution, or with `break_symmetry` at least one of each class.
        """
        problem = self._problem.copy()
        return Formula(
            *problem.export(method(options, break_symmetry=break_symmetry), "dimacs", True), problem.decode
        )

    def export(
        self, format: str = "dimacs", *, break_symmetry: bool | None = None, **options: Unpack[ProblemOptions]
    ) -> str:
        """A file for another program: "dimacs", "icnf", "opb", "dlx", or "wcnf" for the highest grade."""
        return self._export(format, False, break_symmetry, options)[0].decode()

    def export_map(
        self, format: str = "dimacs", *, break_symmetry: bool | None = None, **options: Unpack[ProblemOptions]
    ) -> Labels:
        """What the variables of that export mean: a dict for each choice, and each run of auxiliaries."""
        return _formula.json_lines(self._export(format, True, break_symmetry, options)[1])

    def _export(
        self, format: str, wants_map: bool, break_symmetry: bool | None, options: Mapping[str, Any]
    ) -> tuple[bytes, bytes]:
        format = _words.word("format", format)
        if format.lower() == "wcnf" and options.get("grade") is None:
            options = {**options, "grade": "max"}
        return self._problem.copy().export(method(options, break_symmetry=break_symmetry), format, wants_map)

    def check(
        self,
        cnf: Text | Clauses | Formula[Any],
        *,
        break_symmetry: bool | None = None,
        **options: Unpack[ProblemOptions],
    ) -> Verdict:
        """Whether the models of your own clauses, on their first variables, are the solutions."""
        how = method(options, break_symmetry=break_symmetry)
        return Verdict(*self._problem.copy().check(how, _words.formula(cnf)), [], None)

    def check_certificate(
        self, folder: Text, checker: Text = "rate", **options: Unpack[ProblemOptions]
    ) -> Certified:
        """Checks what `count` or `solve` wrote for this problem and these options, with a DRAT checker."""
        paths = _words.word("the folder", folder), _words.word("checker", checker)
        return Certified(*self._problem.copy().check_certificate(method(options), *paths))

    def decode(self, model: Model) -> Values | None:
        """The solution of a model of an export, once it is checked. See `Formula.decode`."""
        return (
            None
            if model is None
            else self._problem.copy().decode(_formula.answer(model, len(self.choices())))
        )

    def __copy__(self) -> Problem:
        twin = Problem()
        twin._problem = self._problem.copy()
        return twin

    def __deepcopy__(self, memo: object) -> Problem:
        return self.__copy__()

    def __repr__(self) -> str:
        return f"<Problem: {len(self.choices())} choices>"


class Graph:
    """Numbers the vertices of one constraint as they come."""

    def __init__(self) -> None:
        self.numbers: dict[Hashable, int] = {}

    def vertices(self, vertices: Iterable[Hashable]) -> list[int]:
        try:
            return [self.numbers.setdefault(vertex, len(self.numbers)) for vertex in vertices]
        except TypeError:
            _words.refuse("the vertices", vertices, "a list of what is hashable, such as tuples")

    def ends(self, ends: Iterable[Hashable]) -> list[int]:
        return self.vertices(pair("the ends", tuple(ends) if isinstance(ends, str) else ends))

    def edges(self, edges: Edges) -> list[tuple[int, list[int]]]:
        both = [pair("an edge", edge) for edge in items("the edges", edges)]
        return [(whole("a choice", choice), self.ends(ends)) for choice, ends in both]


def items(what: str, entries: Any) -> list[Any]:
    return listed(what, entries.items() if isinstance(entries, Mapping) else entries)


def numbers(choices: Choices) -> list[int]:
    return [whole("a choice", choice) for choice in listed("the choices", choices)]


def pairs(what: str, entries: Any, least: int = 0, most: int = MOST) -> list[tuple[int, int]]:
    both = [pair(what, entry) for entry in items(f"each of {what}", entries)]
    return [(whole(what, first, least, most), whole(what, second, least, most)) for first, second in both]


def points(places: Pairs) -> list[tuple[int, int]]:
    return pairs("a place (x, y)", places, -(2**31), 2**31 - 1)


def bounds(span: Span) -> tuple[int, int]:
    """An empty span has its least above its most."""
    if isinstance(span, range):
        if span.step != 1:
            _words.refuse("the span", span, "a range in steps of 1")
        span = (span.start, span.stop - 1)
    least, most = pair("the span", span) if _words.is_list(span) else (span, span)
    least, most = (
        (0 if least is None else whole("a bound", least, -MOST)),
        (MOST if most is None else whole("a bound", most, -MOST)),
    )
    return (max(least, 0), most) if most >= 0 else (1, 0)
