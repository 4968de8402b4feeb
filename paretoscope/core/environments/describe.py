"""Every sentence about a study's answer, shared by the page, the command and the library."""

import math
from dataclasses import dataclass

from paretoscope.core.invariance.estimators import estimator
from paretoscope.core.invariance.models import Subset
from paretoscope.core.phrases import count, listed, named, number, quoted

from .methods import ORACLE, PLAIN_METHODS, RIDGE, SOURCE_SHRINKAGE
from .predictor import Flaw, Predictions, Predictor
from .study import Study
from .subsets import ALPHA, MIN_TESTED_ROWS
from .verdicts import MIN_ROWS_TO_TELL, InvarianceVerdict, Verdict

TYPICAL_ERROR = "A typical error is the root of the mean squared error."


@dataclass(frozen=True)
class _Words:
    label: str
    phrase: str
    """The name as it reads in a sentence."""
    gist: str


_WORDS = {
    "source": _Words("source model", "the source model", "the source's fit, unchanged"),
    RIDGE: _Words(
        "ridge regression", "ridge regression", "the source's fit, adjusted to the target"
    ),
    SOURCE_SHRINKAGE: _Words(
        "plain shrinkage", "plain shrinkage", "the target's fit, pulled toward the source's"
    ),
    "target_only": _Words(
        "target only", "the target's own fit", "a fit on the target's rows alone"
    ),
    "erm": _Words(
        "best subset", "the best subset", "the source's fit on the features that carry over best"
    ),
    "aggregation": _Words(
        "blend of subsets", "a blend of subsets", "an average of the source's fits on good subsets"
    ),
    "shrinkage": _Words(
        "shrinkage", "shrinkage toward subsets", "the target's fit, pulled toward good subsets"
    ),
    "two_stage": _Words(
        "two-stage", "the two-stage estimator", "a blend of the subsets that pass a check"
    ),
    "cautious": _Words(
        "cautious two-stage",
        "the cautious two-stage estimator",
        "the target's fit, pulled toward two-stage",
    ),
    ORACLE: _Words("oracle", "the oracle", "the best subset in hindsight, which does not compete"),
}


def _words(method: str) -> _Words:
    if method in _WORDS:
        return _WORDS[method]
    name = estimator(method).label
    return _Words(name, name, "a choice among the source's fits on subsets")


def label(method: str) -> str:
    """The name of the estimator whose key is `method`."""
    return _words(method).label


def gist(method: str) -> str:
    """What the estimator does, in a few words."""
    return _words(method).gist


def typical(mean_squared_error: float) -> str:
    """An error in the response's own units."""
    return number(math.sqrt(mean_squared_error))


def finding(study: Study, verdict: Verdict) -> tuple[str, str]:
    """Whether invariance helps: the answer, and the sentence that supports it."""
    rows = f"with {'all ' * (verdict.n == study.all_n)}{verdict.n:,} target rows"
    deciding = verdict.deciding
    percent = round(100 * (math.sqrt(1 + deciding.relative_change) - 1))
    side = "higher than" if percent > 0 else "lower than"
    support = (
        "Relying on the features that carry over, the typical error is "
        f"{f'{abs(percent):,}% {side}' if percent else 'about the same as'} with "
        f"{_words(deciding.baseline).phrase}"
    )
    looks_better = verdict.lowest_subsets_error < deciding.baseline_error
    if percent >= 0 and looks_better:
        # The estimators' own errors are shown beside this sentence, and seem to say otherwise.
        support += ", allowing for luck in the choice"
    if verdict.helped == "yes":
        return f"Yes, invariance helps {rows}.", f"{support}."
    if verdict.helped == "no":
        return f"No, invariance does not help {rows}.", f"{support}."
    if study.all_n < MIN_ROWS_TO_TELL:
        reason = f"Telling takes a target of {MIN_ROWS_TO_TELL} rows."
    elif percent < 0:
        reason = "That could be luck."
    elif looks_better or not percent:
        reason = "A gain is not ruled out."
    else:
        reason = "The errors vary too much to rule out a gain."
    return f"Can't tell whether invariance helps {rows}.", f"{support}. {reason}"


def advice(study: Study, verdict: Verdict, final: Verdict) -> tuple[str, str]:
    """What to use, and the error to expect. `final` is the verdict with all the target's rows."""
    name = _words(final.recommended).phrase
    error = (
        f"Expect a typical error of {typical(final.expected_error)} in "
        f"{quoted(study.problem.response)}."
    )
    if final.recommended != verdict.recommended:
        return f"With all {study.all_n:,} rows, use {name}.", error
    return f"Use {name}.", error


def explanation(verdict: Verdict, final: Verdict, predictor: Predictor) -> str:
    """What the recommended predictor is, and whether invariance still counts with all the rows."""
    text = f"That is {gist(final.recommended)}"
    if final.recommended == verdict.recommended != "source":
        text += f", given all {final.n:,} target rows"
    sentences = [f"{text}."]
    if unused := predictor.unused:
        sentences.append(f"It leaves out {named(unused, limit=2)}.")
    if verdict.helped != "no" and final.helped == "no" and final.recommended in PLAIN_METHODS:
        sentences.append(f"With {final.n:,} rows, invariance does not help.")
    return " ".join(sentences)


def qualification(verdict: Verdict, final: Verdict) -> str:
    """How sure the expected error is, and what to use with n rows if that is something else."""
    low, high = map(typical, final.interval)
    text = f"Allowing for the choice, expect {low} to {high} (95% interval)."
    if final.recommended != verdict.recommended:
        text += f" With only {verdict.n:,} rows, use {_words(verdict.recommended).phrase}."
    return text


def how_to_apply(study: Study, method: str) -> str:
    """How the coefficients of this estimator give a prediction."""
    fitted = "" if method == "source" else f", given all {study.all_n:,} target rows"
    text = (
        f"The coefficients of {_words(method).phrase}{fitted}. Multiply each feature by its own, "
        "and add the intercept."
    )
    if any(term.category is not None for term in study.problem.terms):
        text += " A category counts as 1 where it applies."
    if study.problem.response_term.is_logged:
        text += " The sum is the response's logarithm."
    return text


def summary(study: Study, verdict: Verdict, final: Verdict) -> str:
    """The `finding` and the `advice` as one paragraph."""
    return " ".join([*finding(study, verdict), *advice(study, verdict, final)])


def too_few_rows(study: Study, n: int) -> str:
    """Which estimators need more than `n` rows, or "" if none does."""
    available = min(n, study.folds.max_n)
    needs = [
        f"{label(method)} needs {rows}"
        for method, rows in study.min_rows.items()
        if rows > available
    ]
    if not needs:
        return ""
    remedy = "Raise n" if max(study.min_rows.values()) <= study.max_n else "Add target rows"
    held_out = " once some are held out" if available < n else ""
    return f"Too few target rows{held_out}: {listed(needs)}. {remedy} or choose fewer features."


def scoring(study: Study) -> str:
    """Which rows the errors are measured on."""
    return (
        f"Each of the {study.all_n:,} rows of {quoted(study.problem.target)} is predicted by fits "
        f"that did not see it. {TYPICAL_ERROR}"
    )


# The subsets of the features: their names, their tests and their stability.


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


# The flaws of new rows.

_FLAWS = {
    Flaw.GAP: "No prediction, as {} is empty or unreadable",
    Flaw.NO_LOGARITHM: "No prediction, as {} has no logarithm",
    Flaw.NEW_CATEGORY: "{} has a new category, taken as the target's average one",
    Flaw.FAR_OUTSIDE: "{} is far outside the values that were fitted",
    Flaw.OTHER_UNIT: "{} is written in another unit than it was fitted in",
}


def _flaw_text(flaw: Flaw, column: str) -> str:
    return _FLAWS[flaw].format(quoted(column))


def row_remarks(predictions: Predictions) -> list[str]:
    """For each new row, what is the matter with it, or ""."""
    remarks: list[list[str]] = [[] for _ in predictions.values]
    for key, marked in predictions.flaws.items():
        sentence = f"{_flaw_text(*key)}."
        for row in marked.nonzero()[0]:
            remarks[row].append(sentence)
    return [" ".join(each) for each in remarks]


def prediction_notes(predictions: Predictions) -> list[str]:
    """One sentence for each flaw of the new rows, after any on how they were read."""
    flaws = [
        f"{_flaw_text(*key)}: {count(int(marked.sum()), 'row')}."
        for key, marked in predictions.flaws.items()
    ]
    return [*predictions.reading_notes, *flaws]
