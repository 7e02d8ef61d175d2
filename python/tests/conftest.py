import os
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]


@pytest.fixture
def project():
    return PROJECT


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the command, which `cargo test` builds, and gives its output."""
    program = os.environ.get("BOARDSAT", PROJECT / "target/debug/boardsat")
    return lambda words: subprocess.check_output([program, *words.split(), "--quiet"], text=True)
