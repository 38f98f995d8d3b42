import sys

from acw_desk.cli.main import main

sys.exit(main())
