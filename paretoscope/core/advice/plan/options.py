"""What a user asks of a plan, checked once: the budget, the prices and the models to consider."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from paretoscope.core.advice.comparison import Comparison, numeric_columns
from paretoscope.core.arguments import as_list, as_real, wrong
from paretoscope.core.defaults import DEFAULT_CANDIDATES, DEFAULT_MODELS, DEFAULT_ROUNDS
from paretoscope.core.errors import InputError
from paretoscope.core.phrases import quoted

MAX_BUDGET = 1_000_000
MAX_CANDIDATES = 200
MAX_ROUNDS = 100
_MAX_AMOUNT = 1e15

Cost = str | Mapping[str, float] | pd.Series
"""A column of the table, or the price of one evaluation by model."""


@dataclass(frozen=True, kw_only=True)
class PlanOptions:
    """The options of `plan` that are not about the table. `plan` explains them."""

    budget: float | None = None
    cost: Cost | None = None
    own_prices: Mapping[str, float] = field(default_factory=dict)
    """Prices that the command and the page lay over those of a column."""
    margin: float = 0
    also: Iterable[str] = ()
    current: str | None = None
    max_models: int = DEFAULT_MODELS
    size: int = DEFAULT_CANDIDATES
    rounds: int = DEFAULT_ROUNDS
    max_items: int | None = None
    higher_is_better: bool | None = None

    def __post_init__(self) -> None:
        checked: dict[str, Any] = {
            "margin": _amount(self.margin, "The margin"),
            "also": tuple(
                dict.fromkeys(_name(each, "also") for each in as_list(self.also, "also"))
            ),
            "max_models": whole_number(
                self.max_models, "number of models to set up", MAX_CANDIDATES
            ),
            "size": whole_number(self.size, "number of candidates", MAX_CANDIDATES),
            "rounds": whole_number(self.rounds, "number of rounds", MAX_ROUNDS),
        }
        if len(checked["also"]) > MAX_CANDIDATES:
            raise InputError(
                f"A plan takes at most {MAX_CANDIDATES} models of your own. Give fewer."
            )
        if isinstance(self.cost, Mapping | pd.Series):
            checked["cost"] = {
                str(name): _amount(price, f"The price of {quoted(str(name))}")
                for name, price in self.cost.items()
                if not (isinstance(price, float) and math.isnan(price))
            }
        elif not isinstance(self.cost, str | None):
            raise wrong("cost", "a column's name, or prices by model", self.cost)
        if as_real(self.budget) == 0:
            raise InputError(
                "The budget must be above 0. Leave it out to decide without more tests."
            )
        if self.budget is not None and self.cost is None:
            checked["budget"] = whole_number(self.budget, "budget", MAX_BUDGET)
        elif self.budget is not None:
            checked["budget"] = _amount(self.budget, "The budget")
        if self.current is not None:
            checked["current"] = _name(self.current, "current")
        if self.max_items is not None:
            checked["max_items"] = whole_number(self.max_items, "number of items", MAX_BUDGET)
        higher = self.higher_is_better
        if higher is not None and not (
            isinstance(higher, int | np.integer | np.bool_) and higher in (0, 1)
        ):
            raise wrong("higher_is_better", "True or False", higher)
        vars(self).update(checked)

    @property
    def own_models(self) -> tuple[str, ...]:
        """The models that the user named, which are tested whatever the table says."""
        return tuple(dict.fromkeys([*self.also, *filter(None, [self.current])]))

    def prices(self, comparison: Comparison | None) -> dict[str, float] | None:
        """The price of one evaluation, for each model that has one. None if the budget is not money."""
        if not isinstance(self.cost, str):
            return None if self.cost is None else dict(self.cost)
        if comparison is None:
            raise InputError(
                "Without a table, give cost as prices by model, not as a column's name."
            )
        (column,) = numeric_columns(comparison.table, [self.cost])
        if column in comparison.speeds:
            raise InputError(
                f"The column {quoted(column)} is a speed, in which more is cheaper, so it is no price. "
                "Choose a time or a price."
            )
        prices = comparison.table.scores[column].dropna()
        if not prices.between(0, _MAX_AMOUNT).all():
            raise InputError(
                f"The column {quoted(column)} holds a number that is no price. Choose another."
            )
        return dict(zip(prices.index.tolist(), prices.tolist(), strict=True)) | dict(
            self.own_prices
        )


@dataclass(frozen=True)
class Failures:
    """What went wrong while `run` called the user's function. Each mapping is by model."""

    evaluations: Mapping[str, int] = field(default_factory=dict)
    """How many evaluations gave no score. They count against the budget."""
    lost_items: Mapping[str, int] = field(default_factory=dict)
    """How many items were given up."""
    dropped: Mapping[str, str] = field(default_factory=dict)
    """The models that kept failing, each with its last error."""
    outage: Mapping[str, str] = field(default_factory=dict)
    """The same, where several failed in a row, so that the fault is not theirs and the run stops."""


def read_prices(texts: Iterable[str]) -> dict[str, float]:
    """Prices as the command line and a link write them: "MODEL=0.02"."""
    prices = {}
    for text in texts:
        name, _, price = text.rpartition("=")
        try:
            prices[_name(name, "price")] = _amount(float(price), "A price")
        except ValueError:
            raise InputError(
                f"The price {quoted(text)} needs a model and a number from 0 up, as in mine=0.02."
            ) from None
    return prices


def whole_number(value: object, what: str, most: int) -> int:
    number = as_real(value)
    if not (1 <= number <= most and number.is_integer()):
        raise InputError(f"The {what} must be a whole number from 1 to {most:,}, not {value!r}.")
    return int(number)


def _amount(value: object, what: str) -> float:
    if not 0 <= (amount := as_real(value)) <= _MAX_AMOUNT:
        raise wrong(what, "a number from 0 up", value)
    return amount


def _name(value: object, argument: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise wrong(argument, "a model's name", value)
    return value.strip()
