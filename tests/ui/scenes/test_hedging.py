from paretoscope.ui.scenes.hedging import hedging_scene
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame, corners, words

SCENE = hedging_scene(Workspace.example())


def test_the_headline_follows_both_sliders_and_the_example_is_called_ours():
    assert "0.0025, and hedging of at most 0.00035" in words(SCENE.frame())
    assert "0.012, and hedging of at most 0.01" in words(SCENE.frame({"p": 1.2, "n": 100}))
    assert "the same choices" in words(SCENE.frame({"p": 1}))
    assert "The example is ours" in words(SCENE.frame())


def test_the_axes_hold_still_and_hold_the_curves():
    for values in corners(SCENE):
        frame = SCENE.frame(values)
        check_frame(frame)
        rates = frame.panels["rates"]
        assert rates.layout == SCENE.frame().panels["rates"].layout
        low, high = (10**end for end in rates.layout["yaxis"]["range"])
        assert all(low < min(trace["y"]) <= max(trace["y"]) < high for trace in rates.data)
