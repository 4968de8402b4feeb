import numpy as np
import pytest

from paretoscope.core.pareto.asymptotics import min_resolved_t
from paretoscope.core.pareto.fronts import Shape
from paretoscope.ui.frame import to_json
from paretoscope.ui.scenes.covers.scene import VIEWS, covers_scene
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame, corners, trace, words


@pytest.fixture(scope="module")
def scene():
    return covers_scene(Workspace.example())


def values(frame):
    return [readout.value for readout in frame.readouts]


def test_every_corner_draws(scene):
    names = Workspace.example().comparison().benchmarks
    for given in corners(scene, x=names[0], y=names[0]):
        frame = scene.frame(given, quick=True)
        check_frame(frame)
        assert len(to_json(frame)) < 45_000, given


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("given", [{}, {"K": 3, "t": 0.4, "picture": "3d"}, {"K": 3, "t": 0.4}])
def test_released_frames_are_valid_plotly(scene, view, given):
    check_frame(scene.frame(given | {"view": view}), validate=True)


def test_equal_radius_shows_the_sizes_needed(scene):
    given = {"view": "radius", "t": 0.02}
    sizes = [int(value.split()[0]) for value in values(scene.frame(given))]
    assert sizes == pytest.approx([11, 33, 15], abs=1)
    assert values(scene.frame(given | {"p": 0.6}))[2] == "never"


def test_equal_size_shows_the_radii_of_eight_models(scene):
    frame = scene.frame({"p": 2, "t": 0.047})
    assert values(frame)[0] == "8 models"
    assert [float(v) for v in values(frame)[1:]] == pytest.approx([0.045, 0.073, 0.093], abs=1e-3)
    red = [np.isfinite(panel.data[2]["x"]).any() for panel in frame.panels.values()]
    assert red == [False, True, True]


def test_no_naive_curve_lies_below_the_pareto_curve(scene):
    frame = scene.frame({"view": "t", "p": 2})
    pareto = trace(frame, "curve", "Pareto")
    assert (np.diff(pareto["y"]) <= 0).all()
    for name in ("Euclidean", "Simplex"):
        assert (trace(frame, "curve", name)["y"] >= pareto["y"]).all()
    assert "a rate, not a bound" in frame.panels["curve"].data[-2]["name"]


def test_t_is_held_above_the_resolution_and_doubt_is_stated(scene):
    frame = scene.frame({"view": "t", "K": 5, "t": 0.005})
    assert frame.follow["t"] >= min_resolved_t(Shape("lp", 4, 5))
    assert f"t = {frame.follow['t']:g}" in frame.headline
    assert "not proved minimal" in words(frame)
    assert trace(frame, "curve", "Pareto")["x"].min() >= min_resolved_t(Shape("lp", 4, 5))


def test_the_shape_view_peaks_at_the_flat_front_and_states_both_limits(scene):
    frame = scene.frame({"view": "shape", "t": 0.005})
    curve = frame.panels["curve"].data[0]
    assert curve["x"][curve["y"].argmax()] == 1
    assert "hardest only for K = 2" in words(frame)
    assert "predicts 5 models" in words(frame)


@pytest.mark.parametrize("view", VIEWS)
def test_a_drag_moves_traces_and_nothing_else(scene, view):
    def fixed(given):
        panels = scene.frame(given | {"view": view}, quick=True).panels.values()
        return [(panel.layout, [each.get("name") for each in panel.data]) for panel in panels]

    assert fixed({"p": 0.8, "t": 0.01}) == fixed({"p": 6, "t": 0.4})


@pytest.mark.slow
@pytest.mark.parametrize("given", [{"K": 3}, {"K": 3, "p": 1}, {"K": 8, "p": 2}])
def test_the_slider_offers_only_tolerances_that_the_picture_uses(scene, given):
    stops = np.array(scene.frame(given, quick=True).stops["t"])
    used = []
    for stop in stops[::-1][:: 1 if given.get("p") == 1 else 9]:
        frame = scene.frame(given | {"t": stop}, quick=True)
        used.append(frame.follow.get("t", stop))
        assert list(frame.stops["t"]) == stops.tolist()
        assert f"t = {used[-1]:.3g} " in frame.headline
        # The thumb goes to the stop nearest to the t in use, so an arrow key must start from there.
        assert stops[np.abs(stops - used[-1]).argmin()] == stop
    assert (np.diff(used) < 0).all()


@pytest.mark.slow
def test_with_many_benchmarks_every_member_has_a_row(scene):
    frame = scene.frame({"p": 2, "K": 8}, quick=True)
    rows = frame.panels["pareto"].data[0]["z"]
    assert values(frame)[0] == f"{len(np.unique(rows, axis=0))} models"
    assert rows.shape[1] == 8
    check_frame(frame, validate=True)
