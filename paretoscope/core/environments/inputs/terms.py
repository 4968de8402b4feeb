"""The terms of a linear predictor: a column of numbers, its logarithm, or one of its categories."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Term:
    column: str
    category: str | None = None
    """If given, the term is 1 in the rows of this category and 0 elsewhere."""
    is_logged: bool = False

    @property
    def feature(self) -> str:
        """The name of the feature, which all the categories of a column share."""
        return f"log({self.column})" if self.is_logged else self.column

    @property
    def name(self) -> str:
        return self.feature if self.category is None else f"{self.column} = {self.category}"


def category_keys(cells: pd.Series) -> pd.Series:
    """The cells in a form that is equal for two spellings of one category. A gap gives "".

    >>> category_keys(pd.Series(["Clay ", "clay", "2.0", None])).tolist()
    ['clay', 'clay', '2', '']
    """
    text = cells.astype("str").fillna("").str.strip().str.lower()
    return text.str.replace(r"\s+", " ", regex=True).str.replace(r"^(\d+)\.0+$", r"\1", regex=True)
