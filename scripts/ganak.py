#!/usr/bin/env python3
"""Ganak from PyPI's pyganak as a program, which counts the models projected onto any `c p show`.

boardsat count place 8 --counter scripts/ganak.py
"""

import sys

from pyganak import Counter


def main(path: str) -> None:
    counter = Counter()
    variables = 0
    shown: list[int] | None = None
    with open(path, encoding="utf-8") as lines:
        for words in map(str.split, lines):
            if words[:2] == ["p", "cnf"]:
                variables = int(words[2])
                counter.new_vars(variables)
            elif words[:3] == ["c", "p", "show"]:
                shown = [*(shown or []), *map(int, words[3:-1])]
            elif words and words[0] != "c":
                counter.add_clause([int(word) for word in words[:-1]])
    counter.set_sampling_set(list(range(1, variables + 1)) if shown is None else shown)
    print("c s exact arb int", counter.count())


if __name__ == "__main__":
    main(sys.argv[-1])
