"""The two conclusions of a study, as records: is any subset invariant, and does the source help?"""

from dataclasses import dataclass
from typing import Literal

from paretoscope.core.significance import Difference

from .evidence import tested_sources
from .study import Study

GUARDED_METHODS = ("two_stage", "shrinkage")
"""The estimators that a verdict is about. They are fixed in advance, to limit the luck of a pick."""
_BASELINES = ("target_only", "source")


@dataclass(frozen=True)
class InvarianceVerdict:
    """The test across the sources if there are several, and otherwise the one against the target."""

    status: Literal["found", "inconclusive", "all rejected", "untested"]
    n: int
    n_subsets: int
    n_accepted: int = 0
    shared_features: tuple[str, ...] = ()
    """The features that every accepted subset holds."""
    n_sources: int | None = None
    """How many sources were compared, or None if the test was against the target."""
    n_accepted_by_both: int | None = None
    """How many subsets pass both tests, or None unless both could be made."""


@dataclass(frozen=True, eq=False)
class Comparison:
    """The leading estimator against a baseline."""

    baseline: str
    baseline_error: float
    difference: Difference
    """The leader's error minus the baseline's."""


@dataclass(frozen=True, eq=False)
class ErrorVerdict:
    """Whether the source's subsets help, with n target rows."""

    n: int
    leader: str
    """The better of `GUARDED_METHODS`, or "erm" if n is too small for both."""
    error: float
    comparisons: tuple[Comparison, ...]
    """One for each baseline for which n is enough."""
    far_lower_erm_error: float | None
    """ERM's error if it is below half of the leader's, as can happen with very few rows."""


def invariance_verdict(study: Study, n: int) -> InvarianceVerdict:
    """Sum up the invariance tests of `study`, with `n` target rows."""
    n_subsets = len(study.candidates.subsets)
    among_sources, against_target = study.source_tests, study.target_tests(n)
    tests = among_sources or against_target
    if tests is None:
        return InvarianceVerdict("untested", n, n_subsets)
    has_both = among_sources is not None and against_target is not None
    return InvarianceVerdict(
        status=tests.status,
        n=n,
        n_subsets=n_subsets,
        n_accepted=len(tests.accepted),
        shared_features=tuple(study.problem.features[index] for index in tests.estimate or ()),
        n_sources=len(tested_sources(study.problem)) if among_sources else None,
        n_accepted_by_both=int(study.passes_tests(n).sum()) if has_both else None,
    )


def error_verdict(study: Study, n: int, collection: str = "all") -> ErrorVerdict:
    """Compare the leading estimator of `study` with target-only and with the source model.

    The estimators use `n` target rows, and choose among the subsets of `collection`.
    """
    errors = study.mean_errors(n, collection)
    contenders = [method for method in GUARDED_METHODS if method in errors] or ["erm"]
    leader = min(contenders, key=lambda method: errors[method])
    comparisons = []
    for baseline in _BASELINES:
        difference = study.difference(leader, baseline, n, collection)
        if difference is not None:
            comparisons.append(Comparison(baseline, errors[baseline], difference))
    erm_is_far_lower = errors["erm"] < errors[leader] / 2
    return ErrorVerdict(
        n=n,
        leader=leader,
        error=errors[leader],
        comparisons=tuple(comparisons),
        far_lower_erm_error=errors["erm"] if erm_is_far_lower else None,
    )
