import pytest

from paretoscope.core.pareto.asymptotics import compare_with_limit
from paretoscope.core.pareto.fronts import Shape
from paretoscope.ui.frame import to_json
from paretoscope.ui.scenes.density.scene import ONE_BENCHMARK_WARNING, density_scene
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame, corners, words

SCENE = density_scene(Workspace.example())


@pytest.mark.parametrize("fixed", [{}, {"K": 2}, {"K": 3}])
def test_every_corner(fixed):
    for values in corners(SCENE, **fixed):
        frame = SCENE.frame(values, quick=True)
        check_frame(frame)
        assert len(to_json(frame)) < 60_000, values


@pytest.mark.parametrize(
    "values",
    [{}, {"view": "limit"}, {"K": 3}, {"K": 3, "picture": "3d"}, {"K": 5}],
)
def test_plotly_accepts_the_figures(values):
    check_frame(SCENE.frame(values, quick=True), validate=True)


def test_the_numbers_are_the_covers():
    found, frame = compare_with_limit(Shape("lp", 2), 0.01), SCENE.frame()
    size, distance, scaled_size, _ = frame.readouts
    assert (size.value, distance.value) == (str(len(found.places)), f"{found.distance:.2g}")
    assert str(len(found.places)) in frame.headline
    assert "0.377" in scaled_size.detail


def test_a_click_moves_the_normal():
    def normal(values):
        readout = SCENE.frame(values, quick=True).readouts[-1]
        return readout.value, readout.detail.split()[0]

    assert normal({"at": 50}) == ("(0.71, 0.71)", "100%")
    assert normal({"at": 10**6}) == ("(0.00, 1.00)", "0%")
    assert normal({"K": 3, "spot": 0}) == ("(0.00, 0.00, 1.00)", "0%")


def test_the_current_point_is_inside_the_axes():
    for k in (2, 3, 8):
        for values in corners(SCENE, K=k, view="limit", front="lp"):
            for panel in SCENE.frame(values, quick=True).panels.values():
                for name in "xy":
                    low, high = panel.layout[f"{name}axis"]["range"]
                    assert 10**low < panel.data[-1][name][0] < 10**high, values


def test_limits_are_stated():
    said = words(SCENE.frame({"K": 8, "view": "limit"}, quick=True))
    assert all(
        part in said
        for part in ("not proved minimal", "unknown overlap", "far smaller t", "too coarse")
    )
    assert "θ = 3/2" in words(SCENE.frame({"K": 3}, quick=True))
    assert SCENE.frame({"K": 1}).warning == ONE_BENCHMARK_WARNING


@pytest.mark.parametrize("view", ["where", "limit"])
@pytest.mark.parametrize("k", [2, 3, 8])
def test_a_drag_changes_only_the_data(view, k):
    def styles(t, p):
        panels = SCENE.frame({"view": view, "K": k, "t": t, "p": p}, quick=True).panels.values()
        return [(panel.layout, [trace.get("marker") for trace in panel.data]) for panel in panels]

    assert styles(0.01, 2) == styles(0.3, 2) == styles(0.3, 4)


def test_the_slider_starts_at_the_least_t_that_the_picture_can_use():
    frame = SCENE.frame({"K": 3}, quick=True)
    least = frame.stops["t"][0]
    assert frame.follow == {"t": least}
    assert f"t = {least:g}," in frame.headline
    assert not SCENE.frame({"K": 3, "t": least}, quick=True).follow


def test_play_lowers_t():
    start, end = SCENE.slider("t").plays
    assert start > end
