import pytest

from paretoscope import core
from paretoscope.core.advice.item_files import example_results
from paretoscope.core.examples import example_table
from paretoscope.ui.scenes.benchmarks import decision_scene
from tests.support.scenes import check_frame


def test_the_picture_shows_each_lead_and_the_table_the_talks_learners():
    plan = core.plan(example_table(), example_results())
    frame = decision_scene(plan).frame()
    check_frame(frame, validate=True)
    assert plan.choice in frame.headline
    leads = [100 * rival.lead for rival in plan.candidates[1:8]]
    assert frame.panels["leads"].data[2]["x"] == pytest.approx(leads)
    assert frame.panels["candidates"].header[-2:] == ("Pareto ERM", "Exponential weight")
    assert plan.pareto_erm in frame.notes[0]


def test_one_model_on_one_item_is_drawn_and_its_name_stays_text():
    plan = core.plan(b"model,a\n<i>A</i>,2\nB,1\n", b"model,q\n<i>A</i>,1\n")
    frame = decision_scene(plan).frame()
    check_frame(frame)
    assert "<i>A" not in repr(frame)
