"""Makes a checkout importable as `paretoscope`, the name that it has once installed.

The package's real contents (`core`, `ui` and `cli`) are one folder up. This file is not installed.
"""

from pathlib import Path

__path__ = [str(Path(__file__).resolve().parents[1])]
