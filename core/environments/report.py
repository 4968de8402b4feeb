"""A study's results as tables and as a record for JSON."""

from typing import Any

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats

from . import words
from .problem import Rows
from .study import Study


def coefficients(study: Study, n: int | None, collection: str = "all") -> dict[str, Floats]:
    """Each estimator's intercept and slopes, in the columns' own units. The oracle has none.

    They are fitted on the first n usable rows; with None on every target row, and so unscored.
    """
    problem = study.problem
    if n is None:
        parts = (problem.usable, problem.held_out)
        rows = Rows(np.vstack([p.X for p in parts]), np.concatenate([p.y for p in parts]))
    else:
        rows = problem.usable.take(slice(study.check(n)))
    batch = Rows(rows.X[None], rows.y[None])
    return {
        method: problem.in_own_units(study.fitted(method, batch, collection)[0])
        for method, need in study.needs.items()
        if method != "oracle" and need <= len(rows)
    }


def coefficient_table(study: Study, n: int | None, collection: str = "all") -> pd.DataFrame:
    """One row a term, one column an estimator."""
    terms = ["(intercept)", *study.problem.features]
    return pd.DataFrame({"term": terms, **coefficients(study, n, collection)})


def subset_table(study: Study, n: int) -> pd.DataFrame:
    """Every subset, by rising margin. A test that cannot be made has no column."""
    margins = study.margins(n)
    table: dict[str, Any] = {
        "subset": [words.subset_name(study, subset) for subset in study.candidates.subsets],
        "margin": margins.margins,
        "± (95%)": margins.half_width,
    }
    for name, tests in (("sources", study.source_tests), ("target", study.target_tests(n))):
        if tests:
            table[f"p, {name}"] = tests.p_values
    table["held-out error"] = study.subset_errors
    return pd.DataFrame(table).iloc[margins.order]


def to_dict(study: Study, n: int, collection: str = "all") -> dict[str, Any]:
    """Everything that the `adapt` command reports."""
    problem, tests = study.problem, study.tests(n)
    fits = coefficients(study, n, collection)

    def names(subset: tuple[int, ...]) -> list[str]:
        return [problem.features[index] for index in subset]

    def error(method: str, size: int) -> float | None:
        score = study.score(method, size, collection)
        return score.mean if score else None

    def estimator(method: str) -> dict[str, Any]:
        score, coef = study.score(method, n, collection), fits.get(method)
        slopes = None if coef is None else dict(zip(problem.features, coef[1:], strict=True))
        return {
            "least_rows": study.needs[method],
            "error": error(method, n),
            "band": score.band.tolist() if score else None,
            "intercept": None if coef is None else coef[0],
            "coef": slopes,
        }

    margins, among, against = study.margins(n), study.source_tests, study.target_tests(n)
    return {
        "response": problem.response,
        "features": list(problem.features),
        "target": problem.target,
        "sources": {name: len(rows) for name, rows in problem.source_rows.items()},
        "n": n,
        "held_out": len(problem.held_out),
        "collection": study.in_force(collection),
        "status": words.status(study, n),
        "shared": names(tests.estimate) if tests else [],
        "verdict": words.verdict(study, n, collection),
        "invariance": words.invariance(study, n),
        "estimators": {method: estimator(method) for method in study.needs},
        "oracle_subset": names(study.candidates.subsets[study.oracle(collection)]),
        "curve": {
            "n": list(study.grid),
            **{method: [error(method, size) for size in study.grid] for method in study.needs},
        },
        "subsets": [
            {
                "features": names(study.candidates.subsets[at]),
                "margin": margins.margins[at],
                "half_width": margins.half_width[at],
                "p_sources": among.p_values[at] if among else None,
                "p_target": against.p_values[at] if against else None,
                "held_out_error": study.subset_errors[at],
            }
            for at in margins.order
        ],
    }
