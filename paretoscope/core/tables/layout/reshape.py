"""What every layout is turned into, and the steps that the layouts share."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Mask
from paretoscope.core.errors import InputError
from paretoscope.core.tables.formats import MAX_COLUMNS, MAX_MODELS

from .frame import TypedFrame
from .vocabulary import names_metrics

_ARROWS = ("↑", "↓")


@dataclass(frozen=True, eq=False)
class WideFrame:
    """A frame with one row a model, whose names are in `name_column`, if it has any.

    `metrics` says what a column measures, where its name may not. `value_column` is where the scores
    of a long table came from.
    """

    frame: TypedFrame
    name_column: str | None
    metrics: dict[str, str] = field(default_factory=dict)
    value_column: str | None = None


def check_shape(models: int, benchmarks: int) -> None:
    """Refuse a table with too many models or benchmarks."""
    for count, limit, what in (
        (models, MAX_MODELS, "models"),
        (benchmarks, MAX_COLUMNS, "benchmarks"),
    ):
        if count > limit:
            raise InputError(
                f"Read this way, the table has {count:,} {what}; "
                f"keep at most {limit:,}, or choose another layout or other columns."
            )


def blank_cells(labels: pd.Series) -> Mask:
    """Mark the empty `labels`."""
    return np.asarray(pc.binary_length(pa.array(labels))) == 0


def filled_down(labels: pd.Series) -> pd.Series:
    """Labels with each empty cell taken from above, as a merged cell means it."""
    blank = blank_cells(labels)
    return labels.mask(blank).ffill().fillna("") if blank.any() else labels


def with_brackets(labels: pd.Series, parts: pd.Series, *, header: str = "") -> pd.Series:
    """Each label with its part in brackets, after `header` if there is one."""
    opening = f" ({header}=" if header else " ("
    return labels.where(parts == "", labels + opening + parts + ")")


def count_distinct(*columns: pd.Series) -> int:
    """How many different rows the columns form."""
    return int((~pd.DataFrame(dict(enumerate(columns))).duplicated()).sum())


def metric_columns(text: pd.DataFrame, headers: Iterable[str]) -> list[str]:
    """Those of `headers` that say what each row measures: a metric's name, or an arrow."""
    return [
        header
        for header in headers
        if names_metrics(header) or (len(text) and text[header].iloc[0] in _ARROWS)
    ]


def unused_name_header(taken: Iterable[str]) -> str:
    """A header for the models' names that no benchmark has."""
    header, headers = "model", set(taken)
    while header in headers:
        header += "_"
    return header
