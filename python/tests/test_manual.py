"""The docstrings, the manual and the notebook against the package."""

import doctest
import inspect
import re

import nbformat
import pytest
from nbclient import NotebookClient

import boardsat
from boardsat import _encodings, _problem, _race, _verbs

RELEASED = "tests/data/release-5f9b010/manual"


@pytest.mark.parametrize("module", [boardsat, _verbs, _problem, _encodings, _race])
def test_the_examples_in_docstrings_hold(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


@pytest.mark.parametrize(
    "page", ["README.md", "docs/python.md", f"{RELEASED}/README.md", f"{RELEASED}/python.md"]
)
def test_the_examples_in_the_manual_hold(project, page):
    text = re.sub(r"^```.*$", "", (project / page).read_text(), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_all_that_is_public_has_a_docstring():
    for name in boardsat.__all__:
        item = getattr(boardsat, name)
        members = [
            own for key, own in vars(item).items() if not key.startswith("_") and inspect.isroutine(own)
        ]
        assert all(own.__doc__ for own in [item, *members]), name


def test_the_notebook_runs_and_shows_what_it_has_stored(project):
    def shown(notebook):
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        printed = "".join(output.text for output in outputs if output.get("name") == "stdout")
        return printed, [output.data["text/plain"] for output in outputs if "data" in output]

    notebook = nbformat.read(project / "examples/dominoes.ipynb", as_version=4)
    stored = shown(notebook)
    assert shown(NotebookClient(notebook, timeout=600).execute()) == stored
    assert str(notebook).count("image/svg+xml") >= 3
