import pytest

from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.targets import Target, target_study
from paretoscope.core.phrases import number
from paretoscope.ui.frame import to_json
from paretoscope.ui.scenes.monotonicity.scene import monotonicity_scene
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame, corners


@pytest.fixture(scope="module")
def scene():
    return monotonicity_scene(Workspace.example())


def test_every_corner_of_the_families(scene):
    for front in ("lp", "quadratic", "drawn"):
        for values in corners(scene, front=front):
            check_frame(scene.frame(values))


@pytest.mark.parametrize("given", [*({"K": k} for k in (1, 2, 3, 5)), {"K": 3, "picture": "3d"}])
def test_each_picture_is_valid_plotly(scene, given):
    check_frame(scene.frame(given), validate=True)


def test_the_page_opens_on_an_irreducible_error(scene):
    study = target_study(Target(Shape("lp", p=4), "approximate"))
    shown = [readout.value for readout in scene.frame().readouts[:3]]
    assert shown == [number(study.upper(0.1)), number(study.upper(0)), number(study.floor)]


def test_violations_without_an_irreducible_error(scene):
    frame = scene.frame({"target": "patch"})
    assert frame.readouts[1].value == "0" != frame.readouts[3].value
    assert "not monotone" in frame.headline


def test_a_click_looks_from_that_model(scene):
    study = target_study(Target(Shape("lp", p=4), "approximate"))
    frame, loss = scene.frame({"from": 0}), study.around(0, 0.1).pair.loss
    assert frame.panels["modulus"].data[-2]["y"].tolist() == [loss]
    assert frame.headline != scene.frame().headline
    assert number(loss, 2) in frame.headline
    assert scene.frame({"from": 10**6}).headline == scene.frame().headline


def test_the_page_never_says_that_you_chose_a_linked_model(scene):
    assert b"you chose" not in to_json(scene.frame({"from": 65, "target": "mixture"}))
    assert "marked model" in scene.frame({"from": 65, "target": "mixture"}).headline
