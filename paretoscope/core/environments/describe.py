"""Every sentence about a study's answer, shared by the page, the command and the library."""

from dataclasses import dataclass
from itertools import compress
from typing import TypeVar

from paretoscope.core.arrays import Floats
from paretoscope.core.invariance.estimators import estimator
from paretoscope.core.invariance.models import Subset
from paretoscope.core.phrases import count, listed, named, number, quoted

from .methods import ORACLE, PLAIN_METHODS, RIDGE, SOURCE_SHRINKAGE
from .predictor import Flaw, Predictions, Predictor
from .study import Study
from .subsets import ALPHA, MIN_TESTED_UNITS
from .units import UNIT_NAMES
from .verdicts import MIN_TO_TELL, WORTHWHILE, Calibration, InvarianceVerdict, Verdict, lacking

Error = TypeVar("Error", float, Floats)
_FEW_UNITS = 50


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


def error_name(study: Study) -> str:
    return "typical error" if study.problem.positive is None else "Brier score"


def shown(study: Study, mean_squared_error: Error) -> Error:
    """What sentences and pictures give: the root, in the response's units, or else the Brier score."""
    return mean_squared_error**0.5 if study.problem.positive is None else mean_squared_error


def error(study: Study, mean_squared_error: float) -> str:
    return number(shown(study, mean_squared_error))


def predicted(study: Study) -> str:
    """What the predictor gives."""
    response, positive = quoted(study.problem.response), study.problem.positive
    return (
        response if positive is None else f"the probability that {response} is {quoted(positive)}"
    )


def finding(study: Study, verdict: Verdict) -> tuple[str, str]:
    """Whether invariance helps: the answer, and the sentence that supports it."""
    rows = f"with {'all ' * (verdict.n == study.all_n)}{verdict.n:,} target rows"
    deciding = verdict.deciding
    percent = round(100 * (shown(study, 1 + deciding.relative_change) - 1))
    side = "higher than" if percent > 0 else "lower than"
    support = (
        f"Relying on the features that carry over, the {error_name(study)} is "
        f"{f'{abs(percent):,}% {side}' if percent else 'about the same as'} with "
        f"{_words(deciding.baseline).phrase}"
    )
    looks_better = verdict.lowest_subsets_error < deciding.baseline_error
    if percent > 0 and looks_better:
        # The estimators' own errors are shown beside this sentence, and seem to say otherwise.
        support += ", allowing for luck"
    if verdict.helped == "yes":
        return f"Yes, invariance helps {rows}.", f"{support}."
    if verdict.helped == "no":
        return f"No, invariance does not help {rows}.", f"{support}."
    if key := lacking(study.problem):
        reason = f"Telling takes a target of {MIN_TO_TELL[key]} {key}."
    elif percent < 0:
        reason = "That could be luck."
    else:
        most = 1 - shown(study, 1 - deciding.possible_gain)
        reason = f"A gain{f' of up to {most:.0%}' * (most < 0.5)} is not ruled out."
    return f"Can't tell whether invariance helps {rows}.", f"{support}. {reason}"


def advice(study: Study, verdict: Verdict) -> tuple[str, str]:
    """What to use, and the error to expect."""
    problem, column = study.problem, str(study.problem.units.column)
    where = f" in {quoted(problem.response)}" * (problem.positive is None)
    if problem.units.kind == "groups":
        is_feature = any(term.column == column for term in problem.terms)
        where += f", on a new {'group' if is_feature else quoted(column)}"
    return (
        f"Use {_words(verdict.recommended).phrase}.",
        f"Expect a {error_name(study)} of {error(study, verdict.expected_error)}{where}.",
    )


def explanation(study: Study, verdict: Verdict, collection: str) -> str:
    """What the recommended estimator is, and what it does without once it has all the target's rows."""
    method = verdict.recommended
    unused = Predictor(study.problem, study.fitted(study.all_n, collection)[method]).unused
    text = f"That is {gist(method)}." + f" It leaves out {named(unused, limit=2)}." * bool(unused)
    if verdict.helped != "yes" and method not in PLAIN_METHODS:
        text += " It measured best, though perhaps by luck."
    return text if study.problem.positive is None else f"{text} It gives {predicted(study)}."


def with_fewer_rows(study: Study, verdict: Verdict) -> tuple[str, str]:
    """The answer that a part of the target's rows would give, and the errors that support it."""
    answer = {
        "yes": "invariance would help",
        "no": "invariance would not help",
        "can't tell": "invariance may or may not help",
    }[verdict.helped]
    rival = verdict.deciding
    return (
        f"With only {verdict.n:,} rows, {answer}.",
        f"The {error_name(study)} would be {error(study, verdict.subsets_error)} with it, and "
        f"{error(study, rival.baseline_error)} with {_words(rival.baseline).phrase}.",
    )


def with_more_rows(study: Study, half: Verdict, final: Verdict) -> str:
    """Whether more rows would help, from the verdict on `half` as many, or fewer in a large target."""
    ratio = final.expected_error / half.expected_error if half.expected_error else 1.0
    step = f"From {half.n:,} to {final.n:,} rows, the {error_name(study)}"
    if ratio > 1 - WORTHWHILE:
        return f"{step} did not fall by much: no sign that more would help."
    # What an estimator loses to noise falls as 1/n.
    by_doubling = (1 / ratio - 1) * half.n / (final.n - half.n) / 2
    outlook = "may help" if by_doubling > WORTHWHILE else "would gain little"
    return f"{step} fell by {1 - shown(study, ratio):.0%}. At that rate, twice as many {outlook}."


def qualification(study: Study, final: Verdict) -> str:
    """How sure the expected error is."""
    low, high = (error(study, end) for end in final.interval)
    return f"A 95% interval for the {error_name(study)} to expect is {low} to {high}."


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
    if study.problem.positive is not None:
        text += f" With that sum s, {predicted(study)} is 1 / (1 + exp(−s))."
    return text


def summary(study: Study, final: Verdict, verdict: Verdict) -> str:
    """The `finding` and the `advice` as one paragraph, and then those of a `verdict` on fewer rows."""
    fewer = with_fewer_rows(study, verdict) if verdict.n != final.n else ()
    return " ".join([*finding(study, final), *advice(study, final), *fewer])


def too_few_rows(study: Study, n: int) -> str:
    """Which estimators need more than `n` rows, or "" if none does."""
    available = min(n, study.folds.max_n)
    needs = [
        f"{label(method)} needs {rows:,}"
        for method, rows in study.min_rows.items()
        if rows > available
    ]
    if not needs:
        return ""
    remedy = "Raise n" if max(study.min_rows.values()) <= study.max_n else "Add target rows"
    held_out = " once some are held out" if available < n else ""
    return f"Too few target rows{held_out}: {listed(needs)}. {remedy} or choose fewer features."


def roughness(study: Study) -> str:
    """That the errors rest on few rows or groups, or "" if they do not."""
    rows, kind = study.problem.target_rows, study.problem.units.kind
    if kind == "time":
        return "The error to expect is raised for slow drift. A lasting trend would add to it."
    if len(rows.starts) >= _FEW_UNITS:
        return ""
    return f"The target has only {len(rows.starts)} {UNIT_NAMES[kind]}, so the errors are rough."


def scoring(study: Study) -> str:
    """Which rows the errors are measured on, and what they are."""
    problem = study.problem
    unseen = {"rows": "it", "groups": "its group", "time": "its block of time"}[problem.units.kind]
    meaning = "A typical error is the root of the mean squared error."
    if problem.positive is not None:
        meaning = (
            "The Brier score is the mean squared error of the probabilities. The talk treats only "
            "regression: its extension to two classes is ours."
        )
    return (
        f"Each of the {study.all_n:,} rows of {quoted(problem.target)} is predicted by fits "
        f"that did not see {unseen}. {meaning}"
    )


def calibration(found: Calibration, final: Verdict) -> str:
    """The predictor of two classes beside one that ignores the features."""
    constant = found.share * (1 - found.share)
    text = (
        f"The likelier class is right in {found.accuracy:.0%} of the rows, and the log loss is "
        f"{number(found.log_loss)}. Always predicting {number(100 * found.share, 2)}% would have "
        f"a Brier score of {number(constant)}"
    )
    return f"{text}, which is no worse." if constant <= final.expected_error else f"{text}."


def shifts(study: Study) -> str:
    """Which features stand in another relation to the rest in the target."""
    found = study.shifts
    ranked = sorted(compress(zip(-found.in_target, found.features, strict=True), found.is_clear))
    if not ranked:
        return "No feature clearly shifts in the target."
    return f"In the target, {named(name for _, name in ranked)} clearly shift{'s' * (len(ranked) == 1)}."


# The subsets of the features: their names, their tests and their stability.


def p_value(value: float) -> str:
    if value < 0.001:
        return "< 0.001"
    return f"{value:.3f}" if value < 0.1 else f"{value:.2f}"


def subset_name(study: Study, subset: Subset) -> str:
    """Name `subset` by the features of `study` that it holds, or by those it lacks if fewer."""
    groups, offered = study.problem.feature_terms, study.candidates.features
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
            f"Invariance is untested: that takes two source environments, or {MIN_TESTED_UNITS} "
            "independent rows or groups each of the source and the target."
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
        f"moves by {number(found.changes[first], 2)} in {predicted(study)}, and its "
        f"{error_name(study)} in the target is {error(study, errors[first])}."
    )
    if first == len(subsets) - 1:
        return text
    change = number(found.changes[-1], 2)
    return f"{text} With all features these are {change} and {error(study, errors[-1])}."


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
    Flaw.SOURCE_CATEGORY: "{} has a category that no target row has, so its effect there is a guess",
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
