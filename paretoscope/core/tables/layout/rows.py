"""Drop the rows of a wide table that are no models: headings, summaries and remarks."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Mask
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import lines_named, named
from paretoscope.core.tables.cells import is_missing_mark

from .frame import TypedFrame
from .reshape import WideFrame, check_shape

_SUMMARY = (
    r"(?i)^[^\pL\pN]*((grand|macro|micro|overall|weighted|column)[ _-])?(avg|average|mean|median|total"
    r"|sum|overall|min|max|std\.?[ _-]?(dev)?|standard deviation"
    r"|best|promedio|media|média|moyenne|mittelwert|durchschnitt"
    r"|gesamt|среднее|итого|平均)\.?( (score|rank|of .*|over .*|across .*)| ?\(.*\))?[^\pL\pN]*$"
)
_NEVER_A_MODEL = re.compile(
    r"(?i)\b(avg|average|total|overall|promedio|moyenne|durchschnitt"
    r"|std\.?[ _-]?dev|standard deviation)\b(?! \((?!all|over|of))"
)
_MAX_SUMMARIES = 200


def model_scores(wide: WideFrame, notes: Notes) -> pd.DataFrame:
    """Return the numbers of the rows of `wide` that are models, indexed by their line.

    What was skipped is added to `notes`, as a doubt if it may have been a model.
    """
    frame, name_column = wide.frame, wide.name_column
    scores = frame.numbers[[header for header in frame.numbers if header != name_column]]
    if name_column is not None:
        scores = _without_sections(scores, frame, name_column, notes)
        labels = frame.text[name_column]
        if len(labels) > len(scores):
            labels = labels.loc[scores.index]
        scores = _without_summaries(scores, labels, notes)
        scores = _without_remarks(scores, labels, notes)
    check_shape(*scores.shape)
    return scores


def section_lines(frame: TypedFrame) -> list[int]:
    """Lines that hold one text and nothing else, in one cell or across all: headings and footers."""
    if len(frame.text.columns) < 3:
        return []
    empty = np.ones(len(frame.numbers), dtype=bool)
    for _, column in frame.numbers.items():
        empty &= np.isnan(column.to_numpy())
        if not empty.any():
            return []
    rows = frame.text[empty]
    cells = rows.to_numpy(dtype=object)
    lines = []
    for line, row in zip(rows.index.tolist(), cells, strict=True):
        texts = set(row) - {""}
        if len(texts) == 1 and not is_missing_mark(texts.pop()):
            lines.append(line)
    return lines


def named_like_summaries(labels: pd.Series) -> Mask:
    """Mark the `labels` such as "Mean" and "Total"."""
    return np.array(pc.match_substring_regex(pa.array(labels), _SUMMARY), dtype=bool)


def _is_never_a_model(label: str) -> bool:
    """Whether a summary's name is one that no baseline has: "Average", unlike "Mean"."""
    return bool(_NEVER_A_MODEL.search(label))


def _summary_lines(labels: pd.Series, scores: pd.DataFrame) -> dict[int, bool]:
    """Lines that are named like a summary, and whether their values bear it out."""
    lines: list[int] = labels.index[named_like_summaries(labels)][-_MAX_SUMMARIES:].tolist()
    if not lines or len(labels) - len(lines) < 2:
        return {}
    with np.errstate(all="ignore"):
        statistics = scores.drop(index=lines).agg(["mean", "median", "sum", "min", "max", "std"])
        verdicts = {}
        for line in lines:
            row = scores.loc[line].dropna()
            agree = np.isclose(statistics[row.index].to_numpy(), row.to_numpy(), rtol=0.01, atol=0)
            verdicts[line] = bool(row.empty or agree.mean(axis=1).max() > 0.5)
    return verdicts


def _without_sections(
    scores: pd.DataFrame, frame: TypedFrame, name_column: str, notes: Notes
) -> pd.DataFrame:
    if lines := section_lines(frame):
        names = [name for name in frame.text[name_column].loc[lines] if name]
        what = named(names) if len(names) == len(lines) else lines_named(lines)
        notes.add(
            "skipped-rows", f"Skipped for holding no score, as a heading or a remark: {what}."
        )
        return scores.drop(index=lines)
    return scores


def _without_summaries(scores: pd.DataFrame, labels: pd.Series, notes: Notes) -> pd.DataFrame:
    verdicts = _summary_lines(labels, scores) if len(scores.columns) else {}
    summaries = [line for line, confirmed in verdicts.items() if confirmed]
    unsure = [line for line, confirmed in verdicts.items() if not confirmed]
    by_name = [line for line in unsure if _is_never_a_model(labels.loc[line])]
    if kept := [line for line in unsure if line not in by_name]:
        notes.doubt(
            "summary-rows",
            f"Read as a model, though named like a summary: {named(labels.loc[kept])}.",
            labels.loc[kept],
        )
    if by_name:
        notes.doubt(
            "summary-rows",
            f"Skipped as a summary by its name alone: {named(labels.loc[by_name])}; "
            "if it is a model, rename it.",
            labels.loc[by_name],
        )
    if summaries:
        notes.add(
            "summary-rows",
            f"Skipped as a summary of the other models: {named(labels.loc[summaries])}.",
            labels.loc[summaries],
        )
    return scores.drop(index=[*summaries, *by_name]) if summaries or by_name else scores


def _without_remarks(scores: pd.DataFrame, labels: pd.Series, notes: Notes) -> pd.DataFrame:
    """Drop rows with neither a name nor a number, such as a row of units."""
    if not (labels == "").any():
        return scores
    nameless = scores.loc[scores.index.intersection(labels.index[labels == ""])]
    if lines := nameless.index[nameless.isna().all(axis=1)].tolist():
        notes.add(
            "skipped-rows", f"Skipped for having neither a name nor a number: {lines_named(lines)}."
        )
        return scores.drop(index=lines)
    return scores
