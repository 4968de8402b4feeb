import numpy as np
import pytest

from paretoscope.core.pareto.orthants import OrthantIndex


@pytest.mark.parametrize("reach", [0.0, 0.1, 0.3, 5.0])
def test_the_index_agrees_with_a_scan_despite_rounding(reach):
    points = np.random.default_rng(0).integers(0, 12, (700, 4)) / 10
    index = OrthantIndex(points)
    for corner, found in zip(points[:60], index.each_within(points[:60], reach), strict=True):
        expected = np.flatnonzero((points - corner).max(axis=1) <= reach).tolist()
        assert found.tolist() == index.find(corner, reach).tolist() == expected
