"""Running a plan to its end, by calling the user's function. See docs/reference/run.md."""

import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from paretoscope.core.advice import describe
from paretoscope.core.advice.comparison import Comparison, compare_source
from paretoscope.core.arguments import wrong
from paretoscope.core.defaults import DEFAULT_BATCH
from paretoscope.core.errors import InputError
from paretoscope.core.tables import TableSource

from .calls import Caller, Evaluate
from .log import Items, Log, locked
from .options import MAX_BUDGET, PlanOptions, whole_number
from .planning import known_names, plan_from
from .record import Plan

_MAX_WORKERS = 256


def show_progress(plan: Plan) -> None:
    print(describe.plan.progress(plan), file=sys.stderr, flush=True)


def run(
    table: TableSource | None,
    evaluate: Evaluate,
    items: Iterable[Any],
    *,
    budget: float,
    log_file: str | os.PathLike[str] | None = None,
    workers: int = 1,
    batch_size: int = DEFAULT_BATCH,
    clusters: Iterable[Any] | None = None,
    on_round: Callable[[Plan], object] | None = show_progress,
    **options: Any,
) -> Plan:
    """Follow `plan` to its decision: shuffle your items once, and call `evaluate` for each round.

    Parameters
    ----------
    table
        As in `plan`. With None, the candidates are those of `also`.
    evaluate
        `evaluate(model, some_items)` returns a score for each item, and None where that failed. If it
        raises an exception, they all failed. Failures are retried a little, and count against the budget.
    items
        Your task's items. From a DataFrame, Series or array `evaluate` gets a part, and otherwise a list.
    budget
        The evaluations to spend or, with `cost`, the money. It is never exceeded.
    log_file
        A CSV file that gets every result at once. If it exists, the run goes on from there.
    workers
        How many calls may run side by side, in threads.
    batch_size
        The most items in one call, and so the most that an interruption can lose of it.
    clusters
        For each item, the name of the group that it belongs to, such as its passage.
    on_round
        Called with each round's plan, and with the last. By default it prints the progress.
    **options
        Any other options of `plan`. Higher scores are better unless `higher_is_better=False`.

    Returns
    -------
    Plan
        The decision. Its `warnings` name the models that kept failing.

    Examples
    --------
    >>> def evaluate(model, numbers):
    ...     return [number % 10 < {"A": 4, "B": 9}[model] for number in numbers]
    >>> run(None, evaluate, range(500), budget=200, also=["A", "B"], on_round=None).choice
    'B'
    """
    own = {
        each.name: options.pop(each.name) for each in fields(PlanOptions) if each.name in options
    }
    return run_from(
        None if table is None else compare_source(table, **options),
        evaluate,
        items,
        PlanOptions(budget=budget, **own),
        log_file=log_file,
        workers=workers,
        batch_size=batch_size,
        clusters=clusters,
        on_round=on_round,
    )


def run_from(
    comparison: Comparison | None,
    evaluate: Evaluate,
    items: Iterable[Any],
    options: PlanOptions,
    *,
    log_file: str | os.PathLike[str] | None,
    workers: int,
    batch_size: int,
    clusters: Iterable[Any] | None = None,
    on_round: Callable[[Plan], object] | None,
) -> Plan:
    """Run from a comparison. See `run`."""
    if (budget := options.budget) is None:
        raise InputError(
            "A run needs a budget. Give the evaluations, or with prices the money, to spend."
        )
    if options.higher_is_better is None and comparison and not any(comparison.higher_is_better):
        raise InputError(
            "Lower is better throughout the table, so say which way your own scores go: "
            "higher_is_better=False or True, or in the command --results-lower or --results-higher."
        )
    if not callable(evaluate):
        raise wrong("evaluate", "a function of a model's name and some items", evaluate)
    if not (on_round is None or callable(on_round)):
        raise wrong("on_round", "a function of a plan, or None", on_round)
    if not isinstance(log_file, str | os.PathLike | None):
        raise wrong("log_file", "a file's path", log_file)
    workers = whole_number(workers, "number of workers", _MAX_WORKERS)
    batch_size = whole_number(batch_size, "batch size", MAX_BUDGET)
    shuffled = Items(items)
    options = replace(options, max_items=min(options.max_items or MAX_BUDGET, len(shuffled.order)))
    # This shows a wrong option before a log is begun.
    n_candidates = len(plan_from(comparison, None, options).candidates)
    path = None if log_file is None else Path(log_file).expanduser()
    with locked(path):
        log = Log(
            path,
            shuffled.labels(with_fingerprint=path is not None),
            None if clusters is None else shuffled.aligned(clusters),
            higher_is_better=options.higher_is_better is None or bool(options.higher_is_better),
            models=known_names(comparison, options),
        )
        prices = options.prices(comparison)
        caller = Caller(
            evaluate, shuffled, log, prices=prices, budget=budget, batch_size=batch_size
        )
        while True:
            results, failures = log.results(), caller.failures(n_candidates)
            if failures.outage and results is None:
                problem = f"No call has given a score: {describe.plan.errors(failures.outage)}."
                raise InputError(problem) from caller.error
            plan = plan_from(comparison, results, options, failures)
            if on_round:
                on_round(plan)
            if not plan.next:
                return plan
            caller.run_round(plan.next, workers)
