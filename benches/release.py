"""boardsat against the latest release, built from the history and run beside it."""

from __future__ import annotations

import io
import subprocess
import sys
import tarfile
from collections.abc import Iterable, Iterator
from math import factorial
from statistics import median

from measure import ROOT, Timing, boardsat, in_turns, measure, table

RELEASE = "5f9b010"
# No job may take more of its time.
MOST_SLOWDOWN = 1.1
# The ratio of one pair of runs can be a quarter off, so a few pairs cannot show a tenth.
PAIRS_IN_DOUBT = 41

TUNED = [
    "count quarter 26",
    "count tour 16 --piece wazir",
    "count place 24 --number any --piece wazir",
    "count place 24 --number any --piece king",
    "count tile 22 --tiles domino",
    "count tile 15 --tiles Y5",
    "count tour 6x8",
    "count place 17",
    "count place 23 --torus",
    "count tile 6x10 --tiles pentominoes",
    "count tour 3x1..300 --open",
    "solve tour 200",
    "solve place 1000",
]
# Holes, other pieces and other tiles, which no method was tuned on.
UNUSUAL = [
    "count quarter 22 --remove e5,e18,r18,r5",
    "count tour 14 --piece wazir --remove d4,e4,j11,k11",
    "count place 24 --number any --piece king --remove c3,h12:j15,t20",
    "count place 12 --number any --piece knight",
    "count place 16 --remove c3,d9,k11:m13",
    "count place 17 --piece amazon",
    "count tile 15 --tiles L3",
    "count tile 8 --remove centre --tiles pentominoes",
    "count tile 10x1..100 --tiles L3",
    "solve tour 100 --remove j10:k11",
    "solve place 400 --remove b2:f9",
]
# Each is to take under two seconds, with the count if one is known.
CORNERS = {
    "count place 100 --torus --piece rook": factorial(100),
    "count place 60 --torus --piece bishop": (2**30 * factorial(30)) ** 2,
    "count place 40 --piece bishop": None,
    "count tile 6 --tiles hexominoes:any": 451206,
    "count place 17 --torus --distinct --by symmetry": None,
    "solve place 13 --torus --piece king --number max": None,
    "solve tile 100 --tiles L4": None,
    "solve tile 500 --tiles domino": None,
    "list place 200 --limit 1": None,
    "list place 131 --torus --limit 10": None,
}


def build() -> str:
    folder = ROOT / "target" / f"release-{RELEASE}"
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder)
    command = ["cargo", "build", "--quiet", "--release", "--locked", "--target-dir", "target"]
    subprocess.run(command, cwd=folder, check=True)
    return str(folder / "target/release/boardsat")


def spelt(runs: Iterable[Timing]) -> list[str]:
    seconds, megabytes = zip(*((run.cpu, run.megabytes) for run in runs), strict=True)
    return [f"{median(seconds):.3f}", f"{max(megabytes):.0f}"]


def gain(pairs: Iterable[tuple[Timing, Timing]]) -> float:
    """The machine's speed drifts, but least within a pair."""
    return median(old.cpu / new.cpu for old, new in pairs)


def beside(release: str, jobs: Iterable[str]) -> Iterator[list[object]]:
    for job in jobs:
        ours = boardsat(job)
        theirs = [release, *ours[1:]]
        pairs = in_turns(theirs, ours)
        then, now = pairs[0]
        if not now.answer or (job.startswith("count") and then.answer != now.answer):
            sys.exit(f"{job}: we say {now.answer}, and the release says {then.answer}")
        if gain(pairs) * MOST_SLOWDOWN < 1:
            pairs += [(measure(theirs), measure(ours)) for _ in range(PAIRS_IN_DOUBT - len(pairs))]
        ratio = gain(pairs)
        row: list[object] = [f"`{job}`", *spelt(old for old, _ in pairs), *spelt(new for _, new in pairs)]
        yield [*row, f"**{ratio:.2f}x**" + ("" if ratio * MOST_SLOWDOWN >= 1 else " (slower)")]


def corners() -> Iterator[list[object]]:
    for job, count in CORNERS.items():
        runs = [measure(boardsat(f"{job} --timeout 60s")) for _ in range(3)]
        if not runs[0].answer or count not in (None, runs[0].answer.isdigit() and int(runs[0].answer)):
            sys.exit(f"{job}: we say '{runs[0].answer}'")
        seconds, megabytes = spelt(runs)
        yield [f"`{job}`", seconds + ("" if float(seconds) < 2 else " (missed)"), megabytes]


def walking_back() -> str:
    pairs = in_turns(boardsat("count tile 15 --tiles Y5"), boardsat("solve tile 15 --tiles Y5"))
    ratio = median(solve.cpu / count.cpu for count, solve in pairs)
    return (
        f"`solve tile 15 --tiles Y5` takes {ratio:.2f} times as long as its count, where 2 is allowed,\n"
        f"and {pairs[0][1].megabytes:.0f} MB.\n"
    )


def sections(others: Iterable[str]) -> list[str]:
    release = build()
    columns = ["Command", "Release s", "Release MB", "Our s", "Our MB", "Ratio"]
    return [
        f"## Against the latest release\n\nCommit {RELEASE} and this one take turns, for 21 pairs of "
        "runs under half a second, 7 under 3 s\nand otherwise 3. Times are medians, and the ratio is the "
        "median of the pairs' ratios. A job that seems to take\n10% longer than it did goes on to "
        f"{PAIRS_IN_DOUBT} pairs in all, and is marked if it still does.\n",
        table(columns, beside(release, TUNED)),
        "Holey boards, unusual pieces, and the other jobs of this page:\n",
        table(
            columns, beside(release, dict.fromkeys(job for job in [*UNUSUAL, *others] if job not in TUNED))
        ),
        "## Corners\n\nEach is to take under two seconds. The median of three runs.\n",
        table(["Command", "s", "MB"], corners()),
        walking_back(),
    ]
