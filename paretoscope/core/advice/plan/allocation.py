"""How many evaluations the next round has, and which models get them."""

import numpy as np

from paretoscope.core.arrays import Floats, Indices

# Setting a model up is work too, so a round holds few models, with several items each on average.
_MAX_MODELS = 16
_MIN_MEAN_ITEMS = 4
_MIN_ROUND = 20


def round_size(budget: int, used: int, rounds: int) -> tuple[int, int, int]:
    """The next round's evaluations, its number from 1, and the number of rounds in all.

    The rounds are equal parts of the budget, so the evaluations used tell which one is next.

    >>> round_size(500, 0, 5), round_size(500, 390, 5), round_size(45, 0, 5)
    ((100, 1, 5), (110, 5, 5), (22, 1, 2))
    """
    rounds = max(min(rounds, budget // _MIN_ROUND), 1)
    done = min(round(used * rounds / budget), rounds - 1)
    return max((budget - used) // (rounds - done), 1), done + 1, rounds


def shares(draws: Floats, leader: int) -> Floats:
    """Each model's share of all evaluations, from `draws` of the levels.

    A rival's share grows as the square root of what it stands to gain over the `leader` when it is
    the best. The leader is compared with each of them, and so gets the root of their summed squares.
    """
    best = draws.argmax(axis=1)
    gains = draws[np.arange(len(draws)), best] - draws[:, leader]
    weights = np.sqrt(np.bincount(best, gains, draws.shape[1]))
    weights[leader] = np.linalg.norm(weights) or 1.0
    return weights / weights.sum()


def allocate(
    shares: Floats, done: Indices, evaluations: int, *, room: Indices, first: Indices
) -> Indices:
    """Split `evaluations` so as to bring the models' totals toward their `shares`.

    No model gets more than its `room`. The models in `first` get a few items whatever their share.

    >>> none, plenty = np.array([], dtype=int), np.array([99, 99])
    >>> allocate(np.array([0.5, 0.5]), np.array([10, 0]), 20, room=plenty, first=none)
    array([ 5, 15])
    """
    start = np.zeros(len(done), dtype=np.intp)
    if len(first):
        start[first] = np.minimum(min(_MIN_MEAN_ITEMS, evaluations // len(first)), room[first])
    done, room, evaluations = done + start, room - start, evaluations - int(start.sum())

    wanted = _fill(shares, done, room, evaluations)
    n_models = min(_MAX_MODELS, max(evaluations // _MIN_MEAN_ITEMS, min(evaluations, 2)))
    neediest = np.argsort(-wanted, kind="stable")[:n_models]
    is_chosen = np.isin(np.arange(len(done)), neediest[wanted[neediest] >= min(1, wanted.max())])
    wanted = _fill(shares * is_chosen, done, room, evaluations)
    return start + np.diff(np.round(np.cumsum(wanted)), prepend=0).astype(np.intp).clip(0, room)


def _fill(shares: Floats, done: Indices, room: Indices, evaluations: int) -> Floats:
    """Raise all totals to a common multiple of their shares, until the evaluations are spent."""
    is_open = shares > 0
    if not is_open.any():
        return np.zeros(len(shares))
    # What is spent is linear in the multiple between the points where a model starts or is full.
    multiples = np.unique(np.array([done, done + room])[:, is_open] / shares[is_open])
    spent = np.clip(np.outer(multiples, shares) - done, 0, room).sum(axis=1)
    return np.clip(np.interp(evaluations, spent, multiples) * shares - done, 0, room)
