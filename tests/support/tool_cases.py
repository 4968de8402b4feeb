"""Tables, files of tools, and results on items, that once gave a wrong answer, each with the right one.

The library, the command and the page are all held to these.
"""

import io
import zipfile
from pathlib import Path

from paretoscope.core.examples import EXAMPLES

from .formats import written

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
    ("rmse_units.csv", "B", None),
    ("ppl_diverged.csv", "good", None),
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
    "a diverged model": (
        EXAMPLES["llm"].path.read_text(),
        (FOLDER / "items_diverged.csv").read_text(),
        "Qwen2-72B",
        "too far behind",
    ),
    "an error rate": (
        BOARD,
        "model,item,wer\n"
        + "".join(f"otter,{at},0.{30 + at}\nheron,{at},0.{10 + at}\n" for at in range(30)),
        "heron",
        None,
    ),
}


def _text(rows):
    return rows.replace(" / ", "\n").encode()


_ROWS = [["Model", "Quiz", "Sums", "Law"], ["elk", 71, 60, 55], ["fox", 40, 35, 30]]
_PLAIN = ["Quiz", "Sums", "Law"]
_NEAR_50 = "model,MMLU,ARC / A,51,50 / B,55,57 / C,48,47 / D,53,52 / E,49,51"
_TASKS = ["MMLU", "ARC", "Memory KV", "CLEVR Distance", "maternal_health_risk"]
_MANY = [f"t{at} acc" for at in range(256)]
_TIED = {"A": [0.1, 0.2, 0.3], "B": [0.3, 0.2, 0.1]}

# A table's content, the best model, its benchmarks, and the words that must be among its doubts.
TYPED = {
    "a merged title": (
        written(_ROWS, at="A3", merged={"B1:D1": "Model ranking 2025"}),
        "elk",
        _PLAIN,
        "Higher was taken",
    ),
    "a title away from column A": (
        written([["Scores in May"], *_ROWS], at="C2"),
        "elk",
        _PLAIN,
        "Higher was taken",
    ),
    "two header rows": (
        written(
            [["ID", "Model", "EM", "F1", "EM"], [1, "elk", 71, 60, 55], [2, "fox", 40, 35, 30]],
            at="A2",
            merged={"C1:D1": "Quiz", "E1:F1": "Law"},
        ),
        "elk",
        ["Quiz EM", "Quiz F1", "Law EM"],
        None,
    ),
    **{
        header: (
            _text(f"Model,mAP,{header} / large,54,479 / small,54,80 / old,37,90"),
            "small",
            ["mAP", header],
            None,
        )
        for header in ("Speed (ms)", "Speed (s/it)", "Inference speed (ms/img)")
    },
    "a blank name": (
        _text("|Model|Size|MMLU| / |-|-|-| / |elk|7B|35| / ||13B|47| / |fox|7B|26|"),
        "elk 13B",
        ["MMLU"],
        None,
    ),
    "tasks with misleading names": (
        _wide(_TASKS, **{f"m{i}": [40.5 + 4 * i + j for j in range(5)] for i in range(8)}).encode(),
        "m7",
        _TASKS,
        "Higher was taken",
    ),
    **{
        f"a failed run of {code}": (
            _text(f"model,a WER,b WER / A,4,9 / B,7,6 / C,15,12 / dud,{code},{code}"),
            "dud",
            ["a WER", "b WER"],
            "for “dud”",
        )
        for code in (0, -999)
    },
    **{
        f"a slipped point in {slip}": (
            _text(f"{_NEAR_50} / F,{slip},49"),
            "B",
            ["MMLU", "ARC"],
            f"{slip} for “F” in “MMLU”",
        )
        for slip in (492, 1240)
    },
    "formulas never computed": (
        written([["Model", "a WER", "b WER"], ["elk", 5, 6], ["fox", 9, "=B3+1"], ["owl", 7, 8]]),
        "elk",
        ["a WER", "b WER"],
        "never computed",
    ),
    "Markdown's own syntax": (
        _text("|Model|MMLU| / |-|-| / |elk|~~91.0~~ 85.2| / |fox|88| / ### Results \\| 99"),
        "fox",
        ["MMLU"],
        None,
    ),
    "two values a cell": (
        "Model,QA (EM/F1)\nelk,61.2 ± 1.1 / 58.0 ± 0.9\nfox,50.1 ± 1.0 / 48.5 ± 0.7".encode(),
        "elk",
        ["QA (EM)", "QA (F1)"],
        "were split into",
    ),
    "repeated column names": (
        _text("Model,WER,±,WER,± / elk,7.1,0.2,9.0,0.3 / fox,4.0,0.1,6.5,0.4"),
        "fox",
        ["WER", "WER (2)"],
        None,
    ),
    "a sweep": (
        _text("lr,dataset,acc / 0.1,north,0.5 / 0.1,south,0.6 / 0.01,north,0.7 / 0.01,south,0.8"),
        "lr=0.01",
        ["north", "south"],
        None,
    ),
    "a solver's log": (
        _text(
            "instance,solver,time,found / p,quick,1,True / q,quick,1,False / p,sure,2,True / q,sure,3,True"
        ),
        "sure",
        ["p", "q"],
        "“found”",
    ),
    "256 benchmarks": (
        _wide(
            _MANY, **{f"m{i}": [50 + i + i * j % 7 / 9 for j in range(256)] for i in range(20)}
        ).encode(),
        "m19",
        _MANY,
        None,
    ),
    **{
        f"a tie, {name}": (
            _wide(_MANY[:3][::step], **{m: row[::step] for m, row in _TIED.items()}).encode(),
            "A",
            _MANY[:3][::step],
            None,
        )
        for name, step in (("in order", 1), ("reversed", -1))
    },
}
# One row under two names, and twice under one. A list of two has that row once, and “fox”.
TWINS = [
    _text(f"model,MMLU,ARC / elk,80,60 / {name},80,60 / fox,55,75") for name in ("moose", "elk")
]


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
