"""What is asked of each file of item results, and what is read from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from paretoscope.core.notes import Notes


@dataclass(frozen=True)
class Request:
    """The options of `read_items`. `models` has the names that are known, by their keys."""

    models: Mapping[str, str]
    encoding: str | None
    cluster_name: str | None
    scoring: str | None


@dataclass(frozen=True, eq=False)
class Part:
    """The `cells`, models × items in the file's order, of the file with this `name`.

    `listed_items` also has the items without a result yet, and `groupings` are the columns or rows
    that may hold clusters. `higher` is None if nothing says which way is better. `tool` wrote the file,
    if it is known. The rest is as in `ItemResults`.
    """

    cells: pd.DataFrame
    higher: bool | None
    reason: str
    layout: str
    notes: Notes
    listed_items: list[str]
    groupings: list[pd.Series] = field(default_factory=list)
    scorings: list[str] = field(default_factory=list)
    tool: str = ""
    name: str = ""
