"""One hopeless or diverged row never decides."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope import core
from tests.support.advice import table_of

PERPLEXITIES = (
    b"model,MMLU,wikitext perplexity,c4 perplexity\n"
    b"good,60.8,5.3,6.8\nmiddling,59.0,9.0,12.0\npoor,61.0,15.0,19.8\nweak,50.0,16.0,21.0\n"
)


@pytest.mark.parametrize("row", [b"", b"diverged,50.0,48211,51234\n", b"diverged,62,48211,51234\n"])
def test_a_diverged_run_does_not_flatten_the_scale(row):
    result = core.recommend(PERPLEXITIES + row, 1)
    assert result.models == ["good"]
    assert ("diverged" in result.comparison.beyond_range) == bool(row)


@pytest.mark.parametrize("method", ["portfolio", "cover", "mean"])
@given(st.integers(0, 9999), st.integers(3, 14), st.sampled_from([0, 0.2]), st.booleans())
def test_a_hopeless_model_changes_no_list(method, seed, n_models, holes, has_one_unit):
    rng = np.random.default_rng(seed)
    scores = rng.normal(size=(n_models, 1)) + rng.normal(size=(n_models, 4))
    hopeless = scores.min(axis=0) - 10 ** rng.uniform(-2, 4, 4)
    scores[2:, 1:][rng.random((n_models - 2, 3)) < holes] = np.nan
    units = ["percent"] * 4 if has_one_unit else ["percent", "seconds", "", "MB"]
    rows = {f"m{at:02}": row for at, row in enumerate(scores)}
    before, after = (
        core.recommend(table_of(each, units=units), 3, method=method)
        for each in (rows, rows | {"hopeless": hopeless})
    )
    assert after.models == before.models
    assert after.radius == pytest.approx(before.radius)


def test_the_range_scale_that_is_asked_for_by_name_is_the_plain_one():
    risks = core.recommend(
        PERPLEXITIES + b"diverged,9,48211,51234\n", scale="range"
    ).comparison.risks
    assert risks.max(axis=0).tolist() == [1, 1, 1]
