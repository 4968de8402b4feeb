"""A wrong argument of a public function gets an `InputError`, and is never taken for another."""

import inspect
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

from paretoscope import core
from tests.support.advice import cover

FILE = b"model,a,b,c\nA,90,60,70\nB,60,85,65\nC,70,70,72\nD,50,50,50\n"
ITEMS = b"model,q1,q2,q3\nA,1,0,1\nB,1,1,0\nC,0,0,1\n"
TABLE = core.read_table(FILE)
LIST = cover(TABLE, 2)
X = np.random.default_rng(0).normal(size=(30, 3))

# A right value for each argument that has no default.
RIGHT = {
    **{
        "table": TABLE,
        "path_or_bytes": FILE,
        "source": ITEMS,
    },
    **{"result": LIST, "risks": [[0, 3], [1, 1], [3, 0]], "t": 1, "size": 2},
    **{"indices": [0], "target_risks": [0, 1, 2], "p": 2, "points": [(0.3, 0.4)], "shift": 1},
    **{"source_X": X[:, :2], "source_y": X[:, 2], "target_X": X[:, :2], "target_y": X[:, 2]},
    **{"scm": core.default_scm(), "subsets": [[0], [0, 1]], "kind": "edge", "node": "X1"},
    "data": pd.DataFrame(X, columns=["u", "v", "y"]).assign(site=list("abc") * 10),
    **{"target": "c", "features": ["X1"], "edges": [("X1", "Y", 1.0)]},
}
NEVER_RIGHT = [object(), len, 1j, np.array(1j)]
SOMETIMES_RIGHT = [
    *(None, True, False, 0, -1, 1.5, np.nan, np.inf, 10**400, "", "lower", b"x", TABLE, LIST),
    *([], [None], [1], [[1]], ["a", "b"], [(1, 10**400)], {}, {"a"}, {"a": "x"}, {"a": None}),
    *(np.zeros((2, 2)), np.array([1.5, 2.0]), pd.DataFrame({"a": [1, 2]}), pd.Series([1, 2])),
]
CALLABLES = [
    name for name in core.__all__ if (name.islower() and name != "run") or name in ("SCM", "Shift")
]


@pytest.mark.slow
@pytest.mark.parametrize("name", CALLABLES)
def test_any_value_of_any_argument_works_or_is_refused(name):
    function = getattr(core, name)
    parameters = inspect.signature(function).parameters
    right = {key: RIGHT[key] for key, each in parameters.items() if each.default is each.empty}
    if name == "fit_target":
        right |= {"response": "y", "environment": "site", "target": "c"}
    if name == "fit_mixture":
        right |= {"table": FILE + b"E,40,55,45\n"}
    if name == "plan":
        right |= {"table": TABLE, "results": ITEMS, "budget": 50}
    function(**right)
    for key in parameters:
        for value in SOMETIMES_RIGHT:
            with suppress(core.InputError):
                function(**right | {key: value})
        for value in NEVER_RIGHT:
            with pytest.raises(core.InputError):
                function(**right | {key: value})


@pytest.mark.parametrize(
    "key",
    [
        "table",
        "evaluate",
        "items",
        "budget",
        "log_file",
        "workers",
        "batch_size",
        "clusters",
        "on_round",
    ],
)
def test_run_refuses_an_argument_of_the_wrong_kind(key):
    right = {"table": TABLE, "evaluate": lambda model, items: items, "items": [0, 1], "budget": 9}
    for value in (object(), 1j, np.array(1j)):
        with pytest.raises(core.InputError):
            core.run(**right | {key: value})


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: core.backtest(TABLE), "needs a list"),
        (lambda: core.plan(TABLE, ITEMS, higher_is_better="lower"), "True or False"),
        (lambda: cover(TABLE, higher=None), "higher must be a list of names"),
        (lambda: cover(TABLE, benchmarks=0), "benchmarks must be a list of names"),
        (lambda: cover(TABLE, higher={"a": False}), "higher must be a list of names"),
        (lambda: cover(TABLE, log={"a": False}), "log must be a list of names"),
        (lambda: cover(TABLE, limit={"a": 70}), "limit must be a list of rules"),
        (lambda: cover(TABLE, keep=0), "keep must be a list of names"),
        (lambda: core.recommend(TABLE, groups=["a", "b"]), "list of lists"),
        (lambda: core.backtest(LIST, higher_is_better={"a": "lower"}), "True or False"),
        (
            lambda: core.backtest(LIST, higher_is_better=core.read_items(b"model,q1\nA,1\n")),
            "True or False",
        ),
        (lambda: core.backtest(LIST, higher_is_better={"z": False}), "no column “z”"),
        (lambda: core.backtest(LIST, higher_is_better={"a": False}), "other direction"),
        (lambda: core.read_table(FILE, header_row=True), "a row's number"),
        (lambda: core.Shift("mean", "Y", "X1"), "parent"),
        (lambda: core.SCM(["X1"], [], [core.Shift("edge", "Y", "X9")]), "no node “X9”"),
    ],
)
def test_a_likely_slip_is_named(call, words):
    with pytest.raises(core.InputError, match=words):
        call()


@pytest.mark.parametrize(
    "names", ["a", ("a",), {"a"}, {"a": 1}.keys(), np.array(["a"]), pd.Index(["a"]), iter(["a"])]
)
def test_names_may_come_in_any_collection(names):
    assert cover(TABLE, 1, benchmarks=names).comparison.benchmarks == ("a",)
