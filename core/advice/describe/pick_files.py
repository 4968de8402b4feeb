"""The files around a pick: a template to fill in, results to try it with, and its table."""

import numpy as np
import pandas as pd

from paretoscope.core.advice.pick import Pick
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.core.examples import example_items
from paretoscope.core.spreadsheet import to_csv

from .pick import standing

EXAMPLE_TARGET = "photo"
EXAMPLE_SIZE = 60
_TEMPLATE_SIZE = 20


def template(shortlist: Shortlist) -> bytes:
    """A CSV file with a row for each shortlisted model, and empty columns for the items."""
    items = {f"item {i + 1}": "" for i in range(_TEMPLATE_SIZE)}
    return to_csv(pd.DataFrame({"model": shortlist.names, **items}))


def example_results() -> bytes:
    """Every example model's real results on a few images of a condition that is not in the table."""
    items = example_items()
    errors = items.errors[EXAMPLE_TARGET]
    chosen = np.sort(np.random.default_rng(0).choice(errors.shape[1], EXAMPLE_SIZE, replace=False))
    columns = {f"{EXAMPLE_TARGET} {i}": 1 - errors[:, i].astype(int) for i in chosen}
    return to_csv(pd.DataFrame({"model": items.names, **columns}))


def pick_table(result: Pick) -> pd.DataFrame:
    """Every tested model, those that compete first."""
    models = result.models
    numbers = {
        "mean score": [entry.score for entry in models],
        "behind the pick": [entry.behind for entry in models],
        "± (95%)": [entry.margin for entry in models],
        "chance to be best": [entry.chance_best for entry in models],
        "exponential weight": [entry.weight for entry in models],
    }
    table = pd.DataFrame(
        {
            "model": [entry.name for entry in models],
            "status": [standing(result, entry) for entry in models],
            "items": [entry.items for entry in models],
            **{header: np.array(values, dtype=float) for header, values in numbers.items()},
        }
    )
    if unmatched := result.matching.unmatched:
        table["nearest in the table"] = [unmatched.get(entry.name) or "" for entry in models]
    return table
