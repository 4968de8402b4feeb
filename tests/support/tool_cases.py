"""Files of tools, and results on items, that once gave a wrong answer, each with the right one.

The library, the command and the page are all held to these.
"""

import io
import zipfile
from pathlib import Path

FOLDER = Path(__file__).with_name("misread")

# The file or folder, the best model, and the words that must be among its doubts. None: no doubt.
TABLES = [
    ("inspect_errors", "acme/heron", "28 of 40 samples"),
    ("promptfoo_same_id.json", "acme:otter", None),
    ("wandb_best_summary.csv", "calm-1", None),
    ("strict_zero", "acme/heron", "“acme/otter” has 0 by"),
    ("mteb_times100", "acme/otter", "“acme/lynx” were divided by 100"),
    ("mteb_splits", "acme/long", None),
    ("mteb_experiments", "acme/a", None),
    ("helm_metrics", "acme/good", None),
    ("lighteval_stderr", "acme/a", None),
    ("lighteval_revisions", "acme/a@step9000", None),
    ("ax_early_stopped.csv", "5", None),
    ("autogluon_ts.csv", "DeepAR", None),
    ("optuna_attrs_constraints.csv", "9", "Lower was taken"),
    ("optuna_constraints_columns.json", "9", "Lower was taken"),
    ("optuna_constraints_records.json", "9", "Lower was taken"),
]

BOARD = (FOLDER / "failed_attempts_board.csv").read_text()


def _wide(columns, **rows):
    lines = [["model", *columns], *([model, *map(str, cells)] for model, cells in rows.items())]
    return "".join(",".join(line) + "\n" for line in lines)


_ITEMS = [f"q{at}" for at in range(60)]
_HARD = [at % 5 in (1, 3) and at != 1 for at in range(60)]
_RIVAL = [int(at % 10 < 7) for at in range(60)]

# A table, its results, the model to choose, and the words that must be among the warnings.
RESULTS = {
    "failed attempts": (
        BOARD,
        (FOLDER / "failed_attempts.csv").read_text(),
        "heron",
        "24 attempts of “otter”",
    ),
    "one model out of 100": (
        (FOLDER / "items_mixed_board.csv").read_text(),
        (FOLDER / "items_mixed_0_100.csv").read_text(),
        "Zeta max",
        "reach 100",
    ),
    "summary columns": (
        BOARD,
        _wide(
            [*_ITEMS[:40], "accuracy", "cost_usd", "tokens"],
            otter=[*[1, 0] * 20, 0.5, 35.5, 90000],
            heron=[*[1, 1, 1, 0] * 10, 0.75, 2.5, 4000],
        ),
        "heron",
        None,
    ),
    "skipped items": (
        BOARD,
        _wide(_ITEMS, otter=["" if hard else 1 for hard in _HARD], heron=_RIVAL, lynx=_RIVAL[::-1]),
        "otter",
        "those gaps decide the choice",
    ),
    "letter grades": (BOARD, _wide(_ITEMS, otter="CI" * 30, heron="CCCI" * 15), "heron", None),
    "an error rate": (
        BOARD,
        "model,item,wer\n"
        + "".join(f"otter,{at},0.{30 + at}\nheron,{at},0.{10 + at}\n" for at in range(30)),
        "heron",
        None,
    ),
}


def as_upload(name):
    """The name and the bytes of a file, or of a folder as a zip archive."""
    path = FOLDER / name
    if path.is_file():
        return name, path.read_bytes()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for file in filter(Path.is_file, path.rglob("*")):
            archive.write(file, file.relative_to(path))
    return f"{name}.zip", buffer.getvalue()
