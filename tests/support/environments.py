"""Small regression tables from several environments."""

import numpy as np
import pandas as pd

from paretoscope.core.environments import Study, build_problem, choose, read_data


def sites(rows=150, *, drift=0.0, seed=0):
    """`a` causes y and spreads out from site to site; `b` is an effect of y that drifts."""
    rng, parts = np.random.default_rng(seed), []
    for step, site in enumerate(["east", "west", "north"]):
        a = 5 + (1 + step) * rng.normal(size=rows)
        y = 3 + 2 * a + drift * step + rng.normal(size=rows)
        b = y + 2 * step**2 + rng.normal(size=rows)
        parts.append(pd.DataFrame({"site": site, "a": a, "b": b, "c": rng.random(rows), "y": y}))
    return pd.concat(parts, ignore_index=True)


def as_csv(table):
    return table.to_csv(index=False).encode()


def study_of(table, *, target_table=None, **options):
    data = read_data(as_csv(table), target=None if target_table is None else as_csv(target_table))
    choices = choose(data, **options)
    return Study(build_problem(data, choices), screen=choices.screen)
