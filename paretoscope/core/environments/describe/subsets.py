"""The subsets of the features: their names, their tests and their stability."""

from paretoscope.core.environments.study import Study
from paretoscope.core.environments.subsets import ALPHA, MIN_TESTED_ROWS
from paretoscope.core.environments.verdicts import InvarianceVerdict
from paretoscope.core.invariance.models import Subset
from paretoscope.core.phrases import named, number, quoted

from .answer import typical


def p_value(value: float) -> str:
    if value < 0.001:
        return "< 0.001"
    return f"{value:.3f}" if value < 0.1 else f"{value:.2f}"


def subset_name(study: Study, subset: Subset) -> str:
    """Name `subset` by the features of `study` that it holds, or by those it lacks if fewer."""
    groups, offered = study.problem.groups, study.candidates.features
    held = [name for name, terms in groups.items() if terms[0] in subset]
    if not held:
        return "no feature"
    if len(held) == len(groups) > 2:
        return "all features"
    lacking = [name for name in offered if name not in held]
    if len(held) <= len(lacking) + 2:
        return "{" + ", ".join(held) + "}"
    whole = f"the {len(offered)} screened" if len(offered) < len(groups) else "all"
    return f"{whole} but {{{', '.join(lacking)}}}" if lacking else whole


def invariance(verdict: InvarianceVerdict) -> str:
    """What the tests found, and what follows from it."""
    if verdict.status == "untested":
        return (
            f"Invariance is untested: that takes two source environments, or {MIN_TESTED_ROWS} "
            "rows each of the source and the target."
        )
    if verdict.n_sources is None:
        where = f"between the source and {verdict.n:,} target rows"
    else:
        where = f"across the {verdict.n_sources} source environments"
    if verdict.status == "all rejected":
        return (
            f"No subset of the features passes the test of invariance {where}. That is usual "
            "with many rows, where even a slight change is detected. A subset can be useful "
            "without being exactly invariant."
        )
    passed = (
        f"{verdict.n_accepted:,} of {verdict.n_subsets:,} subsets pass the test of invariance "
        f"{where}, at the {ALPHA:.0%} level"
    )
    if verdict.n_accepted_by_both is not None:
        passed += f" ({verdict.n_accepted_by_both:,} also against the target)"
    if verdict.status == "found":
        shared = named(verdict.shared_features, limit=12)
        return f"{passed}, and each holds {shared}. Passing is no proof of invariance."
    if verdict.n_accepted == verdict.n_subsets:
        among = "" if verdict.n_sources is None else " among the sources"
        return f"Inconclusive: {passed}, so the test detects no shift{among}."
    return f"Inconclusive: {passed}, but they share no feature, so none is shown to be a cause."


def stability(study: Study) -> str:
    """The most stable subset, beside the set of all features."""
    found = study.stability
    if found is None:
        return "The environments have too few rows to measure how much a fit changes between them."
    first, subsets, errors = found.order[0], study.candidates.subsets, study.subset_errors
    where = "from the source to the target" if found.uses_target else "between the sources"
    text = (
        f"The fit that changes least {where} is that on {subset_name(study, subsets[first])}. It "
        f"moves by {number(found.changes[first], 2)} in {quoted(study.problem.response)}, and its "
        f"typical error in the target is {typical(errors[first])}."
    )
    if first == len(subsets) - 1:
        return text
    return f"{text} With all features these are {number(found.changes[-1], 2)} and {typical(errors[-1])}."


def collection_fallback(study: Study, collection: str) -> str:
    """Why the estimators get every subset in place of `collection`, or "" if they do not."""
    if study.collection_used(collection) == collection:
        return ""
    why = "No subset is accepted" if study.source_tests else "The sources cannot be tested"
    if collection == "stable":
        why = "Ranking by stability takes two sources with enough rows"
    return f"{why}, so the estimators choose among all subsets."
