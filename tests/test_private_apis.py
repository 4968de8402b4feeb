"""What a library does not document is used in one file only, which has a test of its own."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PYTHON = ["app.py", "pages/*.py", "paretoscope/**/*.py"]
SCRIPTS = ["assets/web/*.js"]


@pytest.mark.parametrize(
    ("door", "sources", "pattern"),
    [
        (
            "paretoscope/ui/shell/streamlit_internals.py",
            PYTHON,
            r"(from|import) streamlit\.(?!typing\b)",
        ),
        ("paretoscope/ui/shell/starlette_internals.py", PYTHON, r"(from|import) starlette\b"),
        ("assets/web/plotly_internals.js", SCRIPTS, r"\._[a-z]|calcdata|infolayer|\.(d2p|p2d)\b"),
        ("assets/web/streamlit_internals.js", SCRIPTS, r"data-test"),
    ],
)
def test_only_one_file_uses_a_private_api(door, sources, pattern):
    users = {
        path.relative_to(ROOT).as_posix()
        for source in sources
        for path in ROOT.glob(source)
        if re.search(pattern, path.read_text("utf-8"))
    }
    assert users == {door}
