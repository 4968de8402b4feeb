"""How long the library and the command take on a large file."""

import os
import platform
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

_ROWS, _FEATURES = 100_000, 30
_LIBRARY = (
    "import sys; from paretoscope import core; core.fit_target(sys.argv[1], response='y').helped"
)


def large_table(*, classes: bool = False, column: str | None = None) -> pd.DataFrame:
    """A fifth of the rows are the target's. `column` is "patient", "date" or None."""
    rng, unit = np.random.default_rng(0), np.arange(_ROWS) // 10
    normal = rng.normal(size=(_ROWS, _FEATURES + 1))
    if column:
        normal += rng.normal(size=normal.shape)[unit]
    y = normal[:, 1:13].sum(axis=1) / 2 + normal[:, 0]
    rows = pd.DataFrame(normal[:, 1:].round(3)).add_prefix("x")
    rows["site"] = np.array(["a", "b", "c", "d", "target"])[unit % 5]
    if column == "patient":
        rows[column] = [f"P{each}" for each in unit]
    elif column:
        rows[column] = pd.Timestamp("2020-01-01") + pd.to_timedelta(unit // 5, "D")
    return rows.assign(y=np.where(y > 0, "yes", "no") if classes else y.round(3))


def section() -> str:
    """The report's part on speed."""
    found = []
    with TemporaryDirectory() as folder:
        path = str(Path(folder) / "large.csv")
        command = ["-m", "cli", "adapt", path, "--response", "y", "--target", "target"]
        for name, classes in {"numbers": False, "two classes": True}.items():
            times = []
            for column in (None, "patient", "date"):
                large_table(classes=classes, column=column).to_csv(path, index=False)
                times.append([_seconds(each) for each in (["-c", _LIBRARY, path], command)])
            library, whole = (f"{min(t):.1f} to {max(t):.1f}" for t in np.transpose(times))
            found.append(f"For {name}, `fit_target` takes {library} and `adapt` {whole}.")
    return f"""## Speed

Processor seconds from the start of Python, on one core of a shared {platform.machine()} machine. The
CSV file has {_ROWS:,} rows and {_FEATURES} features: independent, grouped or dated.
{" ".join(found)}"""


def _seconds(arguments: list[str]) -> float:
    before, options = os.times(), os.environ | {"OMP_NUM_THREADS": "1"}
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True, env=options)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
