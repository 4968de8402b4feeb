"""The pick in plain sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paretoscope.core.defaults import CONFIDENCE
from paretoscope.core.phrases import count, gap_text, listed, named, number, quoted

if TYPE_CHECKING:
    from paretoscope.core.advice.pick import Entry, Matching, Pick


def share(value: float | None) -> str:
    """A chance or a weight, which is never rounded to certainty.

    >>> share(0.5), share(0.999), share(0.0)
    ('50%', 'over 99%', 'under 1%')
    """
    if value is None:
        return ""
    return "over 99%" if value > 0.99 else "under 1%" if value < 0.01 else f"{value:.0%}"


def gap(value: float) -> str:
    """The size of a difference between two mean scores."""
    return gap_text(abs(value), up=False)


def verdict(result: Pick) -> list[str]:
    """The headline, and what qualifies it."""
    sentences = [headline(result), more_items(result)]
    if not result.clearly_better:
        sentences.append(outsider(result))
    return [sentence for sentence in sentences if sentence]


def headline(result: Pick) -> str:
    """The choice, and how sure it is."""
    first, n = result.models[0], len(result.competitors)
    name, items = quoted(first.name), count(result.n_items, "item")
    kind = "shortlisted" if result.among_shortlist else "tested"
    if better := result.clearly_better:
        best = better[0]
        return (
            f"{quoted(best.name)} is {best.status}, but it clearly beat the best {kind} model, "
            f"{name}: its mean on {count(best.items, 'shared item')} is "
            f"{number(best.score or 0.0)}, which is better by {gap(best.behind or 0)}."
        )
    if n == 1:
        enough = "enough " if result.set_aside else ""
        remedy = (
            "Test more of the shortlist, or lengthen it"
            if len(result.models) > 1
            else "Test others"
        )
        return f"{name} is the only {kind} model with {enough}results. {remedy} to compare."
    if result.tied:
        return (
            f"Pick {name} for now: it ties with {named(result.tied, limit=2)} on your {items}, "
            "and is no worse on the benchmarks' mean."
        )
    chance = (
        f", with a chance of {share(first.chance_best)} to be best" if result.n_items > 1 else ""
    )
    for_now = " for now" if result.needs_more_items else ""
    return f"Pick {name}{for_now}: it leads the {n:,} {kind} models on your {items}{chance}."


def more_items(result: Pick) -> str:
    """Whether more items are needed, and roughly how many."""
    if better := result.clearly_better:
        more = f" {count(len(better) - 1, 'other')} clearly beat it too." if len(better) > 1 else ""
        return f"Prefer {quoted(better[0].name)}, unless you have a reason to rule it out.{more}"
    if len(result.competitors) == 1:
        return ""
    if result.if_gaps_fail:
        return "The gaps in the results decide this, so fill them in first."
    if result.rival is None and result.did_better:
        return f"Its lead over each of those holds at {CONFIDENCE:.0%} confidence."
    if result.rival is None:
        return f"No more items are needed: its lead over each holds at {CONFIDENCE:.0%} confidence."
    if result.n_items == 1:
        return "One item cannot tell models apart: test them on a few dozen."
    rival = next(entry for entry in result.models if entry.name == result.rival)
    start = f"More items are needed to tell it from {quoted(rival.name)}"
    if result.results.clusters is not None:
        start += ", from new clusters"
    if result.items_needed is None:
        return f"{start}; with no gap between them so far, there is no saying how many."
    return (
        f"{start}: roughly {result.items_needed:,} in all, if the gap of "
        f"{gap(rival.behind or 0)} in mean score is real."
    )


def outsider(result: Pick) -> str:
    """That a model which did not compete did better, if one did."""
    better = result.did_better
    if not better:
        return ""
    best = max(better, key=lambda entry: (entry.items, entry.clear))
    more = f" So did {count(len(better) - 1, 'other')}." if len(better) > 1 else ""
    return (
        f"{quoted(best.name)} ({standing(result, best)}) did better than the pick, by "
        f"{gap(best.behind or 0)} on {count(best.items, 'shared item')}, which "
        f"{'is more than' if best.clear else 'may be'} luck.{more}"
    )


def standing(result: Pick, entry: Entry) -> str:
    """A model's part in the contest."""
    if entry.name == result.choice:
        return "the pick"
    return "too few results" if entry.name in result.set_aside else entry.status


def warnings(result: Pick) -> list[str]:
    """What the user should put right, or know before acting on the pick."""
    said = list(result.results.doubts)
    if result.matching.unmatched:
        said.append(unmatched_names(result.matching))
    if not result.among_shortlist:
        said.append("No shortlisted model has results, so the pick is among those that have.")
    elif result.untested:
        said.append(f"Shortlisted but without results: {named(result.untested)}.")
    if result.set_aside:
        said.append(f"Set aside for having too few results: {named(result.set_aside)}.")
    if other := result.if_gaps_fail:
        said.append(
            f"The gaps decide the winner. On the {count(result.n_items, 'item')} counted, "
            f"{quoted(result.choice)} leads with a mean of {number(result.models[0].score or 0.0)}. "
            f"If every gap is a failure, {quoted(other.winner)} wins on all {other.n_items:,}, by "
            f"{number(other.score)} against {number(other.score_of_choice)}. "
            "Write a score wherever a model failed."
        )
    if result.gaps == "worst":
        said.append(
            "Too few items have a result for every model, so a gap counts as the worst result on "
            "its item. That is hard on models with many gaps: fill them in if you can."
        )
    return said


def notes(result: Pick) -> list[str]:
    """How the file was read, and how its gaps were treated."""
    results = result.results
    reason = results.reason if result.higher_is_better == results.higher_is_better else "as asked"
    way = "Higher" if result.higher_is_better else "Lower"
    said = [f"{way} results count as better ({reason})."]
    if result.gaps == "shared":
        said.append(
            f"Because of gaps, only the {result.n_items:,} of {len(results.items):,} items that "
            "every competing model has were counted."
        )
    elif result.n_items < len(results.items):
        said.append(
            f"{result.n_items:,} of {len(results.items):,} items were counted; the competing "
            "models cannot be compared on the rest."
        )
    if any(e.items < result.n_items for e in result.models if e.weight is None):
        said.append("A model that does not compete meets the pick only on the items both have.")
    return [*said, *name_notes(result.matching), *results.notes]


def unmatched_names(matching: Matching) -> str:
    """The names in the results that the table lacks."""
    hints = [
        quoted(name) + (f" (nearest: {quoted(near)})" if near else "")
        for name, near in matching.unmatched.items()
    ]
    return f"Not in the table, so not matched: {listed(hints, limit=12)}."


def name_notes(matching: Matching) -> list[str]:
    """The names that were matched although they are spelled differently."""
    pairs = [f"{quoted(written)} as {quoted(name)}" for written, name in matching.respelled.items()]
    return [f"Matched up to letter case and spaces: {listed(pairs)}."] if pairs else []
