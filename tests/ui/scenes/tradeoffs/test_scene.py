import pytest

from paretoscope.core.tables import File
from paretoscope.ui.scenes.tradeoffs.scene import tradeoffs_scene
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame, corners, words


def test_every_corner_is_a_picture():
    scene = tradeoffs_scene(Workspace.example())
    for values in [*corners(scene, x="clean"), *corners(scene, x="clean", y="blur", K=3, model=0)]:
        check_frame(scene.frame(values))


@pytest.mark.parametrize("values", [{}, {"K": 3, "view": "3d"}, {"K": 5}, {"front": "table"}])
def test_plotly_accepts_the_figures(values):
    check_frame(tradeoffs_scene(Workspace.example()).frame(values), validate=True)


@pytest.mark.parametrize("content", [b"m,a\nA,71\nB,88\n", b"m,a,b\nA,1,2\n"])
def test_a_front_of_one_point_says_so(content):
    frame = tradeoffs_scene(Workspace.read(File("t.csv", content))).frame({"front": "table"})
    check_frame(frame)
    assert "nothing to trade off" in words(frame)


def test_a_clicked_model_is_judged_by_the_limit():
    scene = tradeoffs_scene(
        Workspace.read(File("t.csv", b"m,a,b\nA,100,0\nB,96,50\nC,0,60\nD,90,0\n"))
    )
    asked = {"front": "table", "model": 0}
    assert "gain 12 times" in words(scene.frame(asked))
    assert "an improper trade-off" in words(scene.frame(asked | {"limit": 12}))
    assert "a proper trade-off" in words(scene.frame(asked | {"limit": 12.5}))
    assert "D is dominated by 2 models" in words(scene.frame(asked | {"model": 3}))


def test_the_three_dimensional_picture_marks_proper_and_improper_models_as_the_flat_one_does():
    def marks(view):
        frame = tradeoffs_scene(Workspace.example()).frame({"K": 3, "view": view})
        return [one["marker"]["symbol"] for one in frame.panels["risks"].data if "name" in one]

    assert marks("3d") == marks("flat")
    assert {symbol for band in marks("3d") for symbol in band} == {"circle", "circle-open"}
