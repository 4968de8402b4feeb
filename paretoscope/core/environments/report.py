"""A study's results as tables, and as a record for JSON.

Throughout, `n` and `collection` mean what they do in the methods of `Study`.
"""

from typing import Any

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats

from . import describe
from .classes import is_yes
from .predictor import Predictions
from .study import Study
from .verdicts import Verdict, calibration, invariance_verdict, verdict

P_VALUE_COLUMNS = ("p, sources", "p, target")


def coefficient_table(
    study: Study, n: int, collection: str = "all", *, recommended: str, labelled: bool = False
) -> pd.DataFrame:
    """A row for each term, and a column for each estimator: under its key, or `labelled`.

    The `recommended` estimator comes first, and is marked.
    """
    coefficients = study.coefficients(n, collection)
    table: dict[str, Any] = {"term": ["(intercept)", *study.problem.features]}
    for method in sorted(coefficients, key=lambda method: method != recommended):
        name = describe.label(method) if labelled else method
        table[f"{name} (recommended)" if method == recommended else name] = coefficients[method]
    return pd.DataFrame(table)


def prediction_table(study: Study, predictions: Predictions) -> pd.DataFrame:
    """The new rows as they were given, followed by the prediction and a remark."""
    table = predictions.rows.copy()
    positive = study.problem.positive
    which = "" if positive is None or is_yes(positive) else f" (probability of {positive})"
    added: dict[str, Any] = {
        f"predicted {study.problem.response_term.column}{which}": predictions.values,
        "remark": describe.row_remarks(predictions),
    }
    for name, column in added.items():
        while name in table:
            name += " (new)"
        table[name] = column
    return table


def subset_table(study: Study, n: int) -> pd.DataFrame:
    """Every subset, by rising margin. A test that cannot be made has no column."""
    margins = study.margins(n)
    table: dict[str, Any] = {
        "subset": [describe.subset_name(study, subset) for subset in study.candidates.subsets],
        "margin": margins.values,
        "± (95%)": margins.half_widths,
    }
    both_tests = (study.source_tests, study.target_tests(n))
    for column, tests in zip(P_VALUE_COLUMNS, both_tests, strict=True):
        if tests:
            table[column] = tests.p_values
    if study.stability:
        table["change of fit"] = study.stability.changes
    table[describe.error_name(study)] = describe.shown(study, study.subset_errors)
    return pd.DataFrame(table).iloc[margins.order]


def to_dict(study: Study, n: int, collection: str = "all") -> dict[str, Any]:
    """Everything that the `adapt` command reports. docs/reference/adapt.md lists the keys."""
    problem = study.problem
    invariance = invariance_verdict(study, n)
    coefficients = study.coefficients(n, collection)
    found = verdict(study, n, collection)
    final = verdict(study, study.all_n, collection)
    final_coef = study.coefficients(final.n, collection)[final.recommended]
    calibrated = calibration(study, final.recommended, collection)
    shifts, units = study.shifts, problem.units
    return {
        "response": problem.response,
        "positive": problem.positive,
        "features": list(problem.features),
        "target": problem.target,
        "sources": {name: len(rows) for name, rows in problem.source_rows.items()},
        "n": n,
        "target_rows": study.all_n,
        "units": {
            "kind": units.kind,
            "column": units.column,
            "count": len(problem.target_rows.starts),
        },
        "held_out": study.all_n - max(n, study.max_n),
        "collection": study.collection_used(collection),
        "status": invariance.status,
        "shared": list(invariance.shared_features),
        **_verdict(found),
        "predictor": _verdict(final) | _coefficients(study, final_coef),
        "calibration": calibrated
        and {k: np.asarray(v).tolist() for k, v in vars(calibrated).items()},
        "verdict": describe.summary(study, final, found),
        "invariance": describe.invariance(invariance),
        "estimators": {
            method: _estimator(study, method, n, collection, coefficients.get(method))
            for method in study.min_rows
        },
        "oracle_subset": _feature_names(study, study.oracle(collection)),
        "curve": _curve(study, collection),
        "subsets": _subsets(study, n),
        "shifts": {
            name: {"shift": float(shift), "is_clear": bool(is_clear)}
            for name, shift, is_clear in zip(
                shifts.features, shifts.in_target, shifts.is_clear, strict=True
            )
        },
    }


def _verdict(found: Verdict) -> dict[str, Any]:
    return {
        "recommended": found.recommended,
        "helped": found.helped,
        "expected_error": found.expected_error,
        "error_interval": list(found.interval),
        "gains": {
            each.baseline: {"gain": float(each.gain.value), "half_width": float(each.gain.margin)}
            for each in found.comparisons
        },
    }


def _coefficients(study: Study, coef: Floats | None) -> dict[str, Any]:
    if coef is None:
        return {"intercept": None, "coef": None}
    intercept, *slopes = coef.tolist()
    return {"intercept": intercept, "coef": dict(zip(study.problem.features, slopes, strict=True))}


def _estimator(
    study: Study, method: str, n: int, collection: str, coef: Floats | None
) -> dict[str, Any]:
    score = study.scores(n, collection).get(method)
    return {
        "least_rows": study.min_rows[method],
        "error": score.mean if score else None,
        "band": score.band.tolist() if score else None,
        **_coefficients(study, coef),
    }


def _curve(study: Study, collection: str) -> dict[str, list[Any]]:
    errors_by_n = [study.mean_errors(n, collection) for n in study.grid]
    curves = {method: [errors.get(method) for errors in errors_by_n] for method in study.min_rows}
    return {"n": list(study.grid), **curves}


def _subsets(study: Study, n: int) -> list[dict[str, Any]]:
    margins, held_out_errors = study.margins(n), study.subset_errors
    among_sources, against_target = study.source_tests, study.target_tests(n)
    return [
        {
            "features": _feature_names(study, index),
            "margin": margins.values[index],
            "half_width": None if np.isnan(width := margins.half_widths[index]) else width,
            "p_sources": among_sources.p_values[index] if among_sources else None,
            "p_target": against_target.p_values[index] if against_target else None,
            "held_out_error": held_out_errors[index],
            "change": study.stability.changes[index] if study.stability else None,
        }
        for index in margins.order.tolist()
    ]


def _feature_names(study: Study, subset_index: int) -> list[str]:
    return [study.problem.features[index] for index in study.candidates.subsets[subset_index]]
