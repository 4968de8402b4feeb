"""A study's results as tables, and as a record for JSON.

Throughout, `n` and `collection` mean what they do in the methods of `Study`.
"""

from typing import Any

import pandas as pd

from paretoscope.core.arrays import Floats

from . import describe
from .study import Study
from .verdicts import error_verdict, invariance_verdict

P_VALUE_COLUMNS = ("p, sources", "p, target")


def coefficient_table(
    study: Study, n: int | None, collection: str = "all", *, labelled: bool = False
) -> pd.DataFrame:
    """A row for each term, and a column for each estimator: under its key, or `labelled`."""
    coefficients = study.coefficients(n, collection)
    if labelled:
        coefficients = {describe.label(method): coef for method, coef in coefficients.items()}
    return pd.DataFrame({"term": ["(intercept)", *study.problem.features], **coefficients})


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
    table["held-out error"] = study.subset_errors
    return pd.DataFrame(table).iloc[margins.order]


def to_dict(study: Study, n: int, collection: str = "all") -> dict[str, Any]:
    """Everything that the `adapt` command reports. docs/environments.md lists the keys."""
    problem = study.problem
    invariance = invariance_verdict(study, n)
    coefficients = study.coefficients(n, collection)
    return {
        "response": problem.response,
        "features": list(problem.features),
        "target": problem.target,
        "sources": {name: len(rows) for name, rows in problem.source_rows.items()},
        "n": n,
        "held_out": len(problem.held_out),
        "collection": study.collection_used(collection),
        "status": invariance.status,
        "shared": list(invariance.shared_features),
        "verdict": describe.errors(error_verdict(study, n, collection)),
        "invariance": describe.invariance(invariance),
        "estimators": {
            method: _estimator(study, method, n, collection, coefficients.get(method))
            for method in study.min_rows
        },
        "oracle_subset": _feature_names(study, study.oracle(collection)),
        "curve": _curve(study, collection),
        "subsets": _subsets(study, n),
    }


def _estimator(
    study: Study, method: str, n: int, collection: str, coef: Floats | None
) -> dict[str, Any]:
    score = study.score(method, n, collection)
    intercept = slopes = None
    if coef is not None:
        intercept = coef[0]
        slopes = dict(zip(study.problem.features, coef[1:], strict=True))
    return {
        "least_rows": study.min_rows[method],
        "error": score.mean if score else None,
        "band": score.band.tolist() if score else None,
        "intercept": intercept,
        "coef": slopes,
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
            "half_width": margins.half_widths[index],
            "p_sources": among_sources.p_values[index] if among_sources else None,
            "p_target": against_target.p_values[index] if against_target else None,
            "held_out_error": held_out_errors[index],
        }
        for index in margins.order.tolist()
    ]


def _feature_names(study: Study, subset_index: int) -> list[str]:
    return [study.problem.features[index] for index in study.candidates.subsets[subset_index]]
