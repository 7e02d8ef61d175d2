"""Stopping, waiting and reporting. The counts here would take years, so a test that ends has stopped one."""

import _thread
import io
import itertools
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from tqdm import tqdm

import boardsat


def wait_until(condition):
    """The limit only keeps a failure from hanging the tests."""
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def workers():
    """The threads that we have started. Those that they start have the same name."""
    names = subprocess.check_output(["ps", "-L", "-o", "comm=", "-p", str(os.getpid())], text=True)
    return names.split().count("boardsat")


def pigeons(holes):
    problem = boardsat.Problem()
    nests = [[problem.choice() for _ in range(holes)] for _ in range(holes + 1)]
    for pigeon in nests:
        problem.any_of(pigeon)
    for hole in zip(*nests, strict=True):
        for two in itertools.combinations(hole, 2):
            problem.any_of([], two)
    return problem


@pytest.mark.parametrize(
    "work",
    [
        lambda: boardsat.count("place", 28, engine="search"),
        lambda: boardsat.count("place", 28, engine="sat"),
        lambda: boardsat.sample("place", 28, engine="search"),
        lambda: sum(1 for _ in boardsat.solutions("place", 20)),
        lambda: next(boardsat.solutions("place", 30, torus=True, engine="search")),
        lambda: pigeons(30).solve(plain=True),
    ],
)
def test_ctrl_c_stops_the_work(work):
    # The timer is a Python thread, so it fires only if the GIL is free.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, _thread.interrupt_main).start()
        work()
    wait_until(lambda: workers() == 0)
    assert boardsat.count("place", 6) == 4


def test_ctrl_c_does_not_wait_for_a_solver_that_cannot_be_stopped():
    code = "import boardsat; boardsat.solve('place', 30, torus=True, plain=True, solver='varisat')"
    child = subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE, text=True)
    wait_until(lambda: "boardsat" in subprocess.getoutput(f"ps -L -o comm= -p {child.pid}"))
    time.sleep(0.5)
    child.send_signal(signal.SIGINT)
    assert child.communicate(timeout=120)[1].endswith("KeyboardInterrupt\n")


def test_a_time_limit_ends_an_outside_solver_too():
    Path("slow").write_text('#!/bin/sh\n[ "$1" = --version ] && exit\necho $$ > pid\nexec sleep 1000\n')
    Path("slow").chmod(0o755)
    with pytest.raises(TimeoutError, match="time limit") as raised:
        boardsat.solve("place", 8, solver=Path("slow"), timeout=2)
    assert isinstance(raised.value, boardsat.Error)
    wait_until(lambda: not Path("/proc", Path("pid").read_text().strip()).exists())


def test_a_memory_limit_is_on_top_of_what_python_holds():
    ballast = b"x" * (200 << 20)
    assert boardsat.count("quarter", 12, distinct=True, max_memory="100M") == 7083827
    with pytest.raises(MemoryError, match="memory limit"):
        boardsat.count("place", 16, engine="frontier", max_memory=5 << 20)
    del ballast


def test_a_scratch_folder_takes_what_does_not_fit():
    """It has a process of its own, since memory that other tests have freed would add to its room."""
    count = "count('quarter', 22, distinct=True, max_memory='20M', scratch=Path('parts'), threads=1)"
    script = f"from pathlib import Path; from boardsat import count; print({count})"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "Note: the sweep goes on in parts" in ran.stderr
    assert ran.stdout == "18479976131829456895423324\n"


def test_a_sample_too_large_for_memory_is_stopped():
    with pytest.raises(boardsat.MemoryLimitError):
        boardsat.Problem().sample(10**9, max_memory="20M")


def test_an_iterator_is_lazy_and_ends_its_work_when_dropped():
    endless = boardsat.solutions("tile", 12, tiles="domino")
    assert len(set(itertools.islice(endless, 2000))) == 2000 and workers() == 1
    del endless
    wait_until(lambda: workers() == 0)
    unread = boardsat.solutions("tile", 12, tiles="domino")
    del unread
    wait_until(lambda: workers() == 0)


def test_threads_count_side_by_side():
    both = threading.Barrier(2, timeout=120)

    def meet(fraction, detail):
        both.wait()
        raise InterruptedError

    with ThreadPoolExecutor(2) as pool:
        counts = [pool.submit(boardsat.count, "place", 28, engine="search", progress=meet) for _ in range(2)]
        assert [type(count.exception()) for count in counts] == [InterruptedError] * 2
    wait_until(lambda: workers() == 0)


def test_progress_comes_on_the_callers_thread_and_ends_at_one():
    seen = []

    def report(fraction, detail):
        seen.append((fraction, detail, threading.current_thread()))

    assert boardsat.count("place", 10, engine="sat", progress=report) == 724
    assert len(seen) > 1 and seen[-1][0] == 1
    assert all(
        0 <= fraction <= 1 and detail and thread is threading.main_thread()
        for fraction, detail, thread in seen
    )


def test_progress_moves_a_bar_of_tqdm():
    screen = io.StringIO()
    with tqdm(file=screen, mininterval=0) as bar:
        boardsat.count("place", 11, engine="sat", progress=bar)
    assert "100/100" in screen.getvalue() and "cubes" in screen.getvalue()


@pytest.mark.parametrize("puzzle", ["'tour'", "'place'", "'quarter'"])
def test_a_puzzle_too_large_to_state_is_stopped_within_the_limit(puzzle):
    # The system would refuse to go far past the limit, and that would abort the interpreter.
    program = f"""if True:
        import resource, boardsat
        resource.setrlimit(resource.RLIMIT_DATA, (200 << 20, 200 << 20))
        try:
            boardsat.count({puzzle}, 2000, max_memory="100M", threads=1)
        except boardsat.MemoryLimitError:
            print("stopped")"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "stopped\n"


def test_a_stopped_range_hands_over_its_finished_counts():
    for verb in boardsat.count, boardsat.recurrence:
        with pytest.raises(boardsat.TimeLimitError) as stopped:
            verb("place", range(4, 40, 4), engine="search", timeout=2)
        assert list(stopped.value.finished.items())[:2] == [(4, 2), (8, 92)]


def test_a_stopped_minimum_says_its_bound():
    with pytest.raises(boardsat.TimeLimitError, match="the minimum is at least"):
        boardsat.count("place", 30, dominate=True, may_attack=True, number="min", timeout=3)


def test_an_outside_solver_runs_where_children_are_ignored():
    Path("solver").write_text("#!/bin/sh\necho s SATISFIABLE; echo v 1 0; exit 10\n")
    Path("solver").chmod(0o755)
    before = signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    try:
        assert boardsat.solve("place", 1, plain=True, solver="./solver").grid == [[1]]
    finally:
        signal.signal(signal.SIGCHLD, before)
