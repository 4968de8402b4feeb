"""The numbers shown with the figures."""

from paretoscope.core.environments import GUARDED_METHODS, Study, describe, invariance_verdict
from paretoscope.core.phrases import number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout

from .styles import style_of


def readouts(study: Study, n: int, collection: str) -> list[Readout]:
    errors = study.mean_errors(n, collection)
    return [
        _invariance(study, n),
        _smallest_margin(study, n),
        *(_error(study, method, errors) for method in GUARDED_METHODS),
    ]


def _invariance(study: Study, n: int) -> Readout:
    verdict = invariance_verdict(study, n)
    status = verdict.status
    passed = f"{verdict.n_accepted:,} of {verdict.n_subsets:,} pass"
    return Readout(
        "Invariance test",
        "shared features" if status == "found" else status,
        "too few rows" if status == "untested" else passed,
        theme.ALERT if status == "all rejected" else theme.INVARIANT,
    )


def _smallest_margin(study: Study, n: int) -> Readout:
    margins = study.margins(n)
    runner_up = margins.order[1]
    return Readout(
        "Smallest margin Δ<sub>(1)</sub>",
        number(margins.values[runner_up]),
        f"± {number(margins.half_widths[runner_up])}",
    )


def _error(study: Study, method: str, errors: dict[str, float]) -> Readout:
    label, colour = f"Error of {describe.label(method)}", style_of(method).colour
    if method not in errors:
        return Readout(label, "–", f"needs {study.min_rows[method]} rows", colour)
    target_only = errors.get("target_only")
    detail = f"{errors[method] / target_only:.2f} × target only" if target_only else ""
    return Readout(label, number(errors[method]), detail, colour)
