import numpy as np
import pytest

from paretoscope.core import InputError
from paretoscope.core.pareto.dominance import (
    as_risks,
    beaten_by,
    gaps,
    pareto_mask,
    pareto_ranks,
)


@pytest.mark.parametrize(
    "bad",
    [
        [], [[]], [1, 2], 3, None, "text", [[[1]]], [[1, 2], [3]], [["1", "2"]], [[1, None]],
        [[1j, 2]], [[1, np.nan]], [[3, 2, 1], [4, np.inf, 0]], [[-np.inf, 0]], [[1e308, -1e308]],
        np.ma.masked_equal([[1, 2]], 2),
    ],
)  # fmt: skip
@pytest.mark.parametrize("function", [as_risks, pareto_mask, pareto_ranks, beaten_by])
def test_bad_risks_are_refused(function, bad):
    with pytest.raises(InputError):
        function(bad)


def test_messages_name_the_cause():
    with pytest.raises(InputError, match="row 1, column 0 is inf"):
        as_risks([[0, 1], [np.inf, 0]])
    with pytest.raises(InputError, match="same columns"):
        gaps([[0, 1]], [[0, 1, 2]])
