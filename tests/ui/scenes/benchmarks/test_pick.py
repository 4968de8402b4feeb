import pytest

from paretoscope import core
from paretoscope.core.advice.export import example_results
from paretoscope.core.advice.pick import pick
from paretoscope.core.examples import example_table
from paretoscope.ui.scenes.benchmarks import pick_scene
from tests.support.scenes import check_frame, trace


def test_the_figure_shows_the_gaps_in_mean_score():
    picked = pick(core.shortlist(example_table()), example_results())
    frame = pick_scene(picked).frame()
    check_frame(frame, validate=True)
    first, *rivals = picked.competitors
    assert picked.choice in frame.headline
    expected = [rival.score - first.score for rival in rivals]
    assert trace(frame, "gaps", "its rivals")["x"] == pytest.approx(expected)


def test_one_model_on_one_item_is_drawn_and_its_name_stays_text():
    listed = core.shortlist(b"model,a\n<i>A</i>,2\nB,1\n", 1)
    frame = pick_scene(pick(listed, b"model,q\n<i>A</i>,1\n")).frame()
    check_frame(frame)
    assert "<i>" not in frame.headline + frame.panels["gaps"].layout["yaxis"]["ticktext"][0]
