"""Where the bundled program starts."""

import multiprocessing
import sys
from pathlib import Path


def start(words: list[str]) -> int:
    """The desktop has no terminal to complain in, so a file that comes from there is opened by the window."""
    # The desktop entry passes the flag. Windows passes only the file, to the program that has no console.
    if words[:1] == ["--desktop"] or sys.stderr is None:
        from acw_desk.cli.window import open_window

        return open_window(None, next((Path(word) for word in words if word != "--desktop"), None))
    from acw_desk.cli.main import main

    return main(words)


if __name__ == "__main__":
    # A playtest's workers start as this same program.
    multiprocessing.freeze_support()
    sys.exit(start(sys.argv[1:]))
