"""Journals, shards, estimates and certificates, of built-in puzzles and of a Problem."""

import itertools
import subprocess

import pytest

import boardsat


def latin_squares(n):
    problem = boardsat.Problem()
    at = {(r, c, s): problem.choice([(c, r)]) for r, c, s in itertools.product(range(n), repeat=3)}
    for a, b in itertools.product(range(n), repeat=2):
        problem.exactly_one(at[a, b, i] for i in range(n))
        problem.exactly_one(at[a, i, b] for i in range(n))
        problem.exactly_one(at[i, a, b] for i in range(n))
    return problem


def necklace():
    """Seven beads, of which no two black ones are neighbours."""
    problem = boardsat.Problem()
    black = [problem.choice([(x, 0)]) for x in range(7)]
    for bead in black:
        problem.at_most_one([bead, black[bead - 1]])
        problem.grade(bead, 1)
    problem.symmetry({bead: black[bead - 1] for bead in black})
    return problem


def test_a_journal_is_shared_with_the_command(tmp_path, command):
    journal = tmp_path / "queens"
    assert boardsat.count("place", range(4, 7), journal=journal) == {4: 2, 5: 10, 6: 4}
    written = journal.read_text()
    assert command("count queens --journal queens") == "4 2\n5 10\n6 4\n" and journal.read_text() == written
    with pytest.raises(boardsat.InputError, match="another count"):
        boardsat.count("place", 7, journal=journal)


def test_the_journal_of_a_problem_is_its_own(tmp_path):
    journal = tmp_path / "squares"
    assert latin_squares(4).count(journal=journal) == 576
    written = journal.read_text()
    assert latin_squares(4).count(journal=journal) == 576
    assert "576" in written and journal.read_text() == written
    with pytest.raises(boardsat.InputError, match="another count"):
        latin_squares(3).count(journal=journal)
    with pytest.raises(boardsat.InputError, match="only that program can state"):
        boardsat.count(journal)


def test_shards_merge(tmp_path):
    queens, squares = ([tmp_path / f"{name}{i}" for i in (1, 2)] for name in "qs")
    for index in (1, 2):
        assert boardsat.count_shard("place", 8, distinct=True, shard=(index, 2), journal=queens[index - 1])
        assert necklace().count_shard(f"{index}/2", squares[index - 1], by_grade=True)
    assert boardsat.merge(queens) == 12
    assert boardsat.merge(squares) == {0: 1, 1: 7, 2: 14, 3: 7}
    with pytest.raises(boardsat.InputError, match="run these again: 2"):
        boardsat.merge(queens[:1])


def test_an_estimate_names_its_engine():
    assert boardsat.estimate("quarter", 16).engine == "frontier"
    estimate = latin_squares(4).estimate(engine="search")
    assert (estimate.engine, estimate.most) == ("search", None) and estimate.likely.bytes > 0


def test_a_problem_has_its_best_grade_and_its_classes():
    problem = necklace()
    assert problem.count_by_grade(grade="max") == {3: 7}
    assert problem.count_classes_by_grade(grade="min") == {0: 1}
    assert sum(problem.solve(grade="max")) == 3
    classes = list(problem.solutions(distinct=True))
    assert sorted(map(sum, classes)) == [0, 1, 2, 2, 3]
    assert {*map(tuple, problem.sample(100, distinct=True, seed=1))} == {*map(tuple, classes)}
    with pytest.raises(boardsat.InputError, match="needs grades"):
        latin_squares(2).count(grade="max")


def test_a_formula_is_checked_against_a_problem():
    problem = necklace()
    clauses = [[-bead, -(bead % 7 + 1)] for bead in range(1, 8)]
    assert problem.check(clauses)
    assert "admits a non-solution" in problem.check(clauses[1:]).message


def test_certificates_pass_rate_and_replace_nothing(tmp_path):
    assert boardsat.count("place", 5, torus=True, number="max", certificate=tmp_path / "a") == 10
    certified = boardsat.check_certificate(tmp_path / "a")
    assert (bool(certified), certified.count, certified.best) == (True, 10, 5)
    with pytest.raises(boardsat.InputError, match="not empty"):
        boardsat.solve("place", 4, certificate=tmp_path / "a")

    assert sum(necklace().solve(grade="max", certificate=tmp_path / "b")) == 3
    assert necklace().check_certificate(tmp_path / "b", grade="max").best == 3
    assert not necklace().check_certificate(tmp_path / "b", grade="min")
    (tmp_path / "b/solutions.jsonl").write_text("[0,1,3]\n")
    assert "has no solution" in necklace().check_certificate(tmp_path / "b", grade="max").message


def test_a_crash_in_a_library_is_only_an_error(tmp_path):
    calls = "".join(f"void ipasir_{name}(){{}}" for name in ["init", "release", "add", "assume", "val"])
    source = 'char *ipasir_signature(){return "x";} void ipasir_solve(){__builtin_trap();}' + calls
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-xc", "-o", tmp_path / "x.so", "-"], input=source.encode(), check=True
    )
    with pytest.raises(boardsat.SolverError, match="it crashed"):
        boardsat.solve("place", 4, solver=tmp_path / "x.so")


def test_messages_name_keywords_but_leave_the_users_text():
    with pytest.raises(boardsat.InputError, match=r"^distinct takes every symmetry and up_to only some"):
        boardsat.count("place", 4, distinct=True, up_to="rot90")
    with pytest.raises(boardsat.InputError, match="'x --up-to'"):
        boardsat.count("place", 4, engine="x --up-to")
