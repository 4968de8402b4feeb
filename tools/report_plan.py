"""Measure `plan` by following it to the end: python -m tools.report_plan TABLES ITEMS [--runs N].

It rewrites the results in docs/reference/plan.md. `tools.corpus` says what the folder TABLES holds. ITEMS
holds CSV files with a row a model and a column an item, whose names begin with their source.
"""

import argparse
import re
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from paretoscope.core import ItemResults, Plan, recommend
from paretoscope.core.advice.comparison import Comparison, compare
from paretoscope.core.advice.methods import portfolio_order
from paretoscope.core.advice.plan import plan_from
from paretoscope.core.arrays import Floats, Indices
from tools.corpus import DOCS, as_given, folds, markdown, read_corpus, replace_results

BUDGETS = (100, 500, 2000)
_FOLDS = 15
_YARDSTICK_RUNS = 200
_MIN_SOURCE_ITEMS = 20
_CHANCES = (0, 0.25, 0.5, 0.75, 0.9, 1)


def follow(comparison: Comparison, outcomes: Floats, budget: int) -> list[Plan]:
    """Every plan on the way to a decision. `outcomes` has a row for each model of the comparison."""
    names, done = np.array(comparison.names), np.zeros(len(outcomes), dtype=int)
    plans = [plan_from(comparison, None, budget=budget)]
    while plans[-1].next:
        done += [plans[-1].next.get(name, 0) for name in comparison.names]
        rows, items = np.flatnonzero(done), np.arange(done.max())
        scores = np.where(items < done[rows, None], outcomes[rows][:, items], np.nan)
        labels = tuple(f"{item:05}" for item in items)
        results = ItemResults(tuple(names[rows].tolist()), labels, scores, True, "", "rows", (), ())
        plans.append(plan_from(comparison, results, budget=budget))
    return plans


def evenly(rates: Floats, budget: int, rng: np.random.Generator) -> float:
    """The true rate of the model that does best on an equal share of the budget."""
    wins = rng.binomial(budget // len(rates), rates) + rng.random(len(rates)) / 2
    return float(rates[wins.argmax()])


def halving(rates: Floats, budget: int, rng: np.random.Generator) -> float:
    """Successive halving, which keeps earlier results. Ties go to the earlier model."""
    alive: Indices = np.arange(len(rates))
    wins, n_rounds = np.zeros(len(rates)), max(int(np.ceil(np.log2(len(rates)))), 1)
    while len(alive) > 1:
        wins[alive] += rng.binomial(max(budget // n_rounds // len(alive), 1), rates[alive])
        alive = np.sort(alive[np.argsort(-wins[alive], kind="stable")[: (len(alive) + 1) // 2]])
    return float(rates[alive[0]])


def losses(scores: pd.DataFrame, runs: int) -> dict[tuple[int, str], float]:
    """Mean points lost on one table, with a hidden column as the true rates of independent items."""
    rng, found = np.random.default_rng(0), defaultdict(list)
    for rest, hidden in folds(scores, _FOLDS):
        comparison = compare(as_given(rest), scale="range")
        rates = hidden[list(comparison.names)].to_numpy() / (
            100 if scores.to_numpy().max() > 1 else 1
        )
        rates = rates.clip(0, 1)
        cover = recommend(as_given(rest), 5, method="cover", scale="range").indices
        sixteen = portfolio_order(comparison, 16)
        for budget in BUDGETS:
            for _ in range(_YARDSTICK_RUNS):
                found[budget, "cover"].append(rates.max() - evenly(rates[cover], budget, rng))
                found[budget, "halving"].append(rates.max() - halving(rates[sixteen], budget, rng))
            for _ in range(runs):
                outcomes = rng.random((len(rates), budget)) < rates[:, None]
                last = follow(comparison, outcomes.astype(float), budget)[-1]
                found[budget, "plan"].append(
                    rates.max() - rates[comparison.names.index(last.choice)]
                )
                found[budget, "used"].append(last.used / budget)
    return {key: 100 * float(np.mean(values)) for key, values in found.items()}


def claims(items: pd.DataFrame, runs: int) -> list[tuple[bool, float, float]]:
    """For each look at real items: whether it was the last, the chance claimed, and the loss.

    Each source of items is the task in turn, with the others as the table. Items are drawn with
    replacement, the same for all models, so that a model's mean over the source is its true score.
    """
    rng, found = np.random.default_rng(0), []
    items = items.fillna(items.mean())
    sources = items.columns.map(lambda name: re.split(r"__|[_ -]\d+$", name)[0])
    means = items.T.groupby(sources).mean().T
    for source in means.columns[sources.value_counts()[means.columns] >= _MIN_SOURCE_ITEMS]:
        comparison = compare(as_given(means.drop(columns=source)))
        task = items.loc[list(comparison.names), sources == source].to_numpy()
        truth = means[source].round(12)
        for budget in BUDGETS * runs:
            plans = follow(comparison, task[:, rng.integers(task.shape[1], size=budget)], budget)
            best = truth[[one.name for one in plans[0].candidates]].max()
            found += [(not p.next, p.chance_best, best - truth[p.choice]) for p in plans[1:]]
    return found


def _calibration(looks: pd.DataFrame) -> list[list[str]]:
    looks["right"], rows = looks["loss"] == 0, []
    for span, group in looks.groupby(pd.cut(looks["claimed"], _CHANCES, include_lowest=True)):
        cells = [f"{100 * max(span.left, 0):.0f} to {100 * span.right:.0f}"]
        for part in (group, group[group["last"]]):
            cells += [
                f"{len(part):,}",
                *(f"{100 * part[key].mean():.0f}" for key in ("claimed", "right")),
            ]
        rows.append([*cells, f"{100 * group['loss'].mean():.1f}"])
    return rows


def report(tables: Path, item_folder: Path, runs: int) -> list[str]:
    corpus = read_corpus(tables, rates_only=True)
    lost = pd.DataFrame([losses(scores, runs) for scores in corpus.values()]).mean()
    rows = [
        [
            f"{budget:,}",
            *(f"{lost[budget, way]:.2f}" for way in ("cover", "halving", "plan")),
            f"{lost[budget, 'plan'] / min(lost[budget, 'cover'], lost[budget, 'halving']):.2f}",
            f"{lost[budget, 'used']:.0f}%",
        ]
        for budget in BUDGETS
    ]
    files = sorted(item_folder.glob("*.csv"))
    looks = [look for path in files for look in claims(pd.read_csv(path, index_col=0), 5 * runs)]
    ways = [
        "cover of 5, evenly",
        "successive halving of 16",
        "the plan",
        "plan ÷ the better rule",
        "budget used",
    ]
    both = ["claimed (%)", "right (%)"]
    return [
        f"`python -m tools.report_plan TABLES ITEMS --runs {runs}` wrote this section from public data, "
        "which is not part of this project.",
        "",
        f"In {len(corpus)} leaderboards of success rates, up to {_FOLDS} columns each were hidden in turn "
        f"and taken as the true rates of independent items. The plan was followed {runs} times for each. "
        "The figures are the mean points lost against the best of all models.",
        "",
        *markdown(["evaluations", *ways], rows),
        "",
        f"The chances were checked on {len(files)} files of real items, on which models err together. Each "
        "source of items was the task in turn, and the other sources made the table. A look is right if "
        "its choice is the best of the candidates on the whole source, or level with the best. Such ties "
        "are common, which is why low chances come true more often than they claim.",
        "",
        *markdown(
            [
                "`chance_best` (%)",
                "looks after any round",
                *both,
                "looks at a stop",
                *both,
                "points lost",
            ],
            _calibration(pd.DataFrame(looks, columns=["last", "claimed", "loss"])),
        ),
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path)
    parser.add_argument("items", type=Path)
    parser.add_argument("--runs", type=int, default=10)
    args = parser.parse_args()
    replace_results(DOCS / "reference" / "plan.md", report(args.tables, args.items, args.runs))
