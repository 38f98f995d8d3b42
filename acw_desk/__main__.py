import sys

from acw_desk.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
