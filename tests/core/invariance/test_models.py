from itertools import combinations, pairwise, permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.invariance.candidates import all_subsets
from paretoscope.core.invariance.models import (
    NEW_WEIGHT,
    PRESETS,
    SCM,
    Shift,
    arrows,
    default_scm,
    is_invariant,
    open_path,
    path_text,
    shifted_nodes,
    with_arrows,
    with_shifts,
)

FEATURES = ("X1", "X2", "X3", "X4")
SUBSETS = all_subsets(range(4))


@st.composite
def models(draw):
    order = draw(st.permutations([*FEATURES, "Y", "H"]))
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    edges = [(a, b, rng.uniform(0.5, 1.5)) for a, b in combinations(order, 2) if rng.random() < 0.4]
    shift = st.builds(Shift, st.sampled_from(["variance", "mean", "edge"]), st.sampled_from(order))
    return SCM(FEATURES, edges, draw(st.lists(shift, min_size=1, max_size=2)), ("H",))


@given(models())
def test_d_separation_matches_networkx(scm):
    graph = nx.DiGraph([edge[:2] for edge in scm.edges])
    graph.add_nodes_from([*scm.nodes, "shift"])
    graph.add_edges_from(("shift", node) for node in shifted_nodes(scm))
    for subset in SUBSETS:
        given_nodes = {FEATURES[index] for index in subset}
        assert is_invariant(scm, subset) == nx.is_d_separator(graph, "shift", "Y", given_nodes)
        if path := open_path(scm, subset):
            assert (path[0] in shifted_nodes(scm), path[-1]) == (True, "Y")
            assert all(graph.has_edge(a, b) or graph.has_edge(b, a) for a, b in pairwise(path))


@given(models())
def test_just_the_invariant_subsets_keep_their_risk(scm):
    fits = scm.source_fits(SUBSETS)
    source, target = scm.risks(fits, 0), scm.risks(fits, 1.7)
    assert (abs(target - source) < 1e-11).tolist() == [is_invariant(scm, s) for s in SUBSETS]
    assert scm.best_linear_risk(1.7) <= target.min() + 1e-9


@pytest.mark.parametrize("name", PRESETS)
def test_exact_risks_match_a_simulation_of_the_equations(name):
    scm, rng, s, n = PRESETS[name].scm, np.random.default_rng(1), 2.0, 100_000
    graph = nx.DiGraph([edge[:2] for edge in scm.edges])
    graph.add_nodes_from(scm.nodes)
    values = {}
    for node in nx.topological_sort(graph):
        kinds = {(shift.kind, shift.parent) for shift in scm.shifts if shift.node == node}
        noise = rng.normal(
            s * (("mean", None) in kinds), np.hypot(1, s * (("variance", None) in kinds)), n
        )
        values[node] = noise + sum(
            weight * (1 + s * (("edge", parent) in kinds)) * values[parent]
            for parent, child, weight in scm.edges
            if child == node
        )
    X, y = np.column_stack([values[feature] for feature in scm.features]), values["Y"]
    fits = scm.source_fits(SUBSETS)
    assert ((y - fits @ X.T) ** 2).mean(axis=1) == pytest.approx(scm.risks(fits, s), rel=0.02)
    least = np.linalg.lstsq(np.c_[X, np.ones(n)], y)[1][0] / n
    assert least == pytest.approx(scm.best_linear_risk(s), rel=0.02)
    drawn = np.column_stack(scm.sample(n, s, rng))
    assert drawn.T @ drawn / n == pytest.approx(np.c_[X, y].T @ np.c_[X, y] / n, rel=0.04, abs=0.1)


def test_each_preset_makes_its_point():
    def invariant(name):
        return [subset for subset in SUBSETS if is_invariant(PRESETS[name].scm, subset)]

    assert invariant("default") == invariant("hidden") == [s for s in SUBSETS if 3 not in s]
    assert invariant("covariate") == [s for s in SUBSETS if 0 in s]
    assert invariant("child") == [s for s in SUBSETS if 2 not in s]
    assert invariant("response") == []
    hidden = PRESETS["hidden"].scm
    assert path_text(hidden, open_path(hidden, (3,))) == "shift → X4 ← H → Y"


def test_a_cycle_is_named():
    with pytest.raises(InputError, match=r"X3.*make a cycle"):
        SCM(FEATURES, (*default_scm().edges, ("X3", "X1", 1.0)))


NODES = ("X1", "X2", "X3", "X4", "Y")


def has_cycle(pairs):
    links = np.array([[(a, b) in pairs for b in NODES] for a in NODES], dtype=int)
    return np.linalg.matrix_power(links, len(NODES)).any()


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(list(permutations(NODES, 2))), unique=True))
def test_just_the_arrows_that_close_a_cycle_are_refused(wanted):
    edited = with_arrows(default_scm(), wanted)
    kept = arrows(edited.scm)
    assert sorted([*kept, *edited.refused]) == sorted(wanted)
    assert not has_cycle(kept)
    assert all(has_cycle([*kept, arrow]) for arrow in edited.refused)
    assert bool(edited.refused) == has_cycle(wanted)
    assert all("cycle" in str(error) for error in edited.refused.values())


def test_old_edges_keep_their_weights():
    edited = with_arrows(default_scm(), [("Y", "X4"), ("X1", "X2")])
    assert edited.scm.edges == (("Y", "X4", 0.2), ("X1", "X2", NEW_WEIGHT))


def test_an_unknown_node_is_not_taken_for_a_cycle():
    with pytest.raises(InputError, match="no node “Z”"):
        with_arrows(default_scm(), [("Z", "Y")])


def test_a_shift_of_one_edge_lasts_as_long_as_the_edge():
    scm = PRESETS["response"].scm
    assert with_shifts(scm, ["Y"], "edge") == scm
    assert with_shifts(scm, ["Y"], "mean").shifts == (Shift("mean", "Y"),)
    without = with_arrows(scm, [("X2", "Y")]).scm
    assert with_shifts(without, ["Y"], "edge").shifts == (Shift("edge", "Y"),)
