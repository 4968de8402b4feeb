"""`python -m cli` is the `paretoscope` command of a checkout."""

import sys

from paretoscope.cli import main

if __name__ == "__main__":
    sys.exit(main())
