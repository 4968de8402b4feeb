import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core.tables import read_items

MODELS = pd.Index(list("ABCDE"), name="model")


def results_of(kind, seed=0):
    random = np.random.default_rng(seed)
    values = {
        "binary": random.integers(2, size=(5, 40)),
        "ratings": random.integers(1, 6, size=(5, 40)),
        "shares": random.random((5, 40)),
        "losses": random.lognormal(size=(5, 40)) * random.lognormal(0, 2, size=40),
    }[kind]
    return pd.DataFrame(values, MODELS, pd.Index([f"q{j}" for j in range(40)], name="item"))


def in_every_layout(wide):
    long = wide.stack().rename("score").reset_index()
    for source in (wide, wide.to_csv().encode(), wide.T.to_csv().encode(), long):
        yield read_items(source, models=MODELS, higher_is_better=True)


@pytest.mark.parametrize("kind", ["binary", "ratings", "shares"])
def test_totals_and_costs_are_no_items(kind):
    items = results_of(kind)
    wide = items.assign(accuracy=items.mean(axis=1).round(3), cost_usd=35.5, tokens=9000)
    for results in in_every_layout(wide):
        assert (results.file_order, results.doubts) == (tuple(items), [])
        assert any("“accuracy”, “cost_usd” and “tokens”" in note for note in results.notes)


@pytest.mark.parametrize(
    ("kind", "factor"), [("binary", 1), ("binary", 40), ("shares", 40), ("shares", 100)]
)
def test_a_total_is_known_by_its_scale_under_any_name(kind, factor):
    items = results_of(kind)
    for results in in_every_layout(items.assign(Ergebnis=(factor * items.mean(axis=1)).round(2))):
        assert results.file_order == tuple(items)
        assert "“Ergebnis”" in results.doubts[0]


def test_the_scale_or_the_name_alone_gives_a_doubt():
    items = results_of("shares")
    for results in in_every_layout(items.assign(Dauer=800, cost=0.25)):
        assert results.file_order == tuple(items)
        assert ["“cost”" in results.doubts[0], "“Dauer”" in results.doubts[1]] == [True, True]


@pytest.mark.parametrize("kind", ["binary", "ratings", "shares"])
def test_an_item_about_costs_is_an_item(kind):
    wide = results_of(kind).rename(columns={"q39": "cost of living", "q0": "Total recall"})
    for results in in_every_layout(wide):
        assert (results.file_order, results.doubts) == (tuple(wide), [])


def test_an_item_called_sum_stays_if_it_is_marked_like_the_others():
    for results in in_every_layout(results_of("binary").rename(columns={"q7": "sum"})):
        assert "sum" in results.items
        assert "“sum”" in results.doubts[0]


def test_costs_for_each_item_and_subtotals_are_no_items():
    items = results_of("binary")
    extra = pd.concat(
        [(items + 500).add_suffix("_tokens"), items.iloc[:, :7].mean(axis=1).rename("algebra avg")],
        axis=1,
    )
    assert read_items(pd.concat([extra, items], axis=1)).file_order == tuple(items)


def test_a_column_of_costs_is_no_model():
    by_item = results_of("binary").T.assign(tokens=700, mean=0.5)
    assert read_items(by_item).names == tuple(MODELS)
    assert "mean" in read_items(by_item, models=["mean"]).names


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.sampled_from(["binary", "ratings", "shares", "losses"]),
    st.integers(0, 999),
    st.integers(1, 5),
)
def test_no_real_item_is_dropped(kind, seed, n_models):
    wide = results_of(kind, seed).iloc[:n_models]
    if (
        kind != "losses"
    ):  # Only a series of names protects an item that is far harder than the rest.
        wide.columns = [a + b for a in "bcdfghjk" for b in "aeiou"]
    assert read_items(wide).file_order == tuple(wide)
