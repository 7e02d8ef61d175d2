"""Run as a script: hosts the IPASIR library that is named, for the process that started it."""

import importlib
import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parents[1]))
    try:
        importlib.import_module("boardsat._core").serve(sys.argv[1])
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
