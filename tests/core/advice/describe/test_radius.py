from dataclasses import replace

import pytest
from numpy import nan

from paretoscope.core.advice import describe
from tests.support.advice import FIVE, cover, table_of

SKIP = "whichever model you skip, one of them is"


@pytest.mark.parametrize(
    ("rows", "options", "expected"),
    [
        (
            FIVE,
            {"size": 2},
            f"Try these 2 models. {SKIP} at most 4 points behind it on both benchmarks.",
        ),
        (FIVE, {"size": 9}, "Try all 5 models: the list holds the whole table."),
        (
            FIVE,
            {"size": 1},
            "Try C. it is at most 46 points behind any other model on both benchmarks.",
        ),
        (
            FIVE,
            {"size": 2, "scale": "range"},
            f"Try these 2 models. {SKIP} behind it by at most 4% of the benchmark's range, "
            "on both benchmarks.",
        ),
        (
            FIVE,
            {"size": 2, "scale": "rank"},
            f"Try these 2 models. {SKIP} at most 1 place behind it on both benchmarks.",
        ),
        ({"A": (1, 2)}, {}, "Try A: the list holds the whole table."),
        ({"A": (1, 2), "B": (3, nan)}, {}, "Try A: no other has the scores to be compared."),
        ({"A": (7,), "B": (8,)}, {}, "Try B. it is at least as good as every other model on a."),
        (
            {"A": (9, 1, 1), "B": (1, 9, 1), "C": (1, 1, 1), "D": (99, 99, nan)},
            {},
            f"Try these 2 models. {SKIP} at least as good as it on all 3 benchmarks.",
        ),
        (
            {"A": (12.4, 0), "B": (0, 12.4)},
            {"t": 12.5},
            "Try A. it is at most 12.4 points behind any other model on both benchmarks.",
        ),
    ],
)
def test_the_advice_and_the_radius(rows, options, expected):
    result = cover(table_of(rows), **options)
    promise = describe.radius.statement(result).removeprefix("On the table itself, ")
    assert f"{describe.recommendation.answer(result).advice} {promise}".strip() == expected


@pytest.mark.parametrize(
    ("rows", "options", "expected"),
    [
        (FIVE, {"size": 2}, "only if your task is like one more benchmark"),
        (FIVE, {"size": 2}, "Proved best: no list of 2 models"),
        (FIVE, {"t": 4}, "Proved minimal"),
        ({"A": (9, 0), "B": (0, 9)}, {"size": 1}, "promises next to nothing"),
        (FIVE, {"size": 3}, "2 models would promise as much: A only fills"),
        (FIVE, {"size": 2, "method": "mean"}, "the top by mean, not proved best"),
        ({"A": (2, 2), "B": (1, 1)}, {}, "stops at 1 of the 5 models allowed"),
        ({f"m{i}": (i, -i) for i in range(12)}, {}, "12 of the 12 models are on the Pareto front"),
    ],
)
def test_a_caveat_appears(rows, options, expected):
    assert expected in " ".join(describe.recommendation.caveats(cover(table_of(rows), **options)))


def test_an_unproved_list_gives_its_bound():
    by_t = replace(cover(table_of(FIVE), t=0), is_optimal=False, size_bound=3)
    by_t = replace(by_t, indices=by_t.indices[:4], thinned=True)
    assert (
        "not proved minimal: staying within t takes at least 3 models"
        in describe.radius.caveats(by_t)[0]
    )
    assert "a part of it" in describe.radius.caveats(by_t)[1]
    by_size = replace(cover(table_of(FIVE), 2), is_optimal=False, radius_bound=3.5)
    assert (
        "not proved best: no list of 2 models gets below about 3.5 points"
        in describe.radius.caveats(by_size)[0]
    )


def test_a_left_out_leader_is_named():
    result = cover(b"model,a,b\nA,90,\nB,80,70\nC,70,80\n", 1)
    assert "A, left out for lack of b, is better still on a." in " ".join(
        describe.recommendation.caveats(result)
    )


def test_a_list_of_the_whole_table_names_a_model_that_leads_everywhere():
    result = cover(table_of({"A": (1, 2), "B": (3, 4)}), method="portfolio")
    assert result.headline.endswith("B scores at least as well as the rest on both benchmarks.")
