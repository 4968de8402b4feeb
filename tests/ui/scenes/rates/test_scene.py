import re

import pytest

from paretoscope.core.pareto.asymptotics import min_resolved_t
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning.simulation import SPREAD_WEIGHTS, simulate
from paretoscope.core.pareto.learning.tasks import smooth_task
from paretoscope.ui.frame import to_json
from paretoscope.ui.scenes.rates.learners import NS
from paretoscope.ui.scenes.rates.scene import VIEWS, rates_scene
from paretoscope.ui.settings import resolve
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame, corners, words

SCENE = rates_scene(Workspace.example())
CURVE_VIEWS = ("samples", "w", "K", "floor")


@pytest.mark.parametrize("view", CURVE_VIEWS)
def test_corners(view):
    for values in list(corners(SCENE, view=view))[:: 7 if view in ("samples", "floor") else 23]:
        check_frame(SCENE.frame(values, quick=True))


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_prepares_and_draws(view):
    shares = list(SCENE.prepare(resolve(SCENE.settings, {"view": view})))
    assert shares == sorted(shares)
    frame = SCENE.frame({"view": view})
    check_frame(frame, validate=True)
    assert len(to_json(frame)) < 40_000


def curves(frame):
    return {line["meta"]: list(line["y"]) for line in frame.panels["excess"].data if "meta" in line}


def test_the_default_is_the_mean_over_targets_and_says_where_the_cover_wins_and_loses():
    frame = SCENE.frame()
    tasks = [smooth_task(Shape("lp", p=4), w=w) for w in SPREAD_WEIGHTS]
    assert curves(frame)["euclidean"] == pytest.approx(simulate(tasks, "euclidean", NS).mean)
    assert frame.follow["targets"] == "mean"
    assert re.search(r"leads up to n = \d+ and trails from n = \d+", words(frame))
    assert curves(SCENE.frame({"w": 0.9, "targets": "mean"})) == curves(frame)
    assert not any("fill" in trace for trace in frame.panels["excess"].data)


def test_one_model_that_suits_one_target_does_not_reach_the_goal_on_average():
    assert SCENE.frame({"t": 0.2}).readouts[0].value == "never"


def test_a_crossing_where_the_curves_level_off_is_called_rough():
    details = [readout.detail for readout in SCENE.frame({"K": 5}).readouts]
    assert ["rough" in detail for detail in details] == [True, True, False]


def test_the_headline_follows_n():
    assert "beats the Euclidean cover and ERM on all" in words(SCENE.frame({"n": 3}))
    assert "loses to the Euclidean cover and ERM on all" in words(SCENE.frame({"n": 1000}))
    for view in VIEWS:
        assert "With 300 samples" in words(
            SCENE.frame({"view": view, "n": 300}, quick=True)
        ).replace("After", "With")


def test_learners_with_the_same_list_are_level():
    frame = SCENE.frame({"K": 1, "learners": "pareto-euclidean"})
    assert curves(frame)["pareto"] == curves(frame)["euclidean"]
    assert "Pareto ERM is level with the Euclidean cover. " in words(frame)
    assert "trails" not in words(frame)


@pytest.mark.parametrize("view", ["samples", "w", "bound", "weights"])
def test_t_starts_where_the_page_on_covers_lets_it(view):
    frame = SCENE.frame({"view": view, "K": 5, "t": 0.03}, quick=True)
    least = min_resolved_t(Shape("lp", p=4, n_risks=5))
    assert least <= frame.follow["t"] == frame.stops["t"][0] < least + 0.01
    assert "t" not in SCENE.frame({"view": view}, quick=True).follow


def test_a_link_that_names_w_shows_that_target():
    frame = SCENE.frame({"w": 0.5})
    lines = curves(frame)
    assert set(lines) == {"pareto", "euclidean", "all"}
    curve = simulate(smooth_task(Shape("lp", p=4)), "pareto", NS)
    assert lines["pareto"][:10] == pytest.approx(curve.mean[:10])
    needed = [int(readout.value.split()[0]) for readout in frame.readouts]
    assert needed[0] == curve.samples_for(0.02) < min(needed[1:])


def test_the_cover_wins_for_balanced_targets_and_loses_for_extreme_ones():
    wins, loses = words(SCENE.frame({"view": "w"})).split("loses for w = ")
    assert "wins for w = 0." in wins
    assert loses.startswith("0–")


def test_the_floor_view_opens_off_the_front_and_the_others_on_it():
    assert SCENE.frame({"view": "floor"}).readouts[0].value == "0.057"
    assert "no floor" in SCENE.frame({"view": "floor", "c": 0}).headline
    assert SCENE.frame().follow["c"] == 0
    assert SCENE.frame({"c": 4}).readouts[0].value == "never"
