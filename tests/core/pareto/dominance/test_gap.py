import numpy as np
from hypothesis import given

from paretoscope.core.pareto.dominance import (
    nearest_members,
)
from tests.support import brute


@given(brute.small_tables())
def test_nearest_members(risks):
    members = np.arange(len(risks))[::2]
    nearest = nearest_members(risks, members)
    for row, member, gap in zip(risks, nearest.member, nearest.gap, strict=True):
        assert member in members
        assert (
            gap == brute.gap(risks[member], row) == min(brute.gap(risks[s], row) for s in members)
        )
