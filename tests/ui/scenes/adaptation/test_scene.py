import pytest

from paretoscope.core.invariance.experiment import one_run
from paretoscope.ui.frame import to_json
from paretoscope.ui.scenes.adaptation import SHIFTS, adaptation_scene, experiment
from paretoscope.ui.scenes.adaptation.scene import VIEWS
from paretoscope.ui.settings import resolve
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame, corners, words

SCENE = adaptation_scene(Workspace.example())


@pytest.mark.parametrize("view", VIEWS)
def test_corners(view):
    for values in list(corners(SCENE, view=view))[:: 1 if view in ("run", "never") else 7]:
        frame = SCENE.frame(values, quick=True)
        check_frame(frame)
        assert "our reconstruction" in words(frame)
    frame = SCENE.frame({"view": view})
    check_frame(frame, validate=True)
    assert len(to_json(frame)) < 40_000


def test_the_first_picture_shows_the_three_trends():
    frame = SCENE.frame()
    curves = experiment("all").against_shift(100, SHIFTS)
    line = next(t for t in frame.panels["middle"].data if t.get("meta") == "two_stage")
    assert line["y"] == pytest.approx(curves.ratio("two_stage"))
    assert "middling shift" in frame.headline
    worst, _, detected = frame.readouts
    assert "Never worse" in worst.label
    few, some, many = map(float, detected.value.split(", "))
    assert few > some > many


def test_a_bad_collection_is_owned_up_to():
    assert "Worse here" in SCENE.frame({"collection": "none_good"}).readouts[0].label
    frame = SCENE.frame({"view": "never", "n": 30})
    two_stage, shrinkage, erm = (float(each.value[:-1]) for each in frame.readouts)
    assert shrinkage <= 1 < two_stage < erm
    assert two_stage == pytest.approx(2.5, rel=0.15)


def test_prepared_curves_hold_still_while_the_shift_is_dragged():
    shares = list(SCENE.prepare(resolve(SCENE.settings, {"n": 70})))
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert "400 simulated runs" in words(SCENE.frame({"n": 70, "s": 4.3}, quick=True))


def test_a_run_narrows_down_to_its_result():
    run = one_run(experiment("all"), 100, 3.0)
    frames = [SCENE.frame({"view": "run", "step": step}) for step in range(1, 8)]
    left = [int(frame.readouts[0].value) for frame in frames]
    assert left[:2] == [16, run.accepted.sum()]
    assert left == sorted(left, reverse=True)
    assert f"{run.excess:.2g} against {run.target_only_excess:.2g}" in frames[-1].headline
    fallen = {"view": "run", "step": 7, "collection": "none_good", "n": 1000, "s": 10}
    assert "falls back" in SCENE.frame(fallen).headline
