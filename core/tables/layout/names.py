"""Which column names the models, which rows are models, and a unique name for each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.phrases import lines_named, named, quoted
from paretoscope.core.tables.cells import is_missing_mark, looks_like_number, looks_like_size
from paretoscope.core.tables.columns import naming_strength

from .frame import TypedFrame
from .header import number_repeats
from .vocabulary import task_strength

_SAMPLE = 2_000
_LONGEST_NAME = 80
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
_MOST_SUMMARIES = 200


@dataclass(frozen=True)
class Names:
    """A unique name for every row."""

    index: pd.Index
    notes: list[str]


def name_candidates(frame: TypedFrame) -> list[str]:
    """The columns that could name the models, in the file's order."""
    first = frame.text.columns[0]
    candidates = []
    for header in frame.text.columns:
        if header not in frame.numbers:
            possible = bool((frame.text[header] != "").any())
        elif naming_strength(header):
            possible = True
        else:
            possible = header == first and _are_codes(frame.text[header].iloc[:_SAMPLE].tolist())
        if possible:
            candidates.append(header)
    return candidates


def _are_codes(cells: list[str]) -> bool:
    """Whether cells that are partly numbers are labels: leading zeros, sizes, or many words."""
    words = {cell for cell in cells if cell and not looks_like_number(cell)}
    return (
        3 * len(words) >= len(cells)
        or all(map(looks_like_size, cells))
        or any(re.match(r"0\d", cell) for cell in cells)
    )


def guess_name_column(frame: TypedFrame, candidates: Sequence[str]) -> str | None:
    """The likeliest of the candidates: by its header, then by how much its cells are like names."""

    def merit(header: str) -> tuple[float, ...]:
        cells = frame.text[header].iloc[:_SAMPLE].tolist()
        strength = naming_strength(header) if header else 2
        distinct = len(set(cells) - {""}) / len(cells)
        is_text = header not in frame.numbers
        plausible = _are_labels(cells) and 2 * cells.count("") <= len(cells)
        clear = strength if strength == 3 or (strength == 2 and is_text) else 0
        return plausible, clear, is_text, distinct > 0.5, strength, round(distinct, 1)

    return candidates[0] if len(candidates) == 1 else max(candidates, key=merit, default=None)


def _are_labels(cells: list[str]) -> bool:
    """Whether cells are neither links, dates nor prose."""
    odd = sum(
        len(cell) > 2 * _LONGEST_NAME or bool(re.match(r"https?://|\d{4}-\d\d-\d\d$", cell))
        for cell in cells
    )
    return 2 * odd <= len(cells)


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
    return [
        line
        for line, row in zip(rows.index.tolist(), cells, strict=True)
        if len(texts := set(row) - {""}) == 1 and not is_missing_mark(texts.pop())
    ]


def is_never_a_model(label: str) -> bool:
    """Whether a summary's name is one that no baseline has: "Average", unlike "Mean"."""
    return bool(_NEVER_A_MODEL.search(label))


def summary_lines(labels: pd.Series, scores: pd.DataFrame) -> dict[int, bool]:
    """Lines that are named like a summary, and whether their values bear it out."""
    alike = pc.match_substring_regex(pa.array(labels), _SUMMARY).to_numpy(zero_copy_only=False)
    lines: list[int] = labels.index[alike][-_MOST_SUMMARIES:].tolist()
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


def unique_names(text: pd.DataFrame, column: str | None, details: Sequence[str]) -> Names:
    """Name the rows from `column`. Repeats are told apart by one of `details`, or numbered."""
    if column is None:
        note = "No column names the models, so they are called by their row number."
        return Names(pd.Index([f"row {i + 1}" for i in range(len(text))]), [note])
    labels = text[column]
    if labels.is_unique and not labels.str.contains("^$|\n").any():
        return Names(pd.Index(labels.astype(str).array), [])

    notes = []
    names = pd.Series([name.replace("\n", " ") for name in labels.tolist()], index=text.index)
    if blank := names.index[names == ""].tolist():
        names.loc[blank] = [f"line {line}" for line in blank]
        notes.append(f"Models without a name are called by their line: {lines_named(blank)}.")
    repeated = names.duplicated(keep=False)
    if repeated.any():
        repeats = named(names[repeated].unique(), limit=2)
        detail = _distinguishing(names[repeated], text[repeated], details)
        if detail is None:
            notes.append(f"Repeated names were kept as separate models and numbered: {repeats}.")
        else:
            names.loc[repeated] = [
                _with_detail(name, detail, value)
                for name, value in zip(names[repeated], text[detail][repeated], strict=True)
            ]
            notes.append(f"Repeated names were told apart by {quoted(detail)}: {repeats}.")
        if tasks := [header for header in details if task_strength(header) == 3]:
            notes.insert(
                0,
                f"This looks like one row for each model and {quoted(tasks[0])}, but every row was "
                "read as a model; if so, choose the layout “long”.",
            )
    return Names(pd.Index(number_repeats(names.tolist())), notes)


def _distinguishing(names: pd.Series, text: pd.DataFrame, details: Sequence[str]) -> str | None:
    """The column with fewest values among those that tell all the repeats apart."""
    able = [
        header
        for header in details
        if not pd.DataFrame({"name": names, "detail": text[header]}).duplicated().any()
        and not text[header].iloc[0].startswith("http")
    ]
    return min(able, key=lambda header: text[header].nunique(), default=None)


def _with_detail(name: str, header: str, value: str) -> str:
    if not value:
        return name
    return f"{name} ({header}={value})" if looks_like_number(value) else f"{name} ({value})"
