"""Paretoscope: the library `core`, what the app shows in `ui`, and the command in `cli`."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

ROOT = _PACKAGE if (_PACKAGE / "app.py").is_file() else _PACKAGE.parent
"""The folder of app.py, pages/ and assets/: the top of a checkout, or this package once installed."""
