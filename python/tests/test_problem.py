import copy
import itertools
import random
import re

import pytest
from pysat.solvers import Solver

import boardsat
from boardsat import Problem


def free(number):
    problem = Problem()
    for x in range(number):
        problem.choice([(x, 0)])
    return problem


def test_it_has_every_method_of_the_rust_one(project):
    sources = ["question/problems.rs", "problem/definition.rs", "problem/stating.rs", "problem/linking.rs"]
    sources += ["problem/conditions.rs", "problem/values.rs"]
    code = "".join((project / "src" / name).read_text() for name in sources)
    code = "".join(re.findall(r"\nimpl Problem \{.*?\n\}", code, re.DOTALL))
    methods = set(re.findall(r"\n    pub fn (\w+)", code)) - {"new"}
    assert len(methods) > 25 and methods <= set(dir(Problem))


@pytest.mark.parametrize("seed", range(40))
def test_random_problems_have_the_solutions_of_their_definitions(seed):
    rng, problem, rules = random.Random(seed), free(7), []
    for _ in range(3):
        some, others = rng.sample(range(7), 3), rng.sample(range(7), 2)
        weights, least = {choice: rng.randrange(1, 4) for choice in some}, rng.randrange(-1, 4)
        span = rng.choice([least, range(least, 5), (least, None), (None, least)])
        within = (
            range(span[0] or 0, 99 if span[1] is None else span[1] + 1) if isinstance(span, tuple) else span
        )
        within = [within] if isinstance(within, int) else within
        name, arguments, rule = rng.choice(
            [
                ("any_of", (some, others), lambda made, s=some, o=others: made & {*s} or {*o} - made),
                ("at_most_one", (iter(some),), lambda made, s=some: len(made & {*s}) <= 1),
                ("exactly_one", ({*some},), lambda made, s=some: len(made & {*s}) == 1),
                ("exactly", (2, some), lambda made, s=some: len(made & {*s}) == 2),
                ("odd", (some,), lambda made, s=some: len(made & {*s}) % 2 == 1),
                ("even", (some,), lambda made, s=some: len(made & {*s}) % 2 == 0),
                (
                    "count_in",
                    ([0, range(2, 4)], some, others[:1], others[1:]),
                    lambda made, s=some, o=others: len(made & {*s}) != 1 or made & {*o} != {o[0]},
                ),
                (
                    "components",
                    ("abcd", zip(some, ["ab", "bc", "ca"], strict=True), range(2, 4), (1, 2)),
                    lambda made, s=some: len(made & {*s}) == 2,
                ),
                ("acyclic", (zip(some, ["ab", "bc", "ca"], strict=True),), lambda made, s=some: {*s} - made),
                (
                    "sum",
                    (span, weights),
                    lambda made, w=weights, r=within: sum(w.get(c, 0) for c in made) in r,
                ),
            ]
        )
        getattr(problem, name)(*arguments)
        rules.append(rule)
    everything = map(list, itertools.product([False, True], repeat=7))
    wanted = [own for own in everything if all(rule({c for c in range(7) if own[c]}) for rule in rules)]
    assert sorted(problem.solutions()) == wanted
    assert problem.count() == problem.count(engine="sat") == len(wanted)
    assert problem.heat() == [sum(own[choice] for own in wanted) for choice in problem.choices()]
    assert problem.solve() in (wanted or [None])
    assert [own in wanted for own in problem.sample(3, seed=seed)] == ([True] * 3 if wanted else [])


def test_vertices_may_be_anything_hashable():
    def square():
        problem = free(5)
        return problem, dict(enumerate([("a", (1, 1)), ((1, 1), None), (None, 7), (7, "a"), ("a", None)]))

    problem, edges = square()
    problem.cycle(edges, [(1, 1)])
    assert problem.count() == 2
    problem, edges = square()
    problem.path(edges.items(), ["a", None])
    assert problem.count() == 3
    problem, edges = square()
    problem.spanning([], edges)
    assert problem.count() == 14
    problem = free(3)
    problem.connected(range(3), [(0, 1), (1, 2)])
    assert problem.count() == 6


def test_symmetries_make_classes_and_a_false_one_is_refused():
    necklace = free(6)
    necklace.symmetry({bead: (bead + 1) % 6 for bead in range(6)})
    for bead in necklace.choices():
        necklace.grade(bead, 1)
    assert (necklace.count(), necklace.count_classes()) == (64, 14)
    assert necklace.count_by_grade()[3] == 20
    assert necklace.count_classes_by_grade() == {0: 1, 1: 1, 2: 3, 3: 4, 4: 3, 5: 1, 6: 1}
    assert len(necklace.cnf(break_symmetry=True).clauses) > len(necklace.cnf().clauses)
    necklace.at_most_one([0, 1])
    with pytest.raises(boardsat.InputError, match="symmetry 1 is not one"):
        necklace.count()


def test_an_export_goes_to_pysat_and_comes_back():
    problem = Problem()
    heads, tails = problem.named("heads"), problem.choice()
    problem.exactly_one([heads, tails])
    formula = problem.cnf(encoding={"amo": "ladder"})
    assert [choice.name for choice in formula.choices] == ["heads", problem.name(tails)]
    assert problem.export_map()[0]["name"] == "heads" and problem.export("opb").startswith("* #variable= 2")
    with Solver(bootstrap_with=formula.clauses) as solver:
        solver.solve(assumptions=[tails + 1])
        assert formula.decode(solver.get_model()) == problem.decode(solver.get_model()) == [False, True]
    with pytest.raises(boardsat.SolverError, match="heads"):
        problem.decode([1, 2])


def test_what_was_asked_or_copied_keeps_the_problem_as_it_stood():
    problem = free(100)
    twin, found = copy.copy(problem), problem.solutions()
    problem.any_of([])
    assert (problem.count(), twin.count(), len(next(found))) == (0, 2**100, 100)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda problem: problem.at_most_one([0, -1]), "a choice cannot be -1"),
        (lambda problem: problem.at_most_one([0, 9]), "9"),
        (lambda problem: problem.exactly_one(0), "the choices cannot be 0"),
        (lambda problem: problem.choice((0, 0)), "a place"),
        (lambda problem: problem.sum(range(0, 9, 2), {}), "steps of 1"),
        (lambda problem: problem.cycle([(0, [[1], [2]])]), "hashable"),
        (lambda problem: problem.count(torus=True), "does not take the option torus"),
        (lambda problem: problem.count(engine="search", solver="varisat"), "belongs to the sat engine"),
    ],
)
def test_a_mistake_is_an_input_error(mistake, cause):
    problem = free(2)
    with pytest.raises(boardsat.InputError, match=cause):
        mistake(problem)
        problem.count()


def test_choices_among_values_colour_a_ring():
    ring = Problem()
    beads = [ring.choice_among(4, [(x, 0)]) for x in range(7)]
    for x, colour in itertools.product(range(7), range(4)):
        ring.at_most_one([beads[x - 1][colour], beads[x][colour]])
    assert ring.count() == 3**7 - 3
