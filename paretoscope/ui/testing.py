"""A visitor's tests on their own task: the budget, and the results so far."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from inspect import signature
from typing import Any

from paretoscope.core import InputError, ItemResults, read_items
from paretoscope.core.advice.plan import (
    MAX_BUDGET,
    MAX_CANDIDATES,
    MAX_ROUNDS,
    PlanOptions,
    read_prices,
)
from paretoscope.core.defaults import DEFAULT_CANDIDATES, DEFAULT_MODELS, DEFAULT_ROUNDS
from paretoscope.core.tables import File

from .inputs import linked_options, options_link

DEFAULT_BUDGET = 500
# Each URL parameter that counts something, with its field of `Testing` and its least and largest values.
_COUNTS = {
    "evaluations": ("budget", 0, MAX_BUDGET),
    "items": ("max_items", 1, MAX_BUDGET),
    "set_up": ("max_models", 1, MAX_CANDIDATES),
    "candidates": ("size", 1, MAX_CANDIDATES),
    "rounds": ("rounds", 1, MAX_ROUNDS),
    "own_only": ("ignores_table", 0, 1),
}
# The others have the names of their fields.
_AMOUNTS = ("money", "good_enough")
_TEXTS = ("price_column", "current", "task_name")
_LISTS = ("also", "price")
_READ_OPTIONS = signature(read_items).parameters.keys() - {"source", "models", "higher_is_better"}
_UNDO_STEPS = 20


@dataclass(frozen=True, eq=False)
class ResultsFiles:
    """The files of results, which add up in this order."""

    files: tuple[File, ...]
    is_example: bool = False
    """Whether the app made these results for a built-in table."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """The keywords of `read_items` that were chosen."""
    settled: tuple[str, ...] = ()
    """The keys of the questions whose answers needed no keyword."""


@dataclass(frozen=True)
class Testing:
    """The options of `core.plan`. A `budget` of 0 is none, and with prices `money` takes its place."""

    budget: int = DEFAULT_BUDGET
    max_items: int | None = None
    max_models: int = DEFAULT_MODELS
    size: int = DEFAULT_CANDIDATES
    rounds: int = DEFAULT_ROUNDS
    price_column: str | None = None
    price: tuple[str, ...] = ()
    """The prices that were typed, each as "MODEL=0.02"."""
    money: float = 0.0
    good_enough: float = 0.0
    """The margin in points: hundredths if the results lie between 0 and 1, and otherwise their units."""
    also: tuple[str, ...] = ()
    current: str | None = None
    ignores_table: int = 0
    task_name: str = ""
    results: ResultsFiles | None = None
    higher_is_better: bool | None = None
    earlier: tuple[tuple[ResultsFiles | None, bool | None], ...] = field(default=(), compare=False)
    """The results and their direction before each file was added or removed."""

    @property
    def has_prices(self) -> bool:
        return bool(self.price if self.ignores_table else self.price_column)

    def options(self, results: ItemResults | None) -> PlanOptions:
        own = (*self.also, self.current)
        prices = {name: price for name, price in read_prices(self.price).items() if name in own}
        is_rate = results is None or not ((results.scores < 0) | (results.scores > 1)).any()
        if is_rate and self.good_enough >= 100:
            raise InputError("Every model is within 100 points of the best. Give fewer points.")
        return PlanOptions(
            budget=(self.money if self.has_prices else self.budget) or None,
            cost=(prices or None) if self.ignores_table else self.price_column,
            own_prices=prices,
            margin=self.good_enough / (100 if is_rate else 1),
            also=self.also,
            current=self.current,
            max_models=self.max_models,
            size=self.size,
            rounds=self.rounds,
            max_items=self.max_items,
            higher_is_better=self.higher_is_better,
        )

    def link(self) -> dict[str, list[str]]:
        """The URL parameters. A link cannot carry the results."""
        names = {key: name for key, (name, _, _) in _COUNTS.items()}
        names |= {name: name for name in (*_AMOUNTS, *_TEXTS, *_LISTS)}
        link = {
            key: list(getattr(self, name)) if key in _LISTS else [str(getattr(self, name))]
            for key, name in names.items()
            if getattr(self, name) != getattr(Testing(), name)
        }
        if self.higher_is_better is not None:
            link["results"] = ["higher" if self.higher_is_better else "lower"]
        if self.results:
            link |= options_link(self.results.options, "results_")
            link |= {"results_settled": list(self.results.settled)} if self.results.settled else {}
        return link

    def following(self, link: Mapping[str, Sequence[str]]) -> "Testing":
        """These options as a link has them."""
        changes: dict[str, Any] = {
            name: _count(key, link[key][-1], least, most)
            for key, (name, least, most) in _COUNTS.items()
            if key in link
        }
        changes |= {key: _amount(key, link[key][-1]) for key in _AMOUNTS if key in link}
        changes |= {key: link[key][-1] for key in _TEXTS if key in link}
        changes |= {key: tuple(link[key]) for key in _LISTS if key in link}
        read_prices(changes.get("price", ()))
        if "results" in link:
            if link["results"][-1] not in ("higher", "lower"):
                raise InputError("The link's results must be higher or lower.")
            changes["higher_is_better"] = link["results"][-1] == "higher"
        if self.results and any(key.startswith("results_") for key in link):
            options = linked_options(link, sorted(_READ_OPTIONS), "results_")
            settled = tuple(link.get("results_settled", ()))
            changes["results"] = replace(self.results, options=options, settled=settled)
        return replace(self, **changes)

    def with_results(self, results: ResultsFiles | None) -> "Testing":
        """Other results, as a step that can be undone."""
        old = self.results
        # Before the first file, a direction can only have come from a link that was made with it.
        keeps_direction = results and (old is None or old.is_example == results.is_example)
        return replace(
            self,
            results=results,
            higher_is_better=self.higher_is_better if keeps_direction else None,
            earlier=(*self.earlier, (old, self.higher_is_better))[-_UNDO_STEPS:],
        )

    def undone(self) -> "Testing":
        if not self.earlier:
            return self
        *earlier, (results, higher) = self.earlier
        return replace(self, results=results, higher_is_better=higher, earlier=tuple(earlier))

    def without_results(self) -> "Testing":
        return replace(self, results=None, higher_is_better=None, earlier=(), price_column=None)


def _amount(key: str, text: str) -> float:
    if not re.fullmatch(r"\d{1,15}(\.\d+)?(e-\d+)?", text):
        raise InputError(f"The link's {key} must be a number from 0 up.")
    return float(text)


def _count(key: str, text: str, least: int, most: int) -> int:
    if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
        raise InputError(f"The link's {key} must be a whole number from {least} to {most:,}.")
    return int(text)
