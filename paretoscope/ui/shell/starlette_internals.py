"""The only code that reaches into Starlette, the web server under Streamlit.

tests/ui/shell/test_starlette_internals.py fails if what it relies on changes.
"""

import sys

from starlette.formparsers import MultiPartParser


def keep_uploads_in_memory() -> None:
    """Stop the server from writing uploads of over 1 MB to temporary files.

    Streamlit's limit on the size of an upload still holds.
    """
    MultiPartParser.spool_max_size = sys.maxsize
