"""Files of item results: a template to fill in, and results to try the app with."""

import zlib
from itertools import count, islice

import numpy as np
import pandas as pd
from scipy.special import ndtr

from paretoscope.core.examples import example_items
from paretoscope.core.spreadsheet import to_csv

from .comparison import to_risks
from .plan import Plan

EXAMPLE_TARGET = "photo"
EXAMPLE_SIZE = 60


def next_runs(plan: Plan) -> dict[str, list[str]]:
    """For each model of the next round, the items to run it on: the first ones that it lacks.

    The items are those of the results, in the file's order, and then new ones named "item 41" and so on.
    """
    results = _long_results(plan)
    known = list(dict.fromkeys(results["item"]))
    done = results.groupby("model")["item"].agg(set)
    taken = set(known)
    new = (name for number in count(len(known) + 1) if (name := f"item {number}") not in taken)
    n_items = max(candidate.items + candidate.next for candidate in plan.candidates)
    items = [*known, *islice(new, max(n_items - len(known), 0))]
    runs = {}
    for model, more in plan.next.items():
        has_run = done.get(model, ())
        runs[model] = list(islice((item for item in items if item not in has_run), more))
    return runs


def template(plan: Plan) -> bytes:
    """A CSV file with the results so far, and a line with an empty score for each evaluation to run."""
    # The header tells the direction, when the file comes back. It must not answer an open question.
    header = "score" if plan.higher_is_better else "loss"
    if plan.results and any(question.kind == "direction" for question in plan.results.questions):
        header = plan.results.header or "score"
    return to_csv(_with_next_round(plan).rename(columns={"score": header}))


def simulated_round(plan: Plan) -> bytes:
    """The `template`, filled with made-up passes and failures, to try the plan without running anything.

    The made-up task is a fixed random mixture of the benchmarks, and some items are hard for all models.
    """
    comparison, lines, rates = plan.comparison, _with_next_round(plan), {}
    if comparison:
        mixture = np.random.default_rng(0).dirichlet(np.full(len(comparison.benchmarks), 0.5))
        levels = 0.9 - 0.8 * to_risks(comparison.losses, "range") @ mixture
        rates = dict(zip(comparison.names, levels, strict=True))
    for line in lines.index[lines["score"].isna()]:
        model, item = str(lines.at[line, "model"]), str(lines.at[line, "item"])
        luck = (_fixed_normal(item) + _fixed_normal(model + item)) / np.sqrt(2)
        lines.at[line, "score"] = float(ndtr(luck) < rates.get(model, 0.5))
    return to_csv(lines)


def _fixed_normal(text: str) -> float:
    return float(np.random.default_rng(zlib.crc32(text.encode(errors="replace"))).normal())


def _with_next_round(plan: Plan) -> pd.DataFrame:
    runs = [(model, item, np.nan) for model, items in next_runs(plan).items() for item in items]
    so_far = _long_results(plan).itertuples(index=False)
    lines = pd.DataFrame([*so_far, *runs], columns=["model", "item", "score"])
    if plan.results and plan.results.clusters is not None:
        lines.insert(2, "cluster", lines["item"].map(plan.results.clusters).fillna(""))
    return lines


def _long_results(plan: Plan) -> pd.DataFrame:
    """One row for each result, item by item in the file's order."""
    results = plan.results
    if results is None:
        return pd.DataFrame(columns=["model", "item", "score"])
    frame = results.in_file_order()
    scores = frame.to_numpy().T
    items, models = np.nonzero(~np.isnan(scores))
    return pd.DataFrame(
        {
            "model": np.array(plan.matching.names, dtype=object)[models],
            "item": frame.columns[items],
            "score": scores[items, models],
        }
    )


def example_results() -> bytes:
    """Every example model's real results on a few images of a condition that is not in the table."""
    items = example_items()
    errors = items.errors[EXAMPLE_TARGET]
    chosen = np.sort(np.random.default_rng(0).choice(errors.shape[1], EXAMPLE_SIZE, replace=False))
    columns = {f"{EXAMPLE_TARGET} {i}": 1 - errors[:, i].astype(int) for i in chosen}
    return to_csv(pd.DataFrame({"model": items.names, **columns}))
