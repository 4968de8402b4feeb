"""`python -m cli`, for use in a checkout."""

import sys

from . import main

if __name__ == "__main__":
    sys.exit(main())
