"""A shortlist's promise, and its limits, in plain sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from paretoscope.core.phrases import count, listed

from . import amounts
from .comparison import everywhere, noise_source

if TYPE_CHECKING:
    from paretoscope.core.advice.shortlist import Shortlist


class Answer(NamedTuple):
    """What to try, and the sentences that say what that promises."""

    advice: str
    promise: str = ""


def headline(result: Shortlist) -> str:
    """The `answer` as one text."""
    return " ".join(answer(result)).strip()


def answer(result: Shortlist) -> Answer:
    """The promise is made for the list as a whole, never for each member."""
    comparison = result.comparison
    n, n_models = len(result.indices), len(comparison.names)
    left_out = len(comparison.left_out)
    if comparison.excluded and n == n_models:
        everyone = result.names[0] if n == 1 else f"all {n:,} models"
        return Answer(f"Try {everyone}: within your limits there is no other to compare.")
    if n_models == 1:
        reason = "with every chosen score" if left_out else "in the table"
        return Answer(f"Try {result.names[0]}.", f"It is the only model {reason}.")
    if n == n_models:
        everyone = "both models" if n == 2 else f"all {n:,} models"
        if left_out:
            return Answer(f"Try {everyone} that have every chosen score.", _not_covered(left_out))
        return Answer(f"Try {everyone}: the list holds the whole table.")
    sentences = [promise(result)]
    if comparison.excluded:
        sentences.append(f"Your limits leave out {count(len(comparison.excluded), 'model')}.")
    if left_out:
        sentences.append(_not_covered(left_out))
    return Answer(f"Try {result.names[0]}." if n == 1 else f"Try these {n:,}.", " ".join(sentences))


def own_promises(result: Shortlist) -> list[str]:
    """The promise on each benchmark; none if the radius is in the scores' units already, or 0."""
    comparison = result.comparison
    if comparison.scale == "raw" or result.radius == 0:
        return []
    gaps = result.own_gaps.items()
    return [amounts.promise_on_benchmark(comparison, name, gap) for name, gap in gaps]


def caveats(result: Shortlist, *, with_own_task: bool = True) -> list[str]:
    """What a reader should know before trusting the headline, the gravest first.

    Pass `with_own_task=False` where `own_task_caveat` is shown elsewhere.
    """
    comparison = result.comparison
    n_models, n_front = len(comparison.names), len(comparison.front)
    notes = []
    if result.promises_nothing:
        way_out = "Allow more models" if result.t is None else "Lower t"
        notes.append(
            "This promises next to nothing: the gap is at least half the distance from the best "
            f"model to the worst on a typical benchmark. {way_out}, or choose fewer benchmarks."
        )
    if with_own_task:
        notes.append(own_task_caveat(result))
    notes += radius_limits(result) + absent_leader(result) + _budget(result)
    if len(result.indices) < n_models and (result.radius > 0 or result.t is not None):
        notes.append(_proof(result))
    if result.thinned and not result.is_optimal:
        notes.append(
            "The front is too large to search whole, so the list was chosen from a part of it. "
            "The gap is measured against every model."
        )
    if comparison.has_crowded_front:
        notes.append(
            f"{n_front:,} of the {n_models:,} models are on the Pareto front, so being on it says "
            "little. Go by the shortlist, or choose fewer benchmarks."
        )
    return notes


def promise(result: Shortlist) -> str:
    """What the radius says."""
    comparison = result.comparison
    where = everywhere(comparison.benchmarks)
    alone = len(result.indices) == 1
    if result.radius == 0 and comparison.noise.any() and (rivals := result.close_rivals):
        matched = (
            "It scores no worse than any other model"
            if alone
            else "Whichever model you skip, one of them scores no worse"
        )
        return (
            f"{matched} {where}. But {noise_source(comparison)} leave room for "
            f"{listed(rivals, limit=2)} to be better."
        )
    if result.radius == 0:
        if alone:
            return f"It is at least as good as every other model {where}."
        return f"Whichever model you skip, one of them is at least as good as it {where}."
    amount = amounts.gap(comparison, result.radius, limit=result.t)
    opening = "It is" if alone else "Whichever model you skip, one of them is"
    other = "any other model" if alone else "it"
    if comparison.scale in ("range", "tolerance"):
        return f"{opening} behind {other} by at most {amount}, {where}."
    return f"{opening} at most {amount} behind {other} {where}."


def _not_covered(left_out: int) -> str:
    verb = "was" if left_out == 1 else "were"
    return f"{count(left_out, 'model')} with a missing score {verb} not compared."


def own_task_caveat(result: Shortlist) -> str:
    """The limit of every promise."""
    these = "this benchmark" if len(result.comparison.benchmarks) == 1 else "these benchmarks"
    return f"The list is close on {these}, not necessarily on your own task."


def radius_limits(result: Shortlist) -> list[str]:
    """Why the radius may be wrong even on the table's own benchmarks."""
    comparison = result.comparison
    if len(result.indices) == len(comparison.names):
        return []
    if comparison.is_estimated.any():
        return ["Some of those scores are estimates, so that is no certificate."]
    if comparison.has_error_bars and result.radius > 0:
        return ["The radius takes the scores as measured, and leaves their error bars out."]
    return []


def absent_leader(result: Shortlist) -> list[str]:
    """That a model which was left out beats all the compared ones somewhere, if one does."""
    leaders = result.comparison.absent_leaders
    if not leaders:
        return []
    name = max(leaders, key=lambda name: len(leaders[name]))
    lacks = listed(result.comparison.left_out[name], limit=2)
    return [
        f"“Best” means of the models compared: {name}, left out for lack of {lacks}, "
        f"is better still on {listed(leaders[name], limit=3)}."
    ]


def _budget(result: Shortlist) -> list[str]:
    """Why the list holds spare models, or fewer than were allowed."""
    n, filled = len(result.indices), result.filled
    notes = []
    if filled:
        notes.append(
            f"{count(n - len(filled), 'model')} would promise as much: {listed(filled, limit=3)} "
            f"only {'fills' if len(filled) == 1 else 'fill'} the list up to {n:,}."
        )
    if result.t is None and n > result.size:
        notes.append(f"You keep {n:,} models, which is more than the {result.size:,} allowed.")
    if result.t is None and n < min(result.size, len(result.comparison.names)):
        notes.append(
            f"The list stops at {n:,} of the {result.size:,} models allowed: the scores of every other "
            "model are matched or beaten by one in it."
        )
    return notes


def _proof(result: Shortlist) -> str:
    """Whether a better list could exist."""
    n = len(result.indices)
    keeping = " that holds those you keep" if result.comparison.constraints.keep else ""
    if result.is_optimal:
        if result.t is None:
            return f"Proved best: no list of {count(n, 'model')}{keeping} has a smaller gap."
        return f"Proved minimal: no shorter list{keeping} stays within t."
    if result.size_bound is not None:
        return (
            "This is the shortest list found, not proved minimal: staying within t takes at least "
            f"{count(result.size_bound, 'model')}."
        )
    if result.radius_bound is not None:
        found = "This is the tightest list found, not proved best"
        if result.radius_bound <= 0:
            return f"{found}."
        bound = amounts.gap(result.comparison, result.radius_bound, up=False)
        return f"{found}: no list of {count(n, 'model')} gets below about {bound}."
    better = "have a smaller gap" if result.t is None else "need fewer models"
    return f"The list is the {result.method_label}, not proved best: a cover may {better}."
