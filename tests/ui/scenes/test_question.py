from paretoscope.core.example_runs import run_erm
from paretoscope.ui.scenes.question import FEW_T, question_scene
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame, corners, words

SCENE = question_scene(Workspace.example())


def test_every_corner_is_a_picture():
    for values in corners(SCENE):
        check_frame(SCENE.frame(values))
    check_frame(SCENE.frame(), validate=True)


def test_the_headline_and_the_dots_are_the_simulation():
    frame = SCENE.frame({"n": 20, "task": "bold"})
    pools = [run_erm(pool, "bold", 20, n_benchmarks=6, t=FEW_T) for pool in ("all", "cover")]
    assert all(f"<b>{100 * found.mean:.1f}</b>" in frame.headline for found in pools)
    dots = [len(trace["x"]) for trace in frame.panels["models"].data]
    assert dots == [pools[0].size, pools[1].size, 1]


def test_the_frame_says_what_the_task_is_and_where_shrinking_loses():
    said = words(SCENE.frame({"n": 500, "task": "dropout"}))
    for phrase in ("missing some of their pixels", "the short list does worse"):
        assert phrase in said


def test_a_drag_leaves_the_axes_still():
    first, last = (SCENE.frame({"n": n}).panels["cost"] for n in (3, 500))
    assert first.layout == last.layout
