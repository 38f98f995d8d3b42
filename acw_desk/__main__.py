import multiprocessing
import sys

from acw_desk.cli.main import main

if __name__ == "__main__":
    # In a frozen bundle, a playtest's workers start as this same program.
    multiprocessing.freeze_support()
    sys.exit(main())
