"""Where the files in assets/ are, above all the live view's scripts. None of them needs a network."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from paretoscope import ROOT

ASSETS = ROOT / "assets"
WEB = ASSETS / "web"
SOURCES = ASSETS / "sources.md"
BUILT_IN_TOURS = ("full", "short")
"""The names of the files in assets/tours."""

# These are classic scripts and not modules, so that a page opened from disk can hold them too.
# They load in this order.
VIEW_SCRIPTS = (
    "text.js",
    "controls.js",
    "plotly_internals.js",
    "labels.js",
    "handles.js",
    "brush.js",
    "chart.js",
    "slide.js",
    "slide_formula.js",
    "lecture.js",
    "guide.js",
    "view.js",
)
VIEW_STYLES = ("live.css", "guide.css")
WORK_FILES = ("work.css", "text.js", "streamlit_internals.js", "storage.js", "work.js")
"""What keeps a visitor's work, on every page of the app."""
VIEW_FILES = ("plotly.min.js", *VIEW_STYLES, *VIEW_SCRIPTS, *WORK_FILES, "ahead.js", "link.js")
"""All that the view needs in the app."""
EXPORT_SCRIPTS = ("standalone.js",)
"""What feeds the view in an exported page."""


@cache
def plotly_script() -> Path:
    """The plotly.js inside the installed plotly package.

    Plotly offers the script's text but not its place, so tests/ui/test_assets.py checks this path.
    """
    spec = find_spec("plotly")
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"


@cache
def version_query(path: Path) -> str:
    """A query string that changes with the file, so that no browser keeps an old copy."""
    return f"?v={path.stat().st_mtime_ns:x}"
