"""Encodings that are written in Python."""

import math
from itertools import combinations

import pytest
from pysat.card import CardEnc, EncType

import boardsat


@boardsat.register("amo", keeps_count=True)
def pairs(literals, formula):
    for a, b in combinations(literals, 2):
        formula.clause([-a, -b])


@boardsat.register("cardinality", "pysat")
def by_pysat(terms, total, formula):
    units = []
    for literal, weight in terms:
        units += [formula.or_([literal]) for _ in range(weight)]
    formula.extend(CardEnc.equals(units, total, top_id=formula.variables, encoding=EncType.totalizer).clauses)


@boardsat.register("connectivity", keeps_count=True)
def rounds(network, formula):
    reached = list(network.root)
    for _ in network.root[1:]:
        ways = [[own] for own in reached]
        for (u, v), on in network.links:
            ways[u].append(formula.and_([on, reached[v]]))
            ways[v].append(formula.and_([on, reached[u]]))
        reached = [formula.or_(own) for own in ways]
    for present, is_reached in zip(network.present, reached, strict=True):
        formula.clause([-present, is_reached])


@pytest.mark.filterwarnings("ignore:the formula admits no")
@pytest.mark.parametrize(
    ("key", "name", "puzzle", "board", "options"),
    [
        ("amo", "pairs", "place", 7, {}),
        ("cardinality", "pysat", "place", 4, {"piece": "king", "number": 3}),
        ("cardinality", "pysat", "tile", 4, {"tiles": "domino:4,L3:any,monomino:2", "symmetry": "rot180"}),
        ("connectivity", "rounds", "quarter", 6, {}),
        ("connectivity", "rounds", "tour", (3, 4), {"piece": "wazir", "length": 8}),
    ],
)
def test_each_kind_passes_its_check_and_counts_right(key, name, puzzle, board, options):
    assert boardsat.check_encoding(key, name)
    expected = boardsat.count(puzzle, board, **options)
    assert expected and boardsat.count(puzzle, board, encoding={key: name}, threads=2, **options) == expected
    assert len(list(boardsat.solutions(puzzle, board, encoding={key: name}, **options))) == expected
    formula = boardsat.cnf(puzzle, board, encoding={key: name}, **options)
    assert f"encoding {key}={name}" in formula.dimacs() and boardsat.check(
        puzzle, board, cnf=formula, **options
    )


def test_a_problem_takes_them_too():
    problem = boardsat.Problem()
    problem.at_most_one([problem.choice() for _ in range(5)])
    assert problem.count(encoding={"amo": "pairs"}) == 6


def test_a_wrong_one_is_convicted_and_can_be_registered_again():
    def neighbours(literals, formula):
        for a, b in zip(literals, literals[1:], strict=False):
            formula.clause([-a, -b])

    boardsat.register("amo", "mine")(neighbours)
    verdict = boardsat.check_encoding("amo", "mine")
    assert not verdict and "wrongly accepts" in verdict.message
    boardsat.register("amo", "mine")(pairs)
    assert "keeps_count=True" in boardsat.check_encoding("amo", "mine").message
    boardsat.register("amo", "mine", keeps_count=True)(pairs)
    assert boardsat.check_encoding("amo", "mine")


def test_what_a_function_raises_reaches_the_caller():
    def count_with(function):
        boardsat.register("amo", "faulty")(function)
        return boardsat.count("place", 5, encoding={"amo": "faulty"})

    with pytest.raises(ZeroDivisionError):
        count_with(lambda literals, formula: 1 / 0)
    with pytest.raises(boardsat.InputError, match="a literal"):
        count_with(lambda literals, formula: formula.clause([formula.variables + 1]))
    with pytest.raises(boardsat.InputError, match="return nothing"):
        count_with(lambda literals, formula: [[-literals[0]]])


@pytest.mark.parametrize(
    ("key", "name", "cause"),
    [("amo", "ladder", "exists already"), ("view", "x", "amo"), ("amo", "a+b", "a word")],
)
def test_a_bad_key_or_name_is_refused(key, name, cause):
    with pytest.raises(boardsat.InputError, match=cause):
        boardsat.register(key, name)(pairs)


def test_compare_times_each_encoding_on_each_board():
    encodings = [{"connectivity": "rounds"}, "connectivity=flow"]
    timings = boardsat.compare("quarter", range(4, 7, 2), encodings=encodings, task="count", repeat=2)
    assert [(own.board, own.encoding, own.answer) for own in timings] == [
        (board, encoding, boardsat.count("quarter", board))
        for board in ["4x4", "6x6"]
        for encoding in ["connectivity=rounds", "connectivity=flow"]
    ]
    assert all(len(own.seconds) == 2 and own.median < math.inf and own.clauses for own in timings)


def test_compare_tells_a_time_out_and_a_disagreement():
    (timing,) = boardsat.compare("place", 30, encodings=["amo=pairs"], task="count", repeat=1, timeout=0.2)
    assert (timing.answer, timing.seconds) == (None, [math.inf])

    @boardsat.register("amo")
    def never_first(literals, formula):
        pairs(literals, formula)
        formula.clause([-literals[0]])

    with pytest.raises(boardsat.SolverError, match="answers"):
        boardsat.compare("place", 6, encodings=["amo=pairs", "amo=never_first"], task="count")
