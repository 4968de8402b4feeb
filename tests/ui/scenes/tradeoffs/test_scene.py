import pytest

from paretoscope.ui.scenes.tradeoffs.scene import tradeoffs_scene
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame, corners


def test_every_corner_is_a_picture():
    scene = tradeoffs_scene(Workspace.example())
    for values in [*corners(scene, x="clean"), *corners(scene, x="clean", y="blur", K=3, model=0)]:
        check_frame(scene.frame(values))


@pytest.mark.parametrize("values", [{}, {"K": 3, "view": "3d"}, {"K": 5}])
def test_plotly_accepts_the_figures(values):
    check_frame(tradeoffs_scene(Workspace.example()).frame(values), validate=True)


def test_the_three_dimensional_picture_marks_proper_and_improper_models_as_the_flat_one_does():
    def marks(view):
        frame = tradeoffs_scene(Workspace.example()).frame({"K": 3, "view": view})
        return [one["marker"]["symbol"] for one in frame.panels["risks"].data if "name" in one]

    assert marks("3d") == marks("flat")
    assert {symbol for band in marks("3d") for symbol in band} == {"circle", "circle-open"}
