import json
import subprocess

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import boardsat


def models(formula):
    with Solver(bootstrap_with=formula.clauses) as solver:
        while solver.solve():
            model = solver.get_model()
            yield model
            solver.add_clause([-model[choice - 1] for choice in formula.choices])


@pytest.mark.parametrize(
    ("puzzle", "board", "options"),
    [
        ("place", 8, {}),
        ("place", 8, {"symmetry": "rot180"}),
        ("place", 4, {"piece": "king", "number": "max"}),
        ("quarter", 6, {"distinct": True, "encoding": "view=cells"}),
        ("halve", 4, {}),
        ("tile", (3, 4), {"tiles": "L3,domino"}),
        ("tour", (5, 6), {"encoding": {"connectivity": "order"}}),
    ],
)
def test_the_models_that_pysat_finds_decode_to_the_solutions(puzzle, board, options):
    formula = boardsat.cnf(puzzle, board, **options)
    decoded = [formula.decode(model) for model in models(formula)]
    assert len(decoded) == len(set(decoded)) == boardsat.count(puzzle, board, **options)
    assert all(boardsat.verify(puzzle, board, solution=own, **options) for own in decoded[:5])


def test_a_formula_is_the_export_of_the_command(command):
    formula = boardsat.cnf("place", 8)
    assert formula.dimacs() == boardsat.export("place", 8) == command("export place 8")
    read = CNF(from_string=formula.dimacs())
    assert (read.clauses, read.nv) == (formula.clauses, formula.variables)
    assert boardsat.export("tile", 2, tiles="domino", format="dlx") == command(
        "export tile 2 --tiles domino --format dlx"
    )


def test_a_choice_is_its_variable_and_knows_its_cells():
    formula = boardsat.cnf("place", 8)
    assert formula.choices == list(range(1, 65))
    corner = next(choice for choice in formula.choices if choice.cells == ["a1"])
    assert (corner.var, corner.kind) == (57, "piece")
    with Solver(bootstrap_with=formula.clauses) as solver:
        solver.add_clause([corner, formula.variables + 1])
        assert solver.solve(assumptions=[corner])
        assert formula.decode(solver.get_model()).grid[7][0] == 1


def test_decode_reads_what_a_solver_prints_and_believes_no_false_model():
    formula = boardsat.cnf("place", 6)
    printed = subprocess.run(["cadical"], input=formula.dimacs(), capture_output=True, text=True).stdout
    assert formula.decode(printed) in set(boardsat.solutions("place", 6))
    assert formula.decode(None) is None and formula.decode("s UNSATISFIABLE") is None
    with pytest.raises(boardsat.SolverError, match="the answer is false"):
        formula.decode(range(1, 37))
    with pytest.raises(boardsat.InputError, match="a literal cannot be True"):
        formula.decode([True, False])


def test_an_outside_solver_takes_its_arguments():
    assert boardsat.count("place", 6, solver="cadical -q") == 4
    with pytest.raises(boardsat.SolverError):
        boardsat.solve("place", 6, solver=["cadical", "--no-such-option"])


def test_check_finds_what_clauses_of_ones_own_lose_or_admit():
    clauses = boardsat.cnf("place", 5).clauses
    assert boardsat.check("place", 5, cnf=CNF(from_clauses=clauses))
    assert "loses" in boardsat.check("place", 5, cnf=[*clauses, [-1]]).message
    lax = boardsat.check("place", 5, cnf=[clause for clause in clauses if clause[0] > 0])
    assert not lax and "admits" in lax.message and "<circle" in lax.draw().svg()


def test_vars_name_the_variables_of_a_check_and_of_added_clauses(tmp_path):
    named = [{"var": 7, "kind": "piece", "cells": ["a1"]}, {"var": 3, "kind": "piece", "cells": ["b1"]}]
    (tmp_path / "vars.json").write_text(json.dumps(named))
    for given in [named, tmp_path / "vars.json", json.dumps(named)]:
        assert boardsat.check("place", (1, 2), cnf=[[7, 3], [-7, -3]], vars=given)
        assert boardsat.solve("place", (1, 2), with_=[[-7]], vars=given).grid == [[0, 1]]
    assert "attack" in boardsat.check("place", (1, 2), cnf=[[7, 3]], vars=iter(named)).message
    assert boardsat.check("place", (1, 2), cnf=[[3], [-7]], with_=[[-7]], vars=iter(named))
    with pytest.raises(boardsat.InputError, match="no such choice"):
        boardsat.check("place", 1, cnf=[[7]], vars=named)
