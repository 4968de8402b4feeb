from paretoscope.core.example_runs import model_funnel, subset_funnel
from paretoscope.ui.scenes.adaptation.curves import experiment
from paretoscope.ui.scenes.answers import answers_scene
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame, corners, words

SCENE = answers_scene(Workspace.example())


def dots(frame, panel):
    return [len(trace["x"]) for trace in frame.panels[panel].data]


def test_every_corner_is_a_picture_with_the_same_layout():
    opening = SCENE.frame()
    check_frame(opening, validate=True)
    for values in corners(SCENE):
        frame = SCENE.frame(values, quick=True)
        check_frame(frame)
        assert all(
            panel.layout == opening.panels[name].layout for name, panel in frame.panels.items()
        )


def test_there_is_a_dot_for_each_candidate_of_each_stage():
    frame = SCENE.frame({"t": 3, "n": 50, "s": 1})
    models, subsets = model_funnel("photo", 50, t=0.03), subset_funnel(experiment("all"), 50, 1.0)
    assert dots(frame, "benchmarks") == [models.total, len(models.front), len(models.cover), 1]
    assert dots(frame, "invariance") == [subsets.total, len(subsets.accepted), len(subsets.chosen)]
    assert f"{models.total} models to {len(models.cover)} " in words(frame)


def test_a_larger_shift_leaves_fewer_subsets():
    none, large = (dots(SCENE.frame({"s": s}), "invariance")[1] for s in (0, 10))
    assert large < none
