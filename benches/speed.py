"""boardsat against its peers, side by side."""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

import planner
import release
from measure import ROOT, best, boardsat, in_turns, measure, table, write_page


def compiled(source: str) -> str:
    program = ROOT / "target" / source.removesuffix(".c")
    subprocess.run(["cc", "-O3", "-march=native", "-o", program, ROOT / "benches" / source], check=True)
    return str(program)


@dataclass(frozen=True)
class Match:
    job: str
    arguments: str
    peer: str
    floor: float

    def peer_command(self) -> list[str]:
        if self.peer == "bitmask_queens.c":
            return [compiled(self.peer), self.job.split("-")[1]]
        return [sys.executable, str(ROOT / "benches/peers.py"), self.peer, self.job]


DEFAULT = [
    Match("queens-14", "count place 14", "xcover", 20),
    Match("pentomino-6x10", "count tile 6x10 --tiles pentominoes", "xcover", 20),
    Match("torus-queens-17", "count place 17 --torus", "xcover", 50),
    Match("queens-16", "count place 16", "bitmask_queens.c", 1),
    Match("quarter-22", "count quarter 22", "graphillion", 15),
    Match("domino-16", "count tile 16 --tiles domino", "graphillion", 20),
    Match("kings-12", "count place 12 --piece king --number 36", "ganak", 10),
    Match("tours-6x7", "count tour 6x7", "graphillion", 10),
    Match("tours-quarter-10", "count tour 10 --symmetry rot90", "graphillion", 5),
    Match("tour-find-100", "solve tour 100", "pysat", 2),
]
RULES = [
    Match("paths-13", "count tour 13 --piece wazir --ends a1,m13 --length any", "graphillion", 20),
    Match(
        "dominating-sets-12",
        "count place 12 --piece wazir --dominate --may-attack --number any",
        "graphillion",
        20,
    ),
    Match("dominating-queens-9", "count place 9 --dominate --may-attack --number min", "clingo", 20),
]
GENERAL = [
    Match("knight-matchings-8", "count link 8 --piece knight --degree 0..1", "graphillion", 20),
    Match("forests-10", "count link 10 --acyclic", "graphillion", 20),
    Match("peaceable-queens-7", "solve place 7 --sides 2 --number max --json", "clingo", 1),
]
BOARDS = [
    Match("pentomino-3x4x5", "count tile 3x4x5 --tiles pentominoes", "xcover", 50),
    Match("triangle-cycles-14", "count tour triangle:14 --piece wazir", "graphillion", 20),
]
TOTAL_DOMINATING_SETS = "58584240706326902365345739749425480355010308924212477554869257357756324"
# Each with its answer, and the seconds that it may take.
DEADLINES = [
    ("count place 7 --army king:2,queen:2,bishop:2,knight:1", "3063828", 2),
    ("count place 11 --dominate --may-attack --number min", "2", 20),
    ("solve tile 8 --tiles S4 --gaps --number max --json", '"number":14', 2),
]
# The latest release cannot ask these.
GENERAL_DEADLINES = [
    ("count place 16 --piece wazir --attacks 1.. --guards 1..", TOTAL_DOMINATING_SETS, 2),
    ("count tile 12 --tiles rectangles", "59647666241586874002530830848160043213559146735474", 2),
    ("count tile 4x4x4 --tiles domino", "5051532105", 2),
    ("count tile aztec:40 --tiles domino", str(2**820), 2),
]
SAT = [
    Match("quarter-10", "count quarter 10 --engine sat", "pysat", 5),
    Match("quarter-10", "count quarter 10 --engine sat", "clingo", 3),
    Match("queens-12", "count place 12 --engine sat", "pysat", 3),
]
SPECIALISTS = [
    ("count place 16", "tuned_queens.c", "16"),
    ("count place 17", "tuned_queens.c", "17"),
    ("count place 24 --number any --piece wazir", "dense_wazirs.c", "24"),
    ("count place 28 --number any --piece wazir", "dense_wazirs.c", "28"),
]
LONG = [
    "count place 17",
    "count quarter 25",
    "count quarter 26",
    "count tour 16 --piece wazir",
    "count place 14 --engine sat",
]
OTHERS = [
    "count place 17 --torus --engine sat",
    "solve tour 30 --symmetry rot90",
    "solve tile 50 --remove nw,se --tiles domino",
    "count place 1..13 --torus --number max --by number",
    "count place 1..200 --torus --regular",
    "count place 30 --number 4",
    "count place 12 --by number",
    "count place 16 --piece bishop",
]
COLUMNS = ["Job", "Peer", "Peer s", "Peer MB", "Our s", "Our MB", "Ratio", "Floor", "From symmetry"]


def gist(match: Match, printed: str) -> str:
    """What a peer prints for the same answer."""
    if "--json" in match.arguments:
        return str(json.loads(printed)["number"])
    return "found" if match.arguments.startswith("solve") and printed[0].isdigit() else printed


def against(matches: list[Match]) -> Iterator[list[object]]:
    for match in matches:
        unaided = boardsat(f"{match.arguments} --every-branch")
        peer, ours, plain = best([match.peer_command(), boardsat(match.arguments), unaided], repeats=5)
        answer = gist(match, ours.answer)
        if answer != peer.answer.splitlines()[-1] or answer != gist(match, plain.answer):
            sys.exit(f"{match.job}: we say {answer}, and {match.peer} says {peer.answer}")
        ratio = peer.cpu / ours.cpu
        yield [
            match.job,
            match.peer,
            f"{peer.cpu:.2f}",
            f"{peer.megabytes:.0f}",
            f"{ours.cpu:.3f}",
            f"{ours.megabytes:.0f}",
            f"**{ratio:.1f}x**",
            f"{match.floor}x" + ("" if ratio >= match.floor else " (missed)"),
            f"{plain.cpu / ours.cpu:.1f}x",
        ]


def deadlines() -> Iterator[list[object]]:
    for arguments, answer, allowed in DEADLINES + GENERAL_DEADLINES:
        runs = [measure(boardsat(arguments)) for _ in range(3)]
        if answer not in runs[0].answer.split(","):
            sys.exit(f"{arguments}: we say {runs[0].answer}")
        seconds, megabytes = release.spelt(runs)
        yield [
            f"`{arguments}`",
            seconds,
            megabytes,
            f"{allowed}" + ("" if float(seconds) < allowed else " (missed)"),
        ]


def specialists() -> Iterator[list[object]]:
    for arguments, source, side in SPECIALISTS:
        pairs = in_turns([compiled(source), side], boardsat(arguments))
        if int(pairs[0][0].answer, 0) != int(pairs[0][1].answer):
            sys.exit(f"{arguments}: we disagree with {source}")
        theirs, ours = release.spelt(pair[0] for pair in pairs), release.spelt(pair[1] for pair in pairs)
        ratio = median(own.cpu / other.cpu for other, own in pairs)
        yield [f"`{arguments}`", source, *theirs, *ours, f"**{ratio:.1f}**"]


def threads() -> Iterator[list[object]]:
    for arguments in LONG:
        pairs = in_turns(boardsat(arguments, 1), boardsat(arguments, 2))
        if pairs[0][0].answer != pairs[0][1].answer:
            sys.exit(f"{arguments}: the threads change the count")
        walls = [f"{median(pair[index].wall for pair in pairs):.2f}" for index in (0, 1)]
        gain = median(one.wall / two.wall for one, two in pairs)
        yield [f"`{arguments}`", *walls, f"{gain:.2f}x" + ("" if gain >= 1.6 else " (missed)")]


def main() -> None:
    measure(Match("queens-6", "", "xcover", 0).peer_command())  # xcover compiles on its first run
    write_page(
        "speed",
        "Speed against the peers",
        "Times are CPU seconds of the whole process on one thread, the best of five runs, or of one\n"
        "where that takes over 3 s. Memory is the peak resident size. Every answer was compared with\n"
        "the peer's. The peers' versions are in `benches/requirements.txt`; they use no symmetry.\n"
        '"From symmetry" is our time with `--every-branch` over our time without it, so the\n'
        "ratio divided by it is what remains on equal terms. It can exceed the group's order, since\n"
        "the rows that the group permutes are also good ones to branch on first.\n",
        "## The default engine\n",
        table(COLUMNS, against(DEFAULT)),
        "## Domination, armies, packings and paths\n",
        table(COLUMNS, against(RULES)),
        "## Links and armies at peace\n",
        table(COLUMNS, against(GENERAL)),
        "## Boxes and hexagons\n",
        table(COLUMNS, against(BOARDS)),
        "## Deadlines\n\nWith no peer, the median of three runs:\n",
        table(["Command", "s", "MB", "Allowed s"], deadlines()),
        "## The SAT engine\n",
        table(COLUMNS, against(SAT)),
        "## Special-purpose programs\n\nOur own, in C, for one puzzle each. Medians of runs in turn.\n",
        table(["Command", "Program", "Its s", "Its MB", "Our s", "Our MB", "Ours over its"], specialists()),
        *release.sections(
            [
                *(match.arguments for match in DEFAULT + RULES + SAT),
                *(job for job, *_ in DEADLINES + SPECIALISTS),
                *LONG,
                *OTHERS,
            ]
        ),
        "## Two threads\n\nWall seconds, the medians of runs in turn. The gain is to be 1.6.\n",
        table(["Command", "One", "Two", "Gain"], threads()),
        planner.section(),
    )


if __name__ == "__main__":
    main()
