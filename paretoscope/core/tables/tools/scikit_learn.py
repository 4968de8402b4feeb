"""The `cv_results_` of scikit-learn's searches."""

import re

import pandas as pd

from .file import ToolFile
from .report import PART, SECONDS, SETTING, Measure, Report
from .rows import headers_of, rows_of

_SCORE = re.compile(r"(mean|split\d+)_(test|train)_(.+)")


def read_search(file: ToolFile) -> Report | None:
    """Read the candidates, named by their parameters. Each scorer's mean over the folds is counted."""
    headers = headers_of(file, "mean_test_")
    has_sign = any(re.match(r"params$|param_|rank_test_|split0_test_", h) for h in headers)
    if not has_sign or not any(header.startswith("mean_test_") for header in headers):
        return None
    rows = rows_of(file, "scikit-learn")
    settings = [header for header in rows.text.columns if header.startswith("param_")]
    if {"iter", "n_resources"} <= set(rows.numbers.columns):
        # Successive halving scores its earlier rounds on less data.
        is_last = rows.numbers["iter"] == rows.numbers["iter"].max()
        rows.text, rows.numbers = rows.text[is_last], rows.numbers[is_last]
        rows.report.notes.add(
            "unfinished", "Only the candidates of the last round of halving were read."
        )
    rows.name_by(_names(rows.text, settings))
    means = [header for header in rows.numbers.columns if header.startswith("mean_test_")]
    rows.leave_out(rows.numbers[means].isna().all(axis=1), "candidate", "without a score")
    for mean in means:
        scorer = mean.removeprefix("mean_test_")
        folds = [
            h
            for h in rows.numbers.columns
            if re.fullmatch(rf"split\d+_test_{re.escape(scorer)}", h)
        ]
        if len(folds) > 1:
            rows.report.errors[mean] = rows.numbers[folds].sem(axis=1)
            rows.report.notes.add(
                "error-bars",
                "The standard errors are those of the mean over the folds. Folds share training "
                "data, so the true errors may be larger.",
            )

    def measure_of(header: str) -> Measure | None:
        if found := _SCORE.fullmatch(header):
            summary, split, scorer = found.groups()
            reason = "a score on the training data" if split == "train" else PART
            # A scorer is always higher-is-better: scikit-learn negates the losses.
            return Measure(
                scorer, True, left_out="" if (summary, split) == ("mean", "test") else reason
            )
        if header in ("mean_fit_time", "mean_score_time"):
            return SECONDS
        return SETTING if header in settings else None

    return rows.finish(measure_of, settings)


def _names(text: pd.DataFrame, settings: list[str]) -> pd.Series:
    """Each candidate's parameters, after the model's name if the searches of several were stacked."""
    if "params" in text:
        names = text["params"].str.replace(r"\s+", " ", regex=True)
    else:
        # JSON spreads the parameters over columns.
        pairs = [[f"{h.removeprefix('param_')}={cell}" for cell in text[h]] for h in settings]
        names = pd.Series([", ".join(row) for row in zip(*pairs, strict=True)] or "", text.index)
    for header in text.columns:
        if header.lower() in ("model", "model_name", "estimator", "classifier"):
            return (text[header] + " " + names).str.strip()
    return names
