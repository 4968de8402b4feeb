"""A made-up table with two benchmarks that conflict, for a first picture of a front."""

import numpy as np
import pandas as pd

from paretoscope.core.tables import BenchmarkTable, Column


def toy_table(n_models: int = 240) -> BenchmarkTable:
    """`n_models` models that each split their skill between two benchmarks. Few are on the front.

    >>> toy_table().scores.shape
    (240, 2)
    """
    rng = np.random.default_rng(0)
    split = rng.uniform(0.02, np.pi / 2 - 0.02, n_models)
    skill = 1 - 0.6 * rng.random(n_models) ** 2.5
    scores = 30 + 62 * skill[:, None] * np.column_stack([np.cos(split), np.sin(split)])
    names = [f"model {index + 1}" for index in range(n_models)]
    columns = ["maths", "writing"]
    return BenchmarkTable(
        pd.DataFrame(scores.round(1), index=names, columns=columns),
        dict.fromkeys(columns, True),
        columns,
        columns=dict.fromkeys(columns, Column(unit="percent")),
    )
