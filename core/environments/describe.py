"""A study's results as plain sentences, shared by the page and the command."""

from collections.abc import Callable

from paretoscope.core.invariance.estimators import estimator
from paretoscope.core.invariance.models import Subset
from paretoscope.core.phrases import listed, named, number, quoted

from .evidence import ALPHA, MIN_TESTED_ROWS
from .note_text import note_text
from .study import Study
from .verdicts import GUARDED_METHODS, Comparison, ErrorVerdict, InvarianceVerdict

ORACLE = "The oracle is no estimator: it picks its subset by the held-out rows themselves."


def label(method: str) -> str:
    """The name of the estimator whose key is `method`."""
    return estimator(method).label


def p_value(value: float) -> str:
    if value < 0.001:
        return "< 0.001"
    return f"{value:.3f}" if value < 0.1 else f"{value:.2f}"


def subset_name(study: Study, subset: Subset) -> str:
    """Name `subset` by the features of `study` that it holds."""
    features = study.problem.features
    if not subset:
        return "no feature"
    if len(subset) == len(features) and len(features) > 2:
        return "all features"
    return "{" + ", ".join(features[index] for index in subset) + "}"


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
            f"Every subset is rejected {where}: the response's own mechanism may shift, a cause "
            "may be missing, or the relation is not linear. The estimators need only a subset "
            "that predicts well, so they go on with all of them."
        )
    passed = (
        f"{verdict.n_accepted:,} of {verdict.n_subsets:,} subsets pass at the {ALPHA:.0%} level "
        f"{where}"
    )
    if verdict.n_accepted_by_both is not None:
        passed += f" ({verdict.n_accepted_by_both:,} also against the target)"
    if verdict.status == "found":
        shared = named(verdict.shared_features, limit=12)
        return f"{passed}, and each holds {shared}. Passing is no proof of invariance."
    if verdict.n_accepted == verdict.n_subsets:
        return f"Inconclusive: {passed}, so the test detects no shift. The margins still rank them."
    return (
        f"Inconclusive: {passed}, but they share no feature, so none is shown to be a cause. "
        "The margins still rank them."
    )


def errors(verdict: ErrorVerdict, *, leader_name: Callable[[str], str] = label) -> str:
    """Whether the source's subsets help. `leader_name` writes the leader, given its key."""
    opening = f"With {verdict.n:,} target rows"
    if verdict.leader not in GUARDED_METHODS:
        opening += f", too few for {' or '.join(map(label, GUARDED_METHODS))}"
    comparisons = listed([_comparison(each) for each in verdict.comparisons])
    leader = leader_name(verdict.leader)
    text = f"{opening}, {leader} has error {number(verdict.error)}: {comparisons}."
    if verdict.far_lower_erm_error is not None:
        erm_error = number(verdict.far_lower_erm_error)
        text += f" With so few rows {label('erm')} did far better ({erm_error})."
    return text


def _comparison(comparison: Comparison) -> str:
    side = "below" if comparison.difference.value < 0 else "above"
    if not comparison.difference.is_clear:
        side = f"not clearly {side}"
    baseline = label(comparison.baseline)
    if comparison.baseline == "source":
        baseline = f"the {baseline}"
    return f"{side} {baseline} ({number(comparison.baseline_error)})"


def too_few_rows(study: Study, n: int) -> str:
    """Which estimators need more than `n` rows, or "" if none does."""
    needs = [f"{label(method)} needs {rows}" for method, rows in study.min_rows.items() if rows > n]
    if not needs:
        return ""
    remedy = "Raise n" if max(study.min_rows.values()) <= study.max_n else "Add target rows"
    return f"Too few target rows: {listed(needs)}. {remedy} or choose fewer features."


def collection_fallback(study: Study, collection: str) -> str:
    """Why the estimators get every subset in place of `collection`, or "" if they do not."""
    if study.collection_used(collection) == collection:
        return ""
    why = "No subset is accepted" if study.source_tests else "The sources cannot be tested"
    return f"{why}, so the estimators choose among all subsets."


def scoring(study: Study) -> str:
    """Which rows the errors are measured on."""
    problem = study.problem
    return (
        f"Errors are mean squared errors of {quoted(problem.response)} on "
        f"{len(problem.held_out):,} held-out rows of {quoted(problem.target)}, averaged over "
        f"draws of n from its other {study.max_n:,}."
    )


def notes(study: Study) -> list[str]:
    """Everything that was done to the data or noticed in it."""
    return [note_text(note) for note in study.notes]
