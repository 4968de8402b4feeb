"""Measure `recommend` on a folder of real tables: python -m tools.report_recommend FOLDER.

It rewrites the results in docs/reference/recommend.md. `tools.corpus` says what the folder holds.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from paretoscope.core import InputError, recommend
from paretoscope.core.arrays import Floats
from tools.corpus import DOCS, as_given, folds, markdown, read_corpus, replace_results

SIZES = (3, 5)
_FOLDS = 30
_BLANKED = 0.3
_FEW = (2, 3, 5)
_SPARSE = "up to 10 benchmarks, 60% blanked"
_COPIES = "3 benchmarks, each 4 times with 2% noise"


def plain_greedy(risks: Floats, size: int) -> list[int]:
    """The greedy portfolio by its definition, as a yardstick."""
    chosen: list[int] = []
    for _ in range(size):
        best = risks[chosen].min(axis=0, initial=np.inf)
        means = np.minimum(risks, best).mean(axis=1)
        means[chosen] = np.inf
        chosen.append(int(means.argmin()))
    return chosen


def plain_bound(risks: Floats, size: int) -> float:
    """Number ⌈0.9 (n + 1)⌉ of the n sorted leave-one-out regrets, as a yardstick."""
    n = risks.shape[1]
    regrets = [risks[plain_greedy(np.delete(risks, k, axis=1), size), k].min() for k in range(n)]
    return float(sorted(regrets)[min(int(np.ceil(0.9 * (n + 1) - 1e-9)), n) - 1])


def measure(scores: pd.DataFrame, size: int) -> dict[str, float]:
    """One table's figures, each a mean over its hidden columns, in % of their ranges."""
    rng, found = np.random.default_rng(0), defaultdict(list)
    for rest, hidden in folds(scores, _FOLDS):
        regret = (hidden.max() - hidden) / np.ptp(hidden)
        risks = ((rest.max() - rest) / (rest.max() - rest.min()).replace(0, 1)).to_numpy()
        holed = rest.mask(rng.random(rest.shape) < _BLANKED)
        tables = {"all scores": rest, "30% blanked": holed}
        ten = rest.sample(min(10, rest.shape[1]), axis=1, random_state=rng)
        tables[_SPARSE] = ten.mask(rng.random(ten.shape) < 0.6)
        copies = pd.concat([ten.iloc[:, :3].add_suffix(f" {n}") for n in range(4)], axis=1)
        noise = 0.02 * np.ptp(copies.to_numpy(), axis=0) * rng.normal(size=copies.shape)
        tables[_COPIES] = copies + noise
        tables |= {
            f"{n} benchmarks": rest.sample(min(n, rest.shape[1]), axis=1, random_state=rng)
            for n in _FEW
        }
        for case, table in tables.items():
            try:
                result = recommend(as_given(table.dropna(axis=1, how="all")), size, scale="range")
            except (
                InputError
            ):  # So many are blank that some models share no benchmark with the rest.
                continue
            lost, bound = regret[result.models].min(), result.loss_bound or 0.0
            found[case].append(lost)
            found[f"{case}: held"].append(lost <= bound + 1e-12)
            found[f"{case}: claimed"].append(result.confidence)
            found[f"{case}: width"].append(bound)
        found["plain greedy"].append(regret.iloc[plain_greedy(risks, size)].min())
        found["plain bound"].append(plain_bound(risks, size))
        for method in ("cover", "mean"):
            names = recommend(as_given(rest), size, method=method, scale="range").models
            found[method].append(regret[names].min())
        try:
            names = recommend(as_given(holed), size, scale="range", missing="drop").models
            found["dropped"].append(regret[names].min())
        except InputError:  # No model is complete, so one can only guess.
            found["dropped"].append(regret.sample(size, random_state=rng).min())
    return {name: 100 * float(np.mean(values)) for name, values in found.items()}


def report(folder: Path) -> list[str]:
    tables = read_corpus(folder)
    means = {
        size: pd.DataFrame([measure(scores, size) for scores in tables.values()]).mean()
        for size in SIZES
    }
    lists = {
        "`recommend`": "all scores",
        "the greedy portfolio, written from its definition": "plain greedy",
        "the cover": "cover",
        "the top by mean": "mean",
        "`recommend`, with 30% of the cells blanked": "30% blanked",
        'the same with `missing="drop"` (a random list if no model is left)': "dropped",
    }
    regrets = [
        [label, *(f"{means[size][key]:.2f}" for size in SIZES)] for label, key in lists.items()
    ]
    three = means[SIZES[0]]
    bounds = [
        [case, *(f"{three[f'{case}: {what}']:.1f}" for what in ("claimed", "held", "width"))]
        for case in (
            "all scores",
            "30% blanked",
            _SPARSE,
            *(f"{n} benchmarks" for n in _FEW),
            _COPIES,
        )
    ]
    return [
        f"`python -m tools.report_recommend FOLDER` wrote this section from {len(tables)} public "
        f"leaderboards, which are not part of this project. Up to {_FOLDS} columns of each were hidden "
        "in turn, with the others scaled by range. Each table counts once.",
        "",
        "The regret is how far the list's best model is behind the best of all, in % of the hidden "
        "column's range. Differences of under a tenth are noise, and of under a half where cells "
        "are blanked at random.",
        "",
        *markdown(["list", *(f"regret of {size} models" for size in SIZES)], regrets),
        "",
        f"The bound of a list of {SIZES[0]} was worked out without the hidden column, and then tried on it.",
        "",
        *markdown(
            ["the table had", "claimed (%)", "held (%)", "mean bound (% of the range)"], bounds
        ),
        "",
        f"With all scores, the bound written from its definition has a mean of {three['plain bound']:.1f}.",
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    replace_results(DOCS / "reference" / "recommend.md", report(parser.parse_args().folder))
