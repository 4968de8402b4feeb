"""Set covers without a proof, by greedy choice and local search, and lower bounds to judge them by."""

import heapq
import math
import random
from functools import cache

import numpy as np

from paretoscope.core.arrays import Indices, Mask

from .exact import bit_rows

# Where sets are large, gains are estimated from about this many of the uncovered elements.
_MAX_COUNTED = 64
# This is added to a score to keep the local search from undoing its last move.
_TABU_PENALTY = 1e15


def greedy_cover(covers: Mask) -> list[int]:
    """Keep taking the row of `covers` that covers most of what is left, the cheapest of equals."""
    sets = bit_rows(covers)
    uncovered = (1 << covers.shape[1]) - 1
    # Gains only fall, so a stale gain is an upper bound and is refreshed when it reaches the top.
    heap = [(-bits.bit_count(), s) for s, bits in enumerate(sets)]
    heapq.heapify(heap)
    chosen = []
    while uncovered:
        stale, s = heap[0]
        gain = -(sets[s] & uncovered).bit_count()
        if gain == stale:
            chosen.append(s)
            uncovered &= ~sets[s]
        heapq.heapreplace(heap, (gain, s))
    return chosen


def swap_for_cheaper(covers: Mask, cover: list[int]) -> list[int]:
    """Drop needless members and swap each for the cheapest that can replace it, until none moves."""
    counts = covers[cover].sum(axis=0)
    while True:
        kept = []
        for member in sorted(cover, reverse=True):
            counts -= covers[member]
            own = (counts == 0).nonzero()[0]
            if len(own):
                options = covers[: member + 1, own[0]].nonzero()[0]
                can_replace = covers[options[:, None], own].all(axis=1)
                kept.append(int(options[can_replace.argmax()]))
                counts += covers[kept[-1]]
        if sorted(kept) == sorted(cover):
            return kept
        cover = kept


def shrink_cover(covers: Mask, start: list[int], *, goal: int, steps: int) -> list[int] | None:
    """Search `covers` for covers no larger than `start`, down to `goal` sets. Give the last found.

    Each of the `steps` swaps one member for the best set that covers a random uncovered element. It
    also raises the weights of the elements still uncovered, so that hard ones come to matter most.
    `start` need not be a cover. The seed is fixed: the result depends on the arguments alone.
    """
    by_element = np.ascontiguousarray(covers.T)

    @cache
    def elements_of(s: int) -> Indices:
        return covers[s].nonzero()[0]

    @cache
    def sets_covering(h: int) -> Indices:
        return by_element[h].nonzero()[0]

    members, n_slots = list(start), len(start)
    # The member in slot i adds n_slots + i to its elements' codes. A code below 2·n_slots thus
    # names an element's only cover, and one bincount gives what each member's leaving would lose.
    codes = np.zeros(covers.shape[1], dtype=np.intp)
    for slot, member in enumerate(members):
        codes[elements_of(member)] += n_slots + slot
    weights = np.ones(covers.shape[1])
    # Ages lie below 1 and weights are whole numbers, so an age only breaks a tie, in favour of
    # what has waited longest. A slot that is given up for good has an infinite age.
    slot_ages, set_ages = np.zeros(n_slots), np.zeros(len(covers))
    draw = random.Random(0).random
    newest, size = 0, n_slots

    def vacate(protected: int | None) -> int:
        """Remove the member that is least missed, unless its slot is `protected`. Give its slot."""
        totals = np.bincount(np.minimum(codes, 2 * n_slots), weights, 2 * n_slots)
        losses = totals[n_slots : 2 * n_slots] + slot_ages
        if protected is not None:
            losses[protected] += _TABU_PENALTY
        slot = int(losses.argmin())
        codes[elements_of(members[slot])] -= n_slots + slot
        return slot

    found = None
    for step in range(1, steps + 1):
        while codes.all():
            found = [members[slot] for slot in np.flatnonzero(slot_ages < 1)]
            if size <= max(goal, 1):
                return found
            slot_ages[vacate(None)] = np.inf
            size -= 1
        slot, age = vacate(newest), step / (steps + 1)
        removed = members[slot]
        uncovered = (codes == 0).nonzero()[0]
        options = sets_covering(int(uncovered[int(draw() * len(uncovered))]))
        set_ages[removed] = _TABU_PENALTY
        uncovered = uncovered[:: 1 + len(uncovered) // _MAX_COUNTED]
        gains = weights[uncovered] @ by_element.take(uncovered, 0).take(options, 1)
        members[slot] = int(options[(gains - set_ages[options]).argmax()])
        codes[elements_of(members[slot])] += n_slots + slot
        set_ages[removed] = slot_ages[slot] = age
        newest = slot
        weights += codes == 0
    return [members[slot] for slot in np.flatnonzero(slot_ages < 1)] if codes.all() else found


def packing_bound(covers: Mask) -> int:
    """Count elements of which no set covers two, taking the hardest to cover first."""
    degrees = covers.view(np.uint8).sum(axis=0, dtype=np.uint16)
    is_free, count = np.ones(covers.shape[1], dtype=bool), 0
    for element in np.argsort(degrees, kind="stable").tolist():
        if is_free[element]:
            is_free &= ~covers[covers[:, element]].any(axis=0)
            count += 1
    return count


def dual_bound(covers: Mask, *, rounds: int, enough: int) -> int:
    """Approach the linear relaxation's bound from below, stopping once it reaches `enough`.

    For any weights on the elements, a cover needs at least (total weight) / (heaviest set) sets.
    The weights descend, with momentum, on a soft maximum of the sets' loads, ever sharper.
    """
    # SciPy takes a noticeable time to load, and most tables never get this far.
    from scipy import sparse

    sets, elements = np.divmod(np.flatnonzero(covers), covers.shape[1])
    starts = np.searchsorted(sets, np.arange(len(covers) + 1))
    matrix = sparse.csr_array((np.ones(len(sets)), elements, starts), shape=covers.shape)
    transposed = matrix.T
    weights = 1 / (transposed @ np.ones(len(covers)))
    velocity, bound = np.zeros(len(weights)), 1
    for sharpness in range(6, 6 + rounds):
        weights /= weights.sum()
        loads = matrix @ weights
        bound = max(bound, math.ceil(1 / loads.max() - 1e-6))
        if bound >= enough:
            break
        shares = np.exp(np.maximum(sharpness * (loads / loads.max() - 1), -50))
        slack = np.clip(1 - (transposed @ shares) / (shares @ loads), -3, 1)
        velocity = 0.9 * velocity + 1.5 * slack / sharpness
        weights *= np.exp(velocity)
    return bound
