import itertools
import shlex

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from paretoscope import core
from paretoscope.core.advice import describe
from paretoscope.core.advice.commands import Origin, list_command
from paretoscope.core.pareto.cover import CoverSolver, completion
from tests.support.advice import cover, run_cli

FILE = b"""model,licence,size (B),acc,f1,cost
big,closed,70,90,88,100
mid,MIT,13,85,86,10.9
lean,MIT,7,84.5,85.5,10
tiny,mit,1,60,70,1
odd,,,99,20,5
"""
ALL = ["acc", "f1", "cost"]
TABLES = arrays(float, st.tuples(st.integers(2, 8), st.integers(1, 4)), elements=st.integers(0, 9))


def names(**options):
    return sorted(cover(FILE, **({"benchmarks": ALL, "t": 0} | options)).models)


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        ("size (B)<=13", ["lean", "mid", "tiny"]),
        ("size (B) < 13", ["lean", "tiny"]),
        ("size (B)≥70", ["big"]),
        ("licence=MIT", ["lean", "mid", "tiny"]),
        ("licence!=mit", ["big"]),
    ],
)
def test_a_limit_rules_out_those_past_it_and_those_unknown(limit, expected):
    assert names(limit=limit) == expected


def test_ruled_out_models_keep_their_row_and_their_reason():
    result = cover(FILE, limit="size (B)<=13", exclude="tiny")
    assert "without a value for size (B)" in result.why("odd")
    assert (result.marked_table()["status"] == "ruled out").sum() == 3


@pytest.mark.parametrize("method", ["cover", "portfolio", "mean"])
@pytest.mark.parametrize("asked", [{"size": 1}, {"size": 2}, {"t": 99}, {"t": 0}])
def test_a_kept_model_is_in_every_list(method, asked):
    assert "tiny" in cover(FILE, keep="tiny", limit="acc>70", method=method, **asked).models


@given(TABLES, st.integers(1, 4), st.integers(0, 5))
def test_completion_matches_brute_force(risks, size, t):
    solver, others = CoverSolver(risks), range(1, len(risks))
    lists = [[0, *rest] for n in range(len(risks)) for rest in itertools.combinations(others, n)]
    radii = [max((risks[rows, None] - risks).max(axis=2).min(axis=0).max(), 0) for rows in lists]
    search = completion.Completion(solver, np.array([0]))
    best, cover = search.best(size), search.cover(t)
    assert best.radius == min(r for rows, r in zip(lists, radii, strict=True) if len(rows) <= size)
    assert len(cover.indices) == min(len(s) for s, r in zip(lists, radii, strict=True) if r <= t)
    assert best.is_optimal
    assert cover.is_optimal
    assert best.indices[0] == cover.indices[0] == 0


def test_completion_on_a_huge_front_is_valid_but_unproved():
    risks = np.column_stack([np.arange(3000.0), -np.arange(3000.0)])
    best = completion.Completion(CoverSolver(risks), np.array([0])).best(5)
    assert (len(best.indices), best.indices[0], best.is_optimal) == (5, 0, False)
    assert 333 <= best.radius <= 335


@pytest.mark.parametrize(("cost", "needs_both"), [("10%", False), ("8%", True)])
def test_each_benchmark_has_its_own_tolerance(cost, needs_both):
    chosen = names(tolerance={"acc": 0.4, "f1": 1, "cost": cost}, t=1)
    assert ({"mid", "lean"} <= set(chosen)) == needs_both


def test_a_kept_model_past_a_limit_is_pointed_out():
    notes = cover(FILE, keep="big", limit="size (B)<=13").comparison.notes
    assert "big is kept in, though outside the limit size (B)<=13." in notes


def test_a_relative_promise_is_told_as_one():
    options = {"benchmarks": ALL, "tolerance": ["acc=0.4", "f1=1", "cost=10%"]}
    assert "9% more on cost" in describe.radius.in_own_units(cover(FILE, t=1, **options))


def test_a_log_scale_counts_ratios_alike():
    file = b"m,acc,cost\nA,1,1\nB,2,10\nC,3,100\n"
    risks = cover(file, benchmarks=["acc", "cost"], log="cost").comparison.risks
    assert risks[:, 1] == pytest.approx([0, 0.5, 1])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"limit": "size<=13"}, "Did you mean “size \\(B\\)”"),
        ({"limit": "size (B)<=13B"}, "not a plain number"),
        ({"limit": "size (B)"}, "needs a column, a sign"),
        ({"limit": "acc>100"}, "leave no model"),
        ({"limit": "licence<MIT"}, "holds text"),
        ({"keep": "bigg"}, "Did you mean “big”"),
        ({"keep": "big", "exclude": "big"}, "both kept in and ruled out"),
        ({"keep": "odd", "benchmarks": ["acc", "size (B)"]}, "cannot be kept in"),
        ({"tolerance": "acc=0"}, "above 0"),
        ({"tolerance": "acc=100%"}, "below 100%"),
        ({"tolerance": "acc=1e-300"}, "too small"),
        ({"tolerance": "acc=1", "scale": "rank"}, "Tolerances set t's unit"),
        ({"tolerance": "cost=1", "log": "cost"}, "tolerance in %"),
        ({"log": "cost", "scale": "raw"}, "not in the scores' own units"),
    ],
)
def test_a_bad_wish_names_its_cause(options, message):
    with pytest.raises(core.InputError, match=message):
        names(**options)


def test_the_command_reproduces_the_wishes(capsys, tmp_path):
    (path := tmp_path / "t.csv").write_bytes(FILE)
    constraints = {
        "limit": "size (B)<=13",
        "keep": "big",
        "exclude": "tiny",
        "tolerance": "cost=10%",
    }
    result = cover(path, 2, benchmarks=ALL, **constraints)
    again = run_cli(
        capsys, *shlex.split(list_command(result, Origin(str(path))))[1:], "--json"
    ).json
    assert (again["models"], again["radius"]) == (result.models, result.radius)
