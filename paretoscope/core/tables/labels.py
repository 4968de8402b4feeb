"""Columns of labels: which of them may name the models, and how they tell rows apart."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from paretoscope.core.arrays import Indices

from .cells import filled_cells, looks_like_number, looks_like_size
from .frame import TypedFrame
from .scales import are_round
from .vocabulary import (
    Naming,
    announces,
    leaning,
    mentions,
    model_likeness,
    names_a_score,
    naming_strength,
    read_hint,
)

SAMPLE_ROWS = 200
MAX_LABEL_COLUMNS = 30
_MAX_NAME_LENGTH = 160
_PAIRED = re.compile(r"(.{1,160}?) (\((?=[^()]*\)$)|[|@] (?!\d)|on )(.{1,160})")
_MEASURED_LENGTH = 10  # Nobody chooses a number with so many digits.


def label_columns(frame: TypedFrame) -> list[str]:
    """The columns that could name models or benchmarks, those that say so first."""
    ids = [h for h in frame.label_headers if h in frame.numbers and announces(h, "task", "item")]
    headers = sorted([*name_candidates(frame), *ids], key=lambda header: not leaning(header))
    return list(dict.fromkeys(headers))[:MAX_LABEL_COLUMNS]


def name_candidates(frame: TypedFrame) -> list[str]:
    """The columns that could name the models, in the file's order."""

    def is_possible(header: str) -> bool:
        if header not in frame.numbers:
            labels = frame.text[header]
            # The same word in every row tells none apart, so only its header can make it a name.
            is_telling = (
                len(labels) == 1 or abs(leaning(header)) > 0.6 or labels.ne(labels.iloc[0]).any()
            )
            return bool(is_telling and filled_cells(pa.array(labels)).any())
        return bool(naming_strength(header)) or (
            header == frame.text.columns[0] and are_codes(header)
        )

    def are_codes(header: str) -> bool:
        """Whether cells that are partly numbers are labels: many words, sizes, or leading zeros."""
        cells = frame.text[header].iloc[:SAMPLE_ROWS].tolist()
        words = {cell for cell in cells if cell and not looks_like_number(cell)}
        has_zeros = any(re.match(r"0\d", cell) for cell in cells)
        return 3 * len(words) >= len(cells) or all(map(looks_like_size, cells)) or has_zeros

    return list(filter(is_possible, frame.label_headers))


def guess_name_column(frame: TypedFrame, candidates: Sequence[str]) -> str | None:
    """Choose among the `candidates` in `frame`: by header, then by how much the cells are like names."""

    def preference(header: str) -> tuple[float, ...]:
        cells = frame.text[header].iloc[: 10 * SAMPLE_ROWS].tolist()
        strength = naming_strength(header) if header else Naming.LIKELY
        share, is_text = len(set(cells) - {""}) / len(cells), header not in frame.numbers
        odd = [
            c
            for c in cells
            if len(c) > _MAX_NAME_LENGTH
            or re.match(r"https?://|(\d{4}-\d\d-\d\d|\d+/\d+|\[[-\d., e]*\])$", c)
        ]
        is_plausible = 2 * len(odd) <= len(cells) and (
            2 * cells.count("") <= len(cells) or (header == candidates[0] and bool(strength))
        )
        is_announced = strength == Naming.CLEAR or (strength == Naming.LIKELY and is_text)
        return (
            is_plausible,
            strength * is_announced,
            is_text,
            share > 0.5,
            strength,
            share == 1 if strength == Naming.CLEAR else round(share, 1),
        )

    return candidates[0] if len(candidates) == 1 else max(candidates, key=preference, default=None)


def like_models(frame: TypedFrame, header: str) -> float:
    """Benchmarks too stand under "name", and a few labels may be like models' by chance."""
    said = leaning(header) * (0.4 if announces(header, "name") else 1)
    likeness = model_likeness(first_labels(frame, header))
    return said + (likeness**2 if likeness > 0 else likeness)


def tested_on(names: Sequence[str]) -> list[str]:
    """The endings of `names`, if a model recurs with several that may say what it was tested on.

    >>> tested_on(["A | news", "A | law"]), tested_on(["A (dev)", "A (test)"]), tested_on(["A (S)", "A (L)"])
    (['news', 'law'], ['dev', 'test'], [])
    """
    parts = [found for name in names if (found := _PAIRED.fullmatch(name))]
    if len(parts) < len(names) or len({found[1] for found in parts}) == len(names):
        return []
    endings = list(dict.fromkeys(found[3].removesuffix(")" * (found[2] == "(")) for found in parts))
    may_be_variants = all(found[2] == "(" for found in parts) and model_likeness(endings) > -0.5
    return [] if may_be_variants else endings


def first_labels(frame: TypedFrame, header: str) -> list[str]:
    return [cell for cell in dict.fromkeys(frame.text[header].iloc[:SAMPLE_ROWS].tolist()) if cell]


def has_no_decimals(frame: TypedFrame, header: str) -> bool:
    return header not in frame.numbers or not (frame.numbers[header].iloc[:SAMPLE_ROWS] % 1).any()


# How columns of labels tell rows apart.


def own_places(frame: TypedFrame, keys: Sequence[str]) -> float:
    """Twice the share of the rows that these columns tell apart. Details can do so for the rest."""
    return max(2 * distinct(row_codes(frame, keys, filled=0)) / len(frame.text), 1.0)


def variant_columns(
    frame: TypedFrame, spare: Sequence[str], models: Indices, tasks: Indices | None = None
) -> list[str]:
    """The `spare` columns that give rows of the same `models` and `tasks` different settings.

    A column that is not named like a setting must leave models that recur, over the tasks or the
    runs. One that changes with every run, as a path or a running time does, only describes the run.
    """
    is_long, tasks = tasks is not None, np.zeros_like(models) if tasks is None else tasks
    runs = [header for header in spare if announces(header, "repeat")]
    across = tasks if distinct(tasks) > 1 else row_codes(frame, runs, filled=0)
    found = []
    for header in (header for header in spare if header not in runs):
        if distinct(models, tasks) == len(models):
            break
        is_text, role = header not in frame.numbers, read_hint(header).role
        is_setting = mentions(header, "variant") or leaning(header) < 0
        if not is_text:
            is_short = frame.text[header].iloc[:SAMPLE_ROWS].str.len().max() < _MEASURED_LENGTH
            is_setting &= (role == "size" and is_short) or has_no_decimals(frame, header)
            is_setting |= mentions(header, "tuned") and are_round(
                frame.numbers[header].iloc[:SAMPLE_ROWS]
            )
            is_setting |= role == "other" and not re.search(
                "(?i)epoch|step|iter|len|thresh", header
            )
        is_remark = bool(runs) and (frame.text[header] == "").mean() > 0.5
        if (is_remark or mentions(header, "record")) and not mentions(header, "variant"):
            continue
        may_be_set = is_long and distinct(tasks) > 1 and not names_a_score(header)
        if not (is_text or is_setting or may_be_set):
            continue
        split = combined(models, row_codes(frame, [header], filled=0))
        before, after = (distinct(rows, across) / distinct(rows) for rows in (models, split))
        recurs = after > 1.2 or before == 1 if is_text else after >= 0.9 * before
        if distinct(split, tasks) > distinct(models, tasks) and (is_setting or recurs):
            found.append(header)
            models = split
    return found


def differs_within(frame: TypedFrame, keys: Sequence[str], header: str) -> bool:
    """Whether a column differs among rows that have the same `keys`, or among all if there are none."""
    same = row_codes(frame, keys, filled=1)
    return distinct(same, row_codes(frame, [header], filled=1)) > distinct(same)


def row_codes(frame: TypedFrame, headers: Sequence[str], *, filled: int) -> Indices:
    """A number for each row that says what it has in these columns. The first `filled` are filled down."""
    columns = [frame.text[header] for header in headers]
    columns[:filled] = map(filled_down, columns[:filled])
    codes = [frame.factorize(column)[0] for column in columns]
    return combined(*codes) if codes else np.zeros(len(frame.text), np.intp)


def combined(first: Indices, *others: Indices) -> Indices:
    """One small number for each combination of several small numbers."""
    for more in others:
        first = first * (int(more.max()) + 1) + more
        if first.max() > 4 * len(first):
            first = pd.factorize(first)[0]
    return first


def distinct(*codes: Indices) -> int:
    """How many different combinations the `codes` form."""
    return int(np.count_nonzero(np.bincount(combined(*codes))))


def filled_down(labels: pd.Series) -> pd.Series:
    """Labels with each empty cell taken from above, as a merged cell means it."""
    filled = filled_cells(pa.array(labels))
    return labels if filled.all() else labels.where(filled).ffill().fillna("")
