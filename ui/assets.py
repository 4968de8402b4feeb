"""The live view's scripts and styles, and how the browser gets them without a network."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

ASSETS = Path(__file__).resolve().parents[1] / "assets"
WEB = ASSETS / "web"

# Classic scripts, in this order, so that a page opened from disk can hold them too.
SCRIPTS = (
    "text.js",
    "controls.js",
    "labels.js",
    "handles.js",
    "move.js",
    "chart.js",
    "lecture.js",
    "view.js",
)


@cache
def plotly_script() -> Path:
    """The plotly.js that came with the installed plotly package."""
    spec = find_spec("plotly")
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"


@cache
def stamp(path: Path) -> str:
    """A query string that changes with the file, so that no browser keeps an old copy."""
    return f"?v={path.stat().st_mtime_ns:x}"
