"""Which model answers the user's question, and which tests would tell most about that."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import cached_property

# A round buys at least this many evaluations at the median price.
_MIN_ROUND = 20
# The first round sets up this many models, and the last of them may join half way through the budget.
_FIRST_MODELS = 4
# A further model is set up only if it has this share of all that is left to find out.
_WORTH_SETTING_UP = 0.01
# A model that the user names starts with this many items, whatever its share.
_FIRST_ITEMS = 5
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Outlook:
    """Draws of the candidates' mean results, one a row, with what the user is looking for.

    In each draw the answer is the cheapest model within `margin` of the best, and of those the best.
    """

    draws: Floats
    prices: Floats
    margin: float

    @cached_property
    def is_good_enough(self) -> Mask:
        return self.draws >= self.draws.max(axis=1, keepdims=True) - self.margin

    @cached_property
    def seeks_bargain(self) -> bool:
        """Whether the answer can be another model than the best."""
        return bool(self.margin and np.ptp(self.prices))

    @cached_property
    def answers(self) -> Indices:
        if not self.seeks_bargain:
            return self.draws.argmax(axis=1)
        prices = np.where(self.is_good_enough, self.prices, np.inf)
        is_cheapest = prices == prices.min(axis=1, keepdims=True)
        return np.where(is_cheapest, self.draws, -np.inf).argmax(axis=1)

    @cached_property
    def chances(self) -> Floats:
        """Each model's chance of being the answer."""
        return np.bincount(self.answers, minlength=len(self.prices)) / len(self.draws)

    def needs(self, choice: int) -> Floats:
        """How much it matters to know each model better, if `choice` is to be shown right or wrong.

        Each draw in which the choice is not the answer blames the comparison of two models. A model
        that is in several comparisons serves them all at once, so it gets the root of their squares.
        """
        n_models, best = len(self.prices), self.draws.argmax(axis=1)
        one, other = np.full(len(best), choice), best
        blame = self.draws.max(axis=1) - self.draws[:, choice]
        if self.seeks_bargain:
            # If the choice is good enough, a cheaper model is too, and has to be shown close to the best.
            one = np.where(self.is_good_enough[:, choice], self.answers, choice)
            other = np.where(one == best, self.draws.mean(axis=0).argmax(), best)
            blame = 1.0 * (self.answers != choice)
        pairs = np.bincount(one * n_models + other, blame, n_models**2).reshape(n_models, n_models)
        return np.linalg.norm(pairs + pairs.T, axis=1)


def round_size(budget: float, spent: float, rounds: int, price: float) -> tuple[float, int, int]:
    """What the next round may spend, its number from 1, and the number of rounds in all.

    The rounds are equal parts of the budget, so what is spent tells which one is next.

    >>> round_size(500, 0, 5, 1), round_size(500, 390, 5, 1), round_size(45, 0, 5, 1)
    ((100.0, 1, 5), (110.0, 5, 5), (22.5, 1, 2))
    """
    rounds = max(min(rounds, int(budget / price / _MIN_ROUND)), 1)
    done = min(round(spent * rounds / budget), rounds - 1)
    return (budget - spent) / (rounds - done), done + 1, rounds


def models_to_run(
    outlook: Outlook, choice: int, is_set_up: Mask, *, max_models: int, progress: float
) -> Mask:
    """The models that are set up already, and the most promising others for their price.

    The `max_models` are admitted gradually, with the `progress` through the budget from 0 to 1, so that
    early results can say which kind of model to try next.
    """
    first = min(_FIRST_MODELS, max_models)
    allowed = round(first + (max_models - first) * min(2 * progress, 1))
    needs = outlook.needs(choice)
    promise = np.where(is_set_up, 0, needs / np.sqrt(outlook.prices))
    promise[needs < _WORTH_SETTING_UP * needs.sum()] = 0
    promise[choice] = 0 if is_set_up[choice] else np.inf
    new = np.argsort(-promise, kind="stable")[: max(allowed - is_set_up.sum(), 0)]
    return is_set_up | np.isin(np.arange(len(needs)), new[promise[new] > 0])


def allocate(
    needs: Floats, prices: Floats, done: Indices, *, amount: float, room: Indices, first: Mask
) -> Indices:
    """Spend `amount` so as to bring each model's items toward a share ∝ its need / √ its price.

    No model gets more than its `room`. Those in `first` get a few items whatever their need.

    >>> two, none = np.ones(2), np.zeros(2, dtype=bool)
    >>> allocate(two, two, np.array([10, 0]), amount=20, room=np.array([99, 99]), first=none)
    array([ 5, 15])
    """
    more = np.zeros(len(done), dtype=np.intp)
    if first.any():
        more[first] = np.minimum(
            min(_FIRST_ITEMS, affordable(amount, prices[first].sum())), room[first]
        )
    left = max(amount - float(more @ prices), 0)
    wanted = (
        more
        + _fill(needs * np.sqrt(prices), (done + more) * prices, (room - more) * prices, left)
        / prices
    )
    more = np.minimum(np.floor(wanted + _ROUNDING), room).astype(np.intp)
    for at in np.argsort(more - wanted, kind="stable"):
        if more[at] < min(wanted[at], room[at]) and affordable(
            amount - float(more @ prices), prices[at]
        ):
            more[at] += 1
    return more


def affordable(amount: float, price: float) -> int:
    """How many evaluations at this `price` the `amount` pays for."""
    return max(int(amount / price + _ROUNDING), 0)


def _fill(shares: Floats, done: Floats, room: Floats, amount: float) -> Floats:
    """Raise all totals to a common multiple of their shares, until the `amount` is spent."""
    is_open = shares > 0
    if not is_open.any():
        return np.zeros(len(shares))
    # What is spent is linear in the multiple between the points where a model starts or is full.
    multiples = np.unique(np.array([done, done + room])[:, is_open] / shares[is_open])
    spent = np.clip(np.outer(multiples, shares) - done, 0, room).sum(axis=1)
    return np.clip(np.interp(amount, spent, multiples) * shares - done, 0, room)
