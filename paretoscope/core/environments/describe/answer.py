"""Whether invariance helps and what to use, for someone who has not met the estimators."""

import math
from dataclasses import dataclass

from paretoscope.core.environments.methods import ORACLE, PLAIN_METHODS, RIDGE, SOURCE_SHRINKAGE
from paretoscope.core.environments.predictor import Predictor
from paretoscope.core.environments.study import Study
from paretoscope.core.environments.verdicts import MIN_ROWS_TO_TELL, Verdict
from paretoscope.core.invariance.estimators import estimator
from paretoscope.core.phrases import listed, named, number, quoted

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
