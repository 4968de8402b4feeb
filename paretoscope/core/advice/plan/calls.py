"""Calling the user's function: within the budget, with retries, and without wasting it on an outage."""

import math
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice
from threading import Lock
from typing import Any

import pandas as pd

from .allocation import affordable
from .log import Items, Log
from .options import Failures

Evaluate = Callable[[str, Any], Iterable[float | None] | None]

# An item is given up after it has failed this often with one model.
_ATTEMPTS = 3
# A model is dropped after failed calls on this many items in a row, or half as many if it never
# had a score.
_MAX_STREAK = 8
# The seconds before such a call is retried. They double each time, to about 13 in all.
_FIRST_PAUSE = 0.1
# This many models dropped in a row, or two of which one had worked, mean that the fault is not theirs.
_MAX_DROPS = 3


class Caller:
    """Makes a round's calls, retries them, and logs them."""

    def __init__(
        self,
        evaluate: Evaluate,
        items: Items,
        log: Log,
        *,
        prices: Mapping[str, float] | None,
        budget: float,
        batch_size: int,
    ) -> None:
        self._evaluate, self._items, self._log, self._prices = evaluate, items, log, prices
        self._left = budget - sum(
            self._price(model) * (len(log.scores[model]) + log.failures[model].total())
            for model in {*log.scores, *log.failures}
        )
        self._batch_size = batch_size
        self._streaks: defaultdict[str, set[int]] = defaultdict(set)
        """For each model, the first item of each call that has failed since its last score."""
        self._suspects: set[int] = set()
        """The items that failed alone. They may fail a whole call, so they are always run alone."""
        self._dropped: dict[str, str] = {}
        self._dropped_in_a_row: dict[str, str] = {}
        self._lock, self._is_stopping = Lock(), False
        self.error: Exception | None = None

    def failures(self, n_candidates: int) -> Failures:
        """What has gone wrong so far. The models that an outage hit are not held to blame."""
        failed = {model: counts for model, counts in self._log.failures.items() if counts}
        lost = {
            model: sum(self._is_lost(model, at) for at in counts)
            for model, counts in failed.items()
        }
        is_outage = self._is_outage or len(self._dropped) >= n_candidates
        outage = (self._dropped_in_a_row or self._dropped) if is_outage else {}
        return Failures(
            evaluations={model: counts.total() for model, counts in failed.items()},
            lost_items={model: n for model, n in lost.items() if n},
            dropped={model: error for model, error in self._dropped.items() if model not in outage},
            outage=dict(outage),
        )

    def run_round(self, wanted: Mapping[str, int], workers: int) -> None:
        batches, size = [], self._batch_size
        for model, n_items in wanted.items():
            done, places = self._log.scores[model], range(len(self._items.order))
            lacking = list(
                islice(
                    (at for at in places if at not in done and not self._is_lost(model, at)),
                    n_items,
                )
            )
            batches += [(model, lacking[at : at + size]) for at in range(0, n_items, size)]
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
                # Calls that have begun are paid for, so they finish and are logged.
                self._is_stopping = True
                raise

    @property
    def _is_outage(self) -> bool:
        had_worked = any(self._log.scores[model] for model in self._dropped_in_a_row)
        return len(self._dropped_in_a_row) >= (2 if had_worked else _MAX_DROPS)

    def _price(self, model: str) -> float:
        return 1.0 if self._prices is None else self._prices.get(model, 0.0)

    def _is_lost(self, model: str, place: int) -> bool:
        return (
            self._log.failures[model][place] >= _ATTEMPTS and place not in self._log.scores[model]
        )

    def _run_batch(self, model: str, places: list[int]) -> None:
        queue = deque(sorted(places, key=self._suspects.__contains__))
        is_retrying = has_scored = False
        while queue and (called := self._begin(model, queue, alone=is_retrying)):
            try:
                scores, problem = self._call(model, called)
            except BaseException:  # It was interrupted, but may have been paid for.
                with self._lock:
                    self._log.add(model, called, [math.nan] * len(called))
                raise
            failed = [at for at, score in zip(called, scores, strict=True) if math.isnan(score)]
            # After a score in this batch, further failures are the items' and not the model's.
            has_scored |= len(failed) < len(called)
            is_retrying |= len(failed) == len(called)
            with self._lock:
                is_first_attempt = not self._log.failures[model][called[0]]
                self._log.add(model, called, scores)
                queue.extend(at for at in failed if not self._is_lost(model, at))
                if len(failed) < len(called):
                    self._dropped_in_a_row.clear()
                    self._streaks[model].clear()
                elif len(called) > 1 and is_first_attempt:
                    self._batch_size = max(self._batch_size // 2, 1)
                elif len(called) == 1 and has_scored:
                    self._suspects.update(failed)
                if has_scored:
                    continue
                self._streaks[model].add(called[0])
                streak = len(self._streaks[model])
                if streak >= (_MAX_STREAK if self._log.scores[model] else _MAX_STREAK // 2):
                    self._dropped[model] = self._dropped_in_a_row[model] = problem
                    return
            time.sleep(_FIRST_PAUSE * 2 ** (streak - 1))

    def _begin(self, model: str, queue: deque[int], *, alone: bool) -> list[int]:
        """Take the next call's items from the queue and pay for them, unless it is time to stop."""
        with self._lock:
            if model in self._dropped or self._is_stopping or self._is_outage:
                return []
            # Once a whole call has failed, single items find a bad one, or a bad model, cheaply.
            is_doubtful = alone or self._streaks[model] or self._dropped_in_a_row
            size = (
                1
                if is_doubtful
                else max(min(len(set(queue) - self._suspects), self._batch_size), 1)
            )
            if price := self._price(model):
                size = min(size, affordable(self._left, price))
            self._left -= size * price
            if called := [queue.popleft() for _ in range(size)]:
                self._log.begin(model, called)
            return called

    def _call(self, model: str, places: list[int]) -> tuple[list[float], str]:
        """The scores, with NaN for a failure, and what to say if all are."""
        try:
            returned = self._evaluate(model, self._items.at(places))
            if isinstance(returned, Mapping | set | str):
                raise TypeError(f"it gave a {type(returned).__name__}, and not a list of scores")
            given = [None] * len(places) if returned is None else list(returned)
            if len(given) != len(places):
                raise ValueError(f"it gave {len(given):,} scores for {len(places):,} items")
            scores = [math.nan if pd.isna(score) else float(score) for score in given]
        except Exception as error:
            self.error = error
            return [math.nan] * len(places), f"{type(error).__name__}: {error}"
        return [score if math.isfinite(score) else math.nan for score in scores], "it gave no score"
