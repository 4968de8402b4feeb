import numpy as np
import pytest

from paretoscope.ui.lessons.covers import LESSON
from tests.support.scenes import words


def along(key):
    scene = LESSON.scenes[key]
    (slider,) = scene.settings
    return [scene.frame({slider.key: stop}) for stop in slider.stops]


def test_the_middle_of_a_circle_stands_in_for_the_arc_that_geometry_gives():
    # The arc ends where cos(angle) = cos(45°) + 0.2, which is at 24.9° of the quarter circle's 90°.
    assert "45% of the front" in words(LESSON.scenes["stand-in"].frame({"t": 0.2}))


def test_a_list_is_a_cover_from_the_size_of_the_pareto_cover_on():
    is_cover = ["the list is a cover" in words(frame) for frame in along("cover")]
    assert is_cover == [False] * 12 + [True] * 8
    assert "13 models" in words(LESSON.scenes["shortest"].frame({"t": 0.03}))


@pytest.mark.parametrize("key", ["cover", "shortest", "three-covers", "hollow"])
def test_every_mark_of_a_cover_is_in_its_legend(key):
    # Tours and slides show these figures without the step's words.
    for frame in along(key)[:2]:
        for figure in frame.panels.values():
            assert all("name" in trace for trace in figure.data if np.isfinite(trace["x"]).any())
