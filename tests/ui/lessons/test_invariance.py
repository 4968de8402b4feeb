import re

import numpy as np
import pytest

from paretoscope.ui.lessons.invariance import LESSON
from paretoscope.ui.scenes.invariance.graph import GALLERY
from tests.support.scenes import trace, words


def said(key, **values):
    return words(LESSON.scenes[key].frame(values))


def test_the_headlines_hold_the_closed_forms():
    # Var Y = 3. Given X3 = Y/2 + U3, it is 1 / (1/3 + 1/4).
    assert re.search(r"X3 is an effect.* from 3\.0.* to 1\.7\.", said("features", feature="X3"))
    # Var X4 = 0.04·3 + 1 + s².
    assert f"{np.sqrt(17.12 / 1.12):.2f} times" in said("shift", s=4)
    assert "{1,2,3} has a risk of 0.80, and {1,2,3,4} has 0.78" in said("invariant", s=0)
    assert "its margin is 0.75" in said("margins", candidate="1-2-4")
    assert "its margin is 0." in said("margins", candidate="1-2-3")


@pytest.mark.parametrize("model", GALLERY)
def test_the_gallery_counts_the_flat_curves(model):
    frame = LESSON.scenes["kinds"].frame({"model": model})
    flat = 0
    for line in frame.panels["risks"].data[:2]:
        curves = np.split(line["y"], np.flatnonzero(np.isnan(line["y"])) + 1)[:-1]
        flat += sum(np.ptp(curve[:-1]) < 1e-9 for curve in curves)
    assert f"Here {flat or 'none'} of the 16 subsets" in words(frame)


def test_more_samples_mislead_less_and_the_narrow_margin_is_the_last_to_show():
    misled = [int(re.search(r"(\d+) of 100", said("samples", n=n))[1]) for n in (10, 30, 150, 500)]
    assert misled == sorted(misled, reverse=True)
    assert misled[1] > 20 > 5 > misled[-1]
    frame = LESSON.scenes["samples"].frame({"n": 150})
    assert set(trace(frame, "measured", "looks better than the best")["x"].round()) == {0}
