"""Small regression tables from several environments."""

import numpy as np
import pandas as pd

from paretoscope.core.environments.choices import choose
from paretoscope.core.environments.data import read_data
from paretoscope.core.environments.problem import build_problem
from paretoscope.core.environments.study import Study


def sites(rows=150, *, drift=0.0, seed=0):
    """`a` causes y and spreads out from site to site; `b` is an effect of y that drifts."""
    rng, parts = np.random.default_rng(seed), []
    for step, site in enumerate(["east", "west", "north"]):
        a = 5 + (1 + step) * rng.normal(size=rows)
        y = 3 + 2 * a + drift * step + rng.normal(size=rows)
        b = y + 2 * step**2 + rng.normal(size=rows)
        parts.append(pd.DataFrame({"site": site, "a": a, "b": b, "c": rng.random(rows), "y": y}))
    return pd.concat(parts, ignore_index=True)


def cameras(target_rows=200, *, noise=8.0, seed=0):
    """Four causes and a soil make y. `camera` is an effect of y, with this `noise` in the target."""
    rng, parts = np.random.default_rng(seed), []
    for site, rows, blur in [
        ("east", 300, 0.5),
        ("west", 300, 0.5),
        ("target", target_rows, noise),
    ]:
        part = pd.DataFrame(rng.normal(size=(rows, 4)), columns=list("abcd"))
        soil = rng.choice(["loam", "clay", "sand"], rows, p=[0.5, 0.3, 0.2])
        y = part.sum(axis=1) + 2 * (soil == "clay") + rng.normal(size=rows)
        parts.append(
            part.assign(soil=soil, camera=y + blur * rng.normal(size=rows), site=site, y=y)
        )
    return pd.concat(parts, ignore_index=True)


def clinics(rows=450):
    """A table in which no header says which column has which role."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "sex": rng.choice(["f", "m"], rows),
            "clinic": rng.choice(["A", "B", "C"], rows),
            "patient_id": 1001 + rng.permutation(rows),
            "price": rng.lognormal(3, 0.3, rows).round(2),
            "age": rng.integers(20, 80, rows),
            "dose": rng.choice([1, 2, 5], rows),
        }
    )
    marker = table.age / 10 + table.dose + (table.sex == "f") + rng.normal(size=rows)
    return table.assign(marker=marker.round(2))


def as_csv(table):
    return table.to_csv(index=False).encode()


def study_of(table, *, target_table=None, **options):
    data = read_data(as_csv(table), target=None if target_table is None else as_csv(target_table))
    choices = choose(data, **({"target": "north"} | options))
    return Study(build_problem(data, choices), screen=choices.screen)
