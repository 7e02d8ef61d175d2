import os
import signal
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]

# A shell starts its background jobs deaf to Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)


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
