"""Files of item results: a template to fill in, and real results to try the pick with."""

import numpy as np
import pandas as pd

from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.core.examples import example_items
from paretoscope.core.spreadsheet import to_csv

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
