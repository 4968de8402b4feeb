"""A study's results as plain sentences, shared by the page and the command."""

from paretoscope.core.invariance.models import Subset
from paretoscope.core.phrases import listed, named, number, quoted

from .evidence import ALPHA, LEAST_TESTED_ROWS, tested_sources
from .study import Study

NAMES = {
    "two_stage": "two-stage",
    "shrinkage": "shrinkage",
    "target_only": "target only",
    "source": "source model",
    "erm": "ERM over subsets",
    "aggregation": "aggregation",
    "oracle": "oracle",
}
ORACLE = "The oracle is no estimator: it picks its subset by the held-out rows themselves."
UNTESTED = "untested"


def p_value(value: float) -> str:
    return "< 0.001" if value < 0.001 else f"{value:.3f}" if value < 0.1 else f"{value:.2f}"


def subset_name(study: Study, subset: Subset) -> str:
    features = study.problem.features
    if len(subset) == len(features) > 2:
        return "all features"
    return "{" + ", ".join(features[index] for index in subset) + "}" if subset else "no feature"


def status(study: Study, n: int) -> str:
    tests = study.tests(n)
    return tests.status if tests else UNTESTED


def invariance(study: Study, n: int) -> str:
    """The test's verdict, and what to do about it."""
    tests, total = study.tests(n), len(study.candidates.subsets)
    if tests is None:
        return (
            f"Invariance is untested: that takes two source environments, or {LEAST_TESTED_ROWS} "
            "rows each of the source and the target."
        )
    where = f"between the source and {n:,} target rows"
    if study.source_tests:
        where = f"across the {len(tested_sources(study.problem))} source environments"
    if tests.status == "all rejected":
        return (
            f"Every subset is rejected {where}: the response's own mechanism may shift, a cause "
            "may be missing, or the relation is not linear. The estimators need only a subset "
            "that predicts well, so they go on with all of them."
        )
    passed = f"{tests.accepted.sum():,} of {total:,} subsets pass at the {ALPHA:.0%} level {where}"
    if study.source_tests and (further := study.target_tests(n)):
        passed += f" ({(tests.accepted & further.accepted).sum():,} also against the target)"
    if tests.status == "inconclusive" and tests.accepted.all():
        return f"Inconclusive: {passed}, so the test detects no shift. The margins still rank them."
    if tests.status == "inconclusive":
        return (
            f"Inconclusive: {passed}, but they share no feature, so none is shown to be a cause. "
            "The margins still rank them."
        )
    shared = named((study.problem.features[index] for index in tests.estimate), limit=12)
    return f"{passed}, and each holds {shared}. Passing is no proof of invariance."


def verdict(study: Study, n: int, collection: str = "all") -> str:
    """Does a source subset help? Two estimators fixed in advance, against both plain baselines."""
    scores = {m: score.mean for m in NAMES if (score := study.score(m, n, collection))}
    ours: list[str] = [method for method in ("two_stage", "shrinkage") if method in scores]
    start = f"With {n:,} target rows"
    if not ours:
        ours, start = ["erm"], f"{start}, too few for two-stage or shrinkage"
    leader = min(ours, key=scores.__getitem__)
    parts = []
    for rival, name in (("target_only", "target only"), ("source", "the source model")):
        if gap := study.difference(leader, rival, n, collection):
            word = "not clearly " * (not gap.is_clear) + ("below" if gap.value < 0 else "above")
            parts.append(f"{word} {name} ({number(scores[rival])})")
    said = f"{start}, {NAMES[leader]} has error {number(scores[leader])}: {listed(parts)}."
    if scores.get("erm", scores[leader]) < scores[leader] / 2:
        said += f" With so few rows {NAMES['erm']} did far better ({number(scores['erm'])})."
    return said


def too_few(study: Study, n: int) -> str:
    """Which estimators need how many rows; empty if n is enough for all."""
    short = [f"{NAMES[m]} needs {need}" for m, need in study.needs.items() if need > n]
    if not short:
        return ""
    remedy = "Raise n" if max(study.needs.values()) <= study.most else "Add target rows"
    return f"Too few target rows: {listed(short)}. {remedy} or choose fewer features."


def fallback(study: Study, collection: str) -> str:
    """Why the estimators get every subset, if the accepted ones were asked for."""
    if study.in_force(collection) == collection:
        return ""
    why = "No subset is accepted" if study.source_tests else "The sources cannot be tested"
    return f"{why}, so the estimators choose among all subsets."


def split(study: Study) -> str:
    problem = study.problem
    return (
        f"Errors are mean squared errors of {quoted(problem.response)} on "
        f"{len(problem.held_out):,} held-out rows of {quoted(problem.target)}, averaged over "
        f"draws of n from its other {study.most:,}."
    )


def notes(study: Study) -> list[str]:
    """Every treatment of the data."""
    problem, tested = study.problem, tested_sources(study.problem)
    found = [*problem.notes, *study.candidates.notes]
    if small := [name for name in problem.source_rows if name not in tested]:
        found.append(f"Used for fitting, but too small to be tested: {named(small)}.")
    if len(problem.held_out) < 30:
        found.append(f"Only {len(problem.held_out)} rows are held out, so the errors are rough.")
    return found
