"""Replay `plan` against four simple rules: python -m tools.report_plan FOLDER [--runs N].

It rewrites the results in docs/reference/plan.md. A task is hidden, the other tasks make the table, and
requests are answered from the hidden task's items. FOLDER holds:

corpus/    tables of rates, as `tools.corpus` describes them, whose items are taken as independent
items/     CSV files with a row a model and a column an item, whose names begin with their source
replay/    board.csv, with a column a task and then a price, and such a file for each task in items/
"""

import argparse
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from paretoscope.core import ItemResults, Plan
from paretoscope.core.advice.comparison import Comparison, compare
from paretoscope.core.advice.methods import mean_order
from paretoscope.core.advice.plan import PlanOptions, plan_from
from paretoscope.core.arrays import Floats, Indices
from tools.corpus import DOCS, as_given, folds, markdown, read_corpus, replace_results

BUDGETS = (500, 1000)
MARGIN = 0.03
_FOLDS = 8
_MIN_SOURCE_ITEMS = 20
_CHANCES = (0.5, 0.75, 0.9, 1)
_SIMPLE_RUNS = 4
"""The simple rules are cheap, so they get this many times the plan's runs."""
_PRICED_ITEMS = 5_000


@dataclass(frozen=True, eq=False)
class Task:
    """`truth` has each model's mean, and `items` its result on each item, if there are real ones."""

    table: Comparison
    truth: Floats
    items: Floats | None = None

    def outcomes(self, n_items: int, seed: int) -> Floats:
        """Items drawn with replacement, the same for every model."""
        rng = np.random.default_rng(seed)
        if self.items is None:
            return (rng.random((n_items, len(self.truth))) < self.truth).T.astype(float)
        return self.items[:, rng.integers(self.items.shape[1], size=n_items)]


Suite = list[list[Task]]
"""The tasks of each table. Tables count alike."""


def _real_task(rest: pd.DataFrame, items: pd.DataFrame) -> Task:
    table = compare(as_given(rest))
    results = items.loc[list(table.names)].to_numpy(float)
    return Task(table, results.mean(axis=1).round(12), results)


def read_suites(folder: Path) -> dict[str, Suite]:
    board = pd.read_csv(folder / "replay" / "board.csv", index_col=0).iloc[:, :-1]
    files = {name: folder / "replay" / "items" / f"{name}.csv" for name in board}
    tasks = [
        _real_task(board.drop(columns=name), pd.read_csv(path, index_col=0))
        for name, path in files.items()
    ]
    suites = {"scikit-learn": [tasks]}
    for path in sorted((folder / "items").glob("*.csv")):
        items = pd.read_csv(path, index_col=0)
        items = items.fillna(items.mean())
        sources = items.columns.map(lambda name: re.split(r"__|[_ -]\d+$", name)[0])
        means = items.T.groupby(sources).mean().T
        tested = means.columns[sources.value_counts()[means.columns] >= _MIN_SOURCE_ITEMS]
        suites[path.stem.partition("_")[0]] = [
            [
                _real_task(means[tested].drop(columns=one), items.loc[:, sources == one])
                for one in tested
            ]
        ]
    suites["leaderboards"] = []
    for scores in read_corpus(folder / "corpus", rates_only=True).values():
        rates = (scores / (100 if scores.to_numpy().max() > 1 else 1)).clip(0, 1).sort_index()
        hidden = folds(rates, _FOLDS)
        suites["leaderboards"].append(
            [Task(compare(as_given(rest)), one.to_numpy()) for rest, one in hidden]
        )
    return suites


def trials(suite: Suite, runs: int, n_items: int) -> Iterator[tuple[Task, Floats]]:
    for seed in range(runs):
        tasks = suite[seed % len(suite)]
        task = tasks[seed // len(suite) % len(tasks)]
        yield task, task.outcomes(n_items, seed)


def follow(table: Comparison, outcomes: Floats, options: PlanOptions) -> list[Plan]:
    """Every plan on the way to a decision. `outcomes` has a row for each model of the table."""
    names, done = np.array(table.names), np.zeros(len(outcomes), dtype=int)
    plans = [plan_from(table, None, options)]
    while plans[-1].next:
        done += [plans[-1].next.get(name, 0) for name in table.names]
        rows, items = np.flatnonzero(done), np.arange(done.max())
        scores = np.where(items < done[rows, None], outcomes[rows][:, items], np.nan)
        labels = tuple(f"{item:05}" for item in items)
        results = ItemResults(tuple(names[rows].tolist()), labels, scores, True, "", "rows")
        plans.append(plan_from(table, results, options))
    return plans


def evenly(outcomes: Floats, budget: int) -> int:
    return int(outcomes[:, : budget // len(outcomes)].sum(axis=1).argmax())


def halving(outcomes: Floats, budget: int) -> int:
    """Successive halving, which keeps earlier results. Ties go to the earlier model."""
    alive: Indices = np.arange(len(outcomes))
    n_rounds, n_items = int(np.ceil(np.log2(len(outcomes)))), 0
    while len(alive) > 1:
        n_items += budget // n_rounds // len(alive)
        order = np.argsort(-outcomes[alive, :n_items].sum(axis=1), kind="stable")
        alive = np.sort(alive[order[: (len(alive) + 1) // 2]])
    return int(alive[0])


def ucb_e(outcomes: Floats, budget: int) -> int:
    """Always run the model with the highest mean + √(1 / its items), and take the best mean."""
    counts, totals = np.ones(len(outcomes), dtype=int), outcomes[:, 0].copy()
    for _ in range(budget - len(outcomes)):
        at = int((totals / counts + counts**-0.5).argmax())
        totals[at] += outcomes[at, counts[at]]
        counts[at] += 1
    return int((totals / counts).argmax())


# Each rule, with how many of the models with the best means it starts from.
RULES: dict[str, tuple[Callable[[Floats, int], int], int]] = {
    "five, evenly": (evenly, 5),
    "successive halving of 8": (halving, 8),
    "successive halving of 16": (halving, 16),
    "UCB-E on 16": (ucb_e, 16),
}


def replay(suite: Suite, budget: int, runs: int) -> tuple[dict[str, float], pd.DataFrame]:
    """The mean points that each rule loses, and a row for each look that the plan took."""
    lost, looks = [], []
    for task, outcomes in trials(suite, _SIMPLE_RUNS * runs, budget):
        for name, (rule, size) in RULES.items():
            rows = mean_order(task.table, size)
            lost.append((name, task.truth.max() - task.truth[rows[rule(outcomes[rows], budget)]]))
    for task, outcomes in trials(suite, runs, budget):
        plans = follow(task.table, outcomes, PlanOptions(budget=budget))
        truth = dict(zip(task.table.names, task.truth, strict=True))
        lost.append(("the plan", task.truth.max() - truth[plans[-1].choice]))
        best = max(truth[one.name] for one in plans[0].candidates)
        looks += [
            (
                plan.stop,
                plan.chance_best,
                truth[plan.choice] == best,
                sum(one.items > 0 for one in plan.candidates),
            )
            for plan in plans[1:]
        ]
    means = pd.DataFrame(lost).groupby(0, sort=False)[1].mean()
    return {str(name): 100 * mean for name, mean in means.items()}, pd.DataFrame(
        looks, columns=["stop", "claimed", "right", "models"]
    )


def bargains(
    suite: Suite, prices: pd.Series, budget: int, runs: int, *, is_blind: bool
) -> list[str]:
    """The money spent, and how often the choice is the cheapest within the margin, and within it at all.

    A plan that `is_blind` knows which model is cheaper but not by how much, and so counts evaluations.
    Money is counted in evaluations at the mean price.
    """
    prices, found = prices / prices.mean(), []
    seen = 1 + 1e-9 * prices if is_blind else prices
    options = PlanOptions(budget=budget, cost=seen, margin=MARGIN, max_items=_PRICED_ITEMS)
    for task, outcomes in trials(suite, runs, _PRICED_ITEMS):
        plan = follow(task.table, outcomes, options)[-1]
        good = prices[list(task.table.names)][task.truth >= task.truth.max() - MARGIN]
        spent = sum(one.items * prices[one.name] for one in plan.candidates)
        found.append(
            (spent / 100, plan.chance_best, prices[plan.choice] == good.min(), plan.choice in good)
        )
    return [f"{100 * figure:,.0f}" for figure in np.mean(found, axis=0)]


def _losses(found: dict[str, dict[str, float]], budget: int) -> list[str]:
    table = pd.DataFrame(found)
    table["mean"] = table.mean(axis=1)
    table.loc["plan ÷ the best rule"] = table.loc["the plan"] / table.loc[list(RULES)].min()
    rows = [[name, *(f"{value:.2f}" for value in row)] for name, row in table.iterrows()]
    return [*markdown([f"{budget:,} evaluations", *table.columns], rows), ""]


def _calibration(looks: pd.DataFrame) -> list[str]:
    rows = []
    for span, group in looks.groupby(pd.cut(looks["claimed"], _CHANCES)):
        cells = [f"{100 * span.left:.0f} to {100 * span.right:.0f}"]
        for part in (group, group[group["stop"].notna()]):
            cells += [
                f"{len(part):,}",
                *(f"{100 * part[key].mean():.0f}" for key in ("claimed", "right")),
            ]
        rows.append(cells)
    both = ["claimed (%)", "right (%)"]
    early = looks[looks["stop"].isin(["sure", "close"])]
    return [
        *markdown(
            ["`chance_best` (%)", "looks after any round", *both, "looks at a stop", *both], rows
        ),
        "",
        f"It stopped early {len(early):,} times, claiming "
        f"{100 * early['claimed'].mean():.1f}% and being right on "
        f"{100 * early['right'].mean():.1f}%. It set up "
        f"{looks['models'][looks['stop'].notna()].mean():.1f} models on average.",
    ]


def report(folder: Path, runs: int) -> list[str]:
    suites, tables, looks = read_suites(folder), [], []
    for budget in BUDGETS:
        found = {name: replay(suite, budget, runs) for name, suite in suites.items()}
        tables += _losses({name: lost for name, (lost, _) in found.items()}, budget)
        looks += [each for _, each in found.values()]
    prices = pd.read_csv(folder / "replay" / "board.csv", index_col=0).iloc[:, -1]
    priced = partial(bargains, suites["scikit-learn"], prices, runs=runs // 2)
    spending = [
        [name, *priced(budget, is_blind=name == "blind to prices")]
        for name in ("the plan", "blind to prices")
        for budget in (250, 500, 1000, 2000)
    ]
    header = ["", "money spent", "claimed (%)", "the very model (%)", "within the margin (%)"]
    return [
        f"`python -m tools.report_plan FOLDER --runs {runs}` wrote this section from public "
        "data, which is not part "
        "of this project. Each task of four suites was hidden in turn, with the others as "
        "the table. Three suites "
        "have real items, drawn with replacement and alike for all models; the leaderboards' "
        "items are simulated. "
        "The method's few constants were chosen on these suites.",
        "",
        f"The figures are the mean points lost against the best of all models, over {runs:,} "
        "runs of the plan for "
        "each suite. The simple rules start from the models with the best means in the table.",
        "",
        *tables,
        "A look is right if its choice is the best of the candidates, or level with the best.",
        "",
        *_calibration(pd.concat(looks)),
        "",
        "With the scikit-learn models' latency as their price and a margin of "
        f"{100 * MARGIN:.0f} points, the answer is "
        "the cheapest model within the margin. The blind plan seeks the same answer, but "
        "spends as if all models "
        "cost alike. Money is counted in evaluations at the mean price.",
        "",
        *markdown(header, spending),
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=1000)
    args = parser.parse_args()
    replace_results(DOCS / "reference" / "plan.md", report(args.folder, args.runs))
