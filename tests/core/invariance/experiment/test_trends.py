import numpy as np
import pytest

from paretoscope.core.invariance.experiment import (
    Curves,
    detection_point,
    highest_peak,
    is_never_worse,
    peak,
)
from paretoscope.core.invariance.experiment.curves import Outcome


def curves_of(means, rates):
    outcomes = [Outcome(m, (m, m), r, 1 - r, 0) for m, r in zip(means, rates, strict=True)]
    alone = [Outcome(2, (2, 2), 0, 0, 1)] * len(means)
    return Curves("s", np.arange(len(means)), {"two_stage": outcomes, "target_only": alone}, 1)


def test_trends_are_read_off_curves():
    hump = curves_of([1, 3, 2, 1], [0.95, 0.5, 0.8, 1.0])
    top = peak(hump, "two_stage")
    assert (top.x, top.ratio, top.is_hump) == (1, 1.5, True)
    assert detection_point(hump) == pytest.approx(2.5)
    rising = curves_of([1, 2, 3], [0, 0.95, 0.5])
    assert not peak(rising, "two_stage").is_hump
    assert detection_point(rising) is None


@pytest.mark.parametrize(("height", "is_hump"), [(1.24, False), (1.26, True)])
def test_a_hump_is_a_quarter_above_both_ends(height, is_hump):
    assert peak(curves_of([1, height, 0.5], [0, 0, 0]), "two_stage").is_hump == is_hump


@pytest.mark.parametrize(("worst", "expected"), [(0.5, True), (1.04, True), (1.06, False)])
def test_a_loss_within_the_noise_is_not_worse(worst, expected):
    by_n = {30: curves_of([0.2, 0.4], [0, 0]), 100: curves_of([0.2, 2 * worst], [0, 0])}
    assert is_never_worse(by_n.values(), "two_stage") == expected
    n, top = highest_peak(by_n, "two_stage")
    assert (n, top.ratio) == (100, worst)
