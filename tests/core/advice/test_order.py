"""The order of a table's rows and columns never changes a list."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope import core
from paretoscope.core.advice.methods import METHODS
from tests.support.advice import cover, table_of


def as_table(frame):
    return table_of(dict(zip(frame.index, frame.to_numpy(), strict=True)), columns=frame.columns)


@st.composite
def shuffled_pairs(draw, holes=False):
    """A table and a shuffled copy. Rows are often shuffles of each other, so that means tie."""
    rng = np.random.default_rng(draw(st.integers(0, 10_000)))
    n_rows, n_columns = draw(st.integers(2, 12)), draw(st.integers(2, 9))
    kinds = rng.integers(0, draw(st.sampled_from([4, 100])), (draw(st.integers(1, 3)), n_columns))
    scores = rng.permuted(kinds[rng.integers(len(kinds), size=n_rows)], axis=1) / 100
    if holes and draw(st.booleans()):
        scores[1:, 1:][rng.random((n_rows - 1, n_columns - 1)) < 0.15] = np.nan
    frame = pd.DataFrame(scores, [f"m{i}" for i in range(n_rows)], list("abcdefghi")[:n_columns])
    shuffled = frame.iloc[rng.permutation(n_rows), rng.permutation(n_columns)]
    return as_table(frame), as_table(shuffled)


SCALES = st.sampled_from(["raw", "range", "rank"])
REQUESTS = st.sampled_from([{"size": 1}, {"size": 2}, {"size": 4}, {"t": 0.02}, {"t": 0.4}])


@pytest.mark.parametrize("method", METHODS)
@given(shuffled_pairs(holes=True), REQUESTS, SCALES, st.sampled_from([(), ("m1",)]))
def test_a_shortlist(method, tables, asked, scale, keep):
    options = {"method": method, "scale": scale, "keep": keep, "missing": "estimate", **asked}
    one, other = (cover(table, **options) for table in tables)
    assert (one.models, one.radius) == (other.models, other.radius)


@given(shuffled_pairs(holes=True), st.integers(1, 5), SCALES, st.sampled_from([None, {"b": 3}]))
def test_a_recommendation(tables, size, scale, weights):
    one, other = (core.recommend(table, size, scale=scale, weights=weights) for table in tables)
    assert (one.models, one.hidden.losses) == (other.models, other.hidden.losses)
    assert one.loss_bound == other.loss_bound
    assert one.radius == core.cover_radius(one.comparison.risks, one.indices)


@pytest.mark.slow
@settings(max_examples=30)
@given(shuffled_pairs(holes=True), st.sampled_from([None, b"model,1,2,3\nm0,1,0,1\nm1,0,1,1\n"]))
def test_a_plan(tables, results):
    one, other = (core.plan(table, results, budget=300) for table in tables)
    assert one.candidates == other.candidates


@pytest.mark.slow
def test_the_benchmarks_that_are_hidden_when_there_are_too_many():
    scores = np.random.default_rng(0).integers(0, 100, (4, 210))
    frame = pd.DataFrame(scores, list("ABCD"), [f"b{k}" for k in range(210)])
    one, other = (core.recommend(as_table(each), 2) for each in (frame, frame.iloc[:, ::-1]))
    assert one.hidden.losses == other.hidden.losses
    assert core.backtest(one).targets.keys() == core.backtest(other).targets.keys()
