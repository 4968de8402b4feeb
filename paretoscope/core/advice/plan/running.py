"""Running a plan to its end, by calling the user's function. See docs/reference/run.md."""

import hashlib
import json
import math
import os
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import fields, replace
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import pandas as pd

from paretoscope.core.advice import describe
from paretoscope.core.advice.comparison import Comparison, compare_source
from paretoscope.core.arguments import as_list, wrong
from paretoscope.core.defaults import DEFAULT_BATCH
from paretoscope.core.errors import InputError
from paretoscope.core.tables import TableSource

from .allocation import affordable
from .log import Log
from .options import MAX_BUDGET, Failures, PlanOptions, whole_number
from .planning import known_names, plan_from
from .record import Plan

Evaluate = Callable[[str, Any], Iterable[float | None] | None]

_MAX_WORKERS = 256
# An item is given up after it has failed this often with one model.
_ATTEMPTS = 3
# A model is dropped after this many calls in a row without a score, or half as many if it never had one.
_MAX_STREAK = 8
# The run ends if this many models are dropped before any has given a score.
_MAX_HOPELESS_STARTS = 3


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
    if options.higher_is_better is None and comparison and comparison.has_only_losses:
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
    shuffled = _Shuffled(items)
    options = replace(options, max_items=min(options.max_items or MAX_BUDGET, len(shuffled.order)))
    plan_from(comparison, None, options)  # So that a wrong option shows before a log is begun.
    log = Log(
        None if log_file is None else Path(log_file).expanduser(),
        shuffled.labels(with_fingerprint=log_file is not None),
        None if clusters is None else shuffled.aligned(clusters),
        higher_is_better=options.higher_is_better is None or bool(options.higher_is_better),
        models=known_names(comparison, options),
    )
    caller = _Caller(evaluate, shuffled, log, options.prices(comparison), budget)
    while True:
        plan = plan_from(comparison, log.results(), options, caller.failures())
        if on_round:
            on_round(plan)
        if not plan.next:
            return plan
        caller.run_round(plan.next, workers=workers, batch_size=batch_size)
        if not log.results() and len(caller.dropped) >= min(_MAX_HOPELESS_STARTS, len(plan.next)):
            raise InputError(
                f"No call has given a score. {describe.plan.dropped(caller.dropped)}"
            ) from caller.error


class _Shuffled:
    """The user's items in one fixed random order."""

    def __init__(self, items: Iterable[Any]) -> None:
        if isinstance(items, str):
            raise wrong("items", "a list of your task's items", items)
        self._items: Any = items
        if not (isinstance(items, pd.DataFrame | pd.Series | np.ndarray) and items.ndim):
            self._items = as_list(items, "items", "a list of your task's items")
        if not len(self._items):
            raise InputError("There are no items. Give at least one.")
        # NumPy promises that this generator's numbers never change, so an old log still fits.
        self.order = np.random.RandomState(0).permutation(len(self._items))[:MAX_BUDGET]

    def at(self, places: Sequence[int]) -> Any:
        rows = self.order[places]
        if isinstance(self._items, list):
            return [self._items[row] for row in rows]
        return self._items.take(rows, axis=0)

    def labels(self, *, with_fingerprint: bool) -> list[str]:
        """Each item's number in the user's order, with a mark that tells these items from any others."""
        mark = ""
        if with_fingerprint:
            try:
                text = json.dumps(self._items, default=_as_plain, skipkeys=True)
            except (ValueError, RecursionError):
                raise InputError(
                    "These items cannot be told apart in a log. Give their ids as the items."
                ) from None
            mark = f" of set {hashlib.sha256(text.encode()).hexdigest()[:10]}"
        return [f"item {row + 1}{mark}" for row in self.order.tolist()]

    def aligned(self, clusters: Iterable[Any]) -> list[str]:
        names = as_list(clusters, "clusters", "a list with a name for each item")
        if len(names) != len(self._items):
            raise InputError(
                f"There are {len(self._items):,} items and {len(names):,} clusters. Give one for each."
            )
        return [str(names[row]) for row in self.order]


def _as_plain(value: Any) -> Any:
    """What JSON can hold of an item, the same in every process."""
    if isinstance(value, pd.DataFrame | pd.Series | np.ndarray | np.generic):
        return np.asarray(value).tolist()
    if isinstance(value, set | frozenset):
        return sorted(map(repr, value))
    return getattr(value, "__dict__", None) or repr(value).partition(" at 0x")[0]


class _Caller:
    """Makes a round's calls, retries and logs them, and keeps them within the budget."""

    def __init__(
        self,
        evaluate: Evaluate,
        items: _Shuffled,
        log: Log,
        prices: Mapping[str, float] | None,
        budget: float,
    ) -> None:
        self._evaluate, self._items, self._log, self._prices = evaluate, items, log, prices
        self._left = budget - sum(
            self._price(model) * (len(log.scores[model]) + log.failures[model].total())
            for model in {*log.scores, *log.failures}
        )
        self._streaks: Counter[str] = Counter()
        self._lock, self._is_stopping = Lock(), False
        self.dropped: dict[str, str] = {}
        self.error: Exception | None = None

    def failures(self) -> Failures:
        failed = {model: counts for model, counts in self._log.failures.items() if counts}
        lost = {
            model: sum(self._is_lost(model, place) for place in counts)
            for model, counts in failed.items()
        }
        return Failures(
            evaluations={model: counts.total() for model, counts in failed.items()},
            lost_items={model: n for model, n in lost.items() if n},
            dropped=dict(self.dropped),
        )

    def run_round(self, wanted: Mapping[str, int], *, workers: int, batch_size: int) -> None:
        batches = []
        for model, n_items in wanted.items():
            done = self._log.scores[model]
            lacking = (
                at
                for at in range(len(self._items.order))
                if at not in done and not self._is_lost(model, at)
            )
            places = list(islice(lacking, n_items))
            batches += [
                (model, places[at : at + batch_size]) for at in range(0, n_items, batch_size)
            ]
        if workers == 1:  # The user's function may need her own thread.
            for batch in batches:
                self._run_batch(*batch)
            return
        with ThreadPoolExecutor(workers) as pool:
            try:
                for future in as_completed(
                    [pool.submit(self._run_batch, *batch) for batch in batches]
                ):
                    future.result()
            except BaseException:
                self._is_stopping = (
                    True  # Calls that have begun are paid for, so they finish and are logged.
                )
                raise

    def _price(self, model: str) -> float:
        return 1.0 if self._prices is None else self._prices.get(model, 0.0)

    def _is_lost(self, model: str, place: int) -> bool:
        return (
            self._log.failures[model][place] >= _ATTEMPTS and place not in self._log.scores[model]
        )

    def _run_batch(self, model: str, places: list[int]) -> None:
        queue, is_retrying, has_scored = deque(places), False, False
        while queue:
            with self._lock:
                # Once a whole call has failed, single items find a bad one, or a bad model, cheaply.
                size = 1 if is_retrying or self._streaks[model] else len(queue)
                if price := self._price(model):
                    size = min(size, affordable(self._left, price))
                if not size or model in self.dropped or self._is_stopping:
                    return
                self._left -= size * price
            called = [queue.popleft() for _ in range(size)]
            scores, problem = self._call(model, called)
            failed = [
                place for place, score in zip(called, scores, strict=True) if math.isnan(score)
            ]
            with self._lock:
                self._log.add(model, called, scores)
                queue.extend(place for place in failed if not self._is_lost(model, place))
                # After a score in this batch, further failures are the items' and not the model's.
                has_scored |= len(failed) < size
                is_retrying |= not has_scored
                self._streaks[model] = 0 if has_scored else self._streaks[model] + 1
                if self._streaks[model] >= (
                    _MAX_STREAK if self._log.scores[model] else _MAX_STREAK // 2
                ):
                    self.dropped[model] = problem

    def _call(self, model: str, places: list[int]) -> tuple[list[float], str]:
        """The scores, with NaN for a failure, and what to say if all are."""
        try:
            returned = self._evaluate(model, self._items.at(places))
            given = [None] * len(places) if returned is None else list(returned)
            if len(given) != len(places):
                raise ValueError(f"it gave {len(given):,} scores for {len(places):,} items")
            scores = [math.nan if pd.isna(score) else float(score) for score in given]
        except Exception as error:
            self.error = error
            return [math.nan] * len(places), f"{type(error).__name__}: {error}"
        return [score if math.isfinite(score) else math.nan for score in scores], "it gave no score"
