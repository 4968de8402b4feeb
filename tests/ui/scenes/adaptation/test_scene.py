import pytest

from paretoscope.core.invariance.single_run import one_run
from paretoscope.ui.frame import to_json
from paretoscope.ui.scenes.adaptation.curves import SHIFTS, experiment
from paretoscope.ui.scenes.adaptation.scene import VIEWS, adaptation_scene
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


def test_the_first_picture_is_about_the_cautious_estimator():
    frame = SCENE.frame()
    curves = experiment("all").against_shift(100, SHIFTS, ["cautious"])
    for method in ("cautious", "two_stage"):
        line = next(t for t in frame.panels["middle"].data if t.get("meta") == method)
        assert line["y"] == pytest.approx(curves.ratio(method))
    assert "cautious two-stage" in frame.headline


@pytest.mark.parametrize(("kind", "n"), [("all", 1000), ("invariant", 400), ("none_good", 30)])
@pytest.mark.parametrize("view", ["shift", "trends"])
def test_a_loss_is_owned_up_to_with_any_collection(view, kind, n):
    frame = SCENE.frame({"view": view, "collection": kind, "n": n})
    cautious, two_stage = (float(each.value[:-1]) for each in frame.readouts[:2])
    assert cautious <= 1 < two_stage
    assert "never" not in words(frame).lower()


def test_the_detection_headline_names_the_sizes_that_never_reach_the_level():
    frame = SCENE.frame({"view": "detection", "collection": "none_good", "n": 24})
    assert "with n = 400. With n = 24 or 30, even the largest shift" in frame.headline


@pytest.mark.parametrize("n", [24, 100, 1000])
def test_each_detection_curve_has_a_line_of_its_own(n):
    traces = SCENE.frame({"view": "detection", "n": n}, quick=True).panels["detection"].data
    assert len({trace["line"]["dash"] for trace in traces if trace.get("name")}) == 3


def test_poor_candidates_cost_two_stage_a_factor_and_erm_far_more():
    frame = SCENE.frame({"view": "never", "n": 30})
    _, two_stage, shrinkage, erm = (float(each.value[:-1]) for each in frame.readouts)
    assert shrinkage <= 1 < two_stage < erm
    assert two_stage == pytest.approx(2.5, rel=0.15)


@pytest.mark.parametrize("view", ["shift", "collections", "samples"])
@pytest.mark.parametrize("ticked", [(), ("target_only",), ("shrinkage", "target_only")])
def test_only_ticked_estimators_are_described(view, ticked):
    frame = SCENE.frame({"view": view, "estimators": ticked}, quick=True)
    check_frame(frame)
    said = f"{frame.headline} {frame.readouts}"
    assert "two-stage" not in said
    assert ("shrinkage" in said) == ("shrinkage" in ticked)
    assert "detection" not in frame.panels


def test_a_curve_below_the_axis_leaves_the_plot():
    figure = SCENE.frame().panels["left"]
    oracle = next(trace for trace in figure.data if trace.get("meta") == "oracle")
    truth = experiment("all").against_shift(30, SHIFTS, ["oracle"]).ratio("oracle")
    assert oracle["y"] == pytest.approx(truth, abs=2e-6)
    assert "oracle ↓ off the scale" in [label.text for label in figure.labels]


def test_prepared_curves_hold_still_while_the_shift_is_dragged():
    shares = list(SCENE.prepare(resolve(SCENE.settings, {"n": 70})))
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert "400 simulated runs" in words(SCENE.frame({"n": 70, "s": 4.3}, quick=True))


def test_a_run_narrows_down_to_its_result():
    run = one_run(experiment("all"), 100, 3.0)
    frames = [SCENE.frame({"view": "run", "step": step}) for step in SCENE.slider("step").stops]
    left = [int(frame.readouts[0].value) for frame in frames]
    assert left[:2] == [16, run.accepted.sum()]
    assert left == sorted(left, reverse=True)
    assert f"{run.excess:.2g} against {run.target_only_excess:.2g}" in frames[-1].headline
    fallen = {"view": "run", "step": 5, "collection": "none_good", "n": 1000, "s": 10}
    assert "falls back" in SCENE.frame(fallen).headline


@pytest.mark.parametrize("values", [{}, {"n": 24}, {"collection": "none_good", "n": 1000, "s": 10}])
def test_every_stop_of_the_step_slider_is_a_step_of_every_run(values):
    stops = SCENE.slider("step").stops
    for run in range(1, 6):
        for step in stops:
            frame = SCENE.frame({**values, "view": "run", "run": run, "step": step})
            assert f"Step {step} of {stops[-1]}." in frame.headline
