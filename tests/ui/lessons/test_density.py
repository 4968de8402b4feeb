import re

import numpy as np
import pytest

from paretoscope.ui.lessons.density import LESSON
from tests.support.scenes import words


def percentages(key, **values):
    return [int(text) for text in re.findall(r"(\d+)%", words(LESSON.scenes[key].frame(values)))]


def test_the_bars_of_a_fine_cover_follow_mu():
    _, bars, mu = LESSON.scenes["limit"].frame({"t": 0.002}).panels["shares"].data
    # A bar is five corners and a break.
    middles, heights = (bars["x"][::6] + bars["x"][1::6]) / 2, bars["y"][2::6]
    assert heights.sum() == pytest.approx(100)
    assert heights == pytest.approx(np.interp(middles, mu["x"], mu["y"]), abs=1)


def test_mu_peaks_where_the_normal_is_diagonal():
    assert "0° off the diagonal, and μ is at 100%" in words(
        LESSON.scenes["normal"].frame({"place": 50})
    )
    assert percentages("normal", place=0) == [0]


@pytest.mark.slow
@pytest.mark.parametrize("key", ["limit", "shape"])
def test_no_bar_leaves_the_figure(key):
    scene = LESSON.scenes[key]
    (slider,) = scene.settings
    for stop in slider.stops:
        figure = scene.frame({slider.key: stop}).panels["shares"]
        assert all(np.nanmax(one["y"]) <= figure.layout["yaxis"]["range"][1] for one in figure.data)
