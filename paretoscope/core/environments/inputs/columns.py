"""What a column holds: numbers, categories or identifiers. Row order plays no part."""

import re
from enum import Enum, auto

import numpy as np

from .data import Data
from .terms import category_keys

MAX_CATEGORIES = 20
_MIN_ROWS_PER_CATEGORY = 3
_MIN_COUNTED_ROWS = 10
_ID_HEADER = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|identifier)|id[\W_].*|index|idx|row|unnamed: \d+)|.*[a-z](ID|Id)"
)
_NAME_HEADER = re.compile(
    r"(patient|subject|participant|customer|user|sample|record|case|serial|order|row|mrn)"
    r"[\W_]?(id|no|nr|num|number)?\.?",
    re.I,
)


class Identifier(Enum):
    """Whether a column only tells the rows apart."""

    NO = auto()
    PERHAPS = auto()
    YES = auto()


def usable_columns(data: Data, environment: str | None) -> list[str]:
    """The columns of numbers in `data`, beside this `environment`. Each can be the response."""
    return [name for name in data.numeric if name != environment]


def feature_columns(data: Data, environment: str | None) -> list[str]:
    """The columns of numbers or of categories in `data`, beside this `environment`."""
    return [
        name
        for name in data.columns
        if name != environment and (name in data.frame.numbers or has_categories(data, name))
    ]


def count_categories(data: Data, column: str) -> int:
    return len(set(category_keys(data.frame.text[column].drop_duplicates())) - {""})


def has_categories(data: Data, column: str) -> bool:
    """Whether a column has a few values that repeat, and is in both files if there are two."""
    cells = data.frame.text[column]
    if data.target_rows and cells.iloc[-data.target_rows :].isna().all():
        return False
    limit = min(MAX_CATEGORIES, len(cells) // _MIN_ROWS_PER_CATEGORY)
    return 2 <= count_categories(data, column) <= limit


def identifier(data: Data, column: str) -> Identifier:
    """Judge a column by its header and by its values. It is certain only where both agree."""
    is_called_id = bool(_ID_HEADER.fullmatch(column))
    if column not in data.frame.numbers:
        return Identifier.PERHAPS if is_called_id else Identifier.NO
    values = data.frame.numbers[column].iloc[data.source_file].dropna().to_numpy()
    if len(values) < _MIN_COUNTED_ROWS or (values != values.round()).any():
        return Identifier.NO
    different = len(np.unique(values))
    # A column such as "case" with a few values is a category or a count.
    is_named = is_called_id or (different > MAX_CATEGORIES and bool(_NAME_HEADER.fullmatch(column)))
    is_unique = different == len(values)
    is_count = is_unique and np.ptp(values) == len(values) - 1
    if (is_unique and is_named) or (is_count and values.min() in (0, 1)):
        return Identifier.YES
    return Identifier.PERHAPS if is_named or is_count else Identifier.NO
