from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.invariance.models import (
    NEW_WEIGHT,
    PRESETS,
    Shift,
    arrows,
    default_scm,
    with_arrows,
    with_shifts,
)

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
