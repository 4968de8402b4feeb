from dataclasses import replace

import numpy as np
import pytest

from paretoscope import core
from paretoscope.core.advice.comparison import compare, covered_corners
from paretoscope.core.examples import example_table
from paretoscope.core.tables import File
from paretoscope.ui.frame import to_json
from paretoscope.ui.scenes.benchmarks import list_scene
from paretoscope.ui.workspace import Workspace
from tests.support.advice import cover
from tests.support.scenes import check_frame, corners, trace, words

TABLES = {
    "one benchmark": b"model,a\nA,71\nB,88\nC,88\nD,40\n",
    "one model": b"model,a,b\nA,1,2\n",
    "all equal": b"model,a,b,c\nA,1,1,1\nB,1,1,1\n",
    "two": b"model,a,b\nA,100,0\nB,96,50\nC,92,54\nD,50,96\nE,0,100\n",
    "mixed": b"model,a,b,cost\nA,70,60,1\nB,80,70,9\nC,65,75,2\n",
    "holes": b"model,a,b,c,size\nA,70,,1,7\nB,80,70,9,\nC,65,75,,70\nD,,,,1\n",
    "error bars": "model,a,b,c\nA,70 ± 1,60,5\nB,80 ± 3,70,\nC,65,75 ± 2,9\n".encode(),
}


def scene_of(content, **options):
    workspace = Workspace.read(File("table.csv", content))
    choices = replace(workspace.choices, benchmarks=tuple(workspace.table.scores), **options)
    return list_scene(workspace.chosen(choices))


@pytest.mark.parametrize("scale", ["auto", "range", "rank"])
@pytest.mark.parametrize("name", TABLES)
def test_every_corner_is_a_picture(name, scale):
    scene = scene_of(TABLES[name], scale=scale)
    for values in [*corners(scene, y="b", z="a"), *corners(scene, y="b", z="a", t=None)]:
        check_frame(scene.frame(values))


@pytest.mark.parametrize("view", ["parallel", "scatter", "3d"])
def test_the_example_shows_what_the_library_computes(view):
    comparison = Workspace.example("digits").comparison()
    frame = list_scene(Workspace.example("digits")).frame({"view": view, "method": "cover"})
    check_frame(frame, validate=True)
    expected = cover(comparison.table)
    listed = [row[0] for row in frame.panels["list"].rows]
    assert all(name in cell for name, cell in zip(expected.models, listed, strict=True))
    assert frame.follow == {"t": expected.radius, "method": "cover"}
    assert "Try these 5 models." in words(frame)


@pytest.mark.parametrize(("t", "size"), [(0, 5), (4, 2), (50, 1)])
def test_t_steers(t, size):
    frame = scene_of(TABLES["two"]).frame({"t": t})
    assert len(trace(frame, "front", "your list")["x"]) == frame.follow["size"] == size


@pytest.mark.parametrize("view", ["parallel", "scatter", "3d"])
def test_the_page_opens_on_the_recommendation_and_rings_its_estimates(view):
    workspace = Workspace.example("llm")
    frame, expected = (
        list_scene(workspace).frame({"view": view}),
        core.recommend(workspace.table),
    )
    check_frame(frame, validate=True)
    listed = [row[0] for row in frame.panels["list"].rows]
    assert all(name in cell for name, cell in zip(expected.models, listed, strict=True))
    assert expected.to_dict()["headline"].split(". ")[1] in frame.headline
    assert len(trace(frame, "front", "estimated")["x"])
    assert len(trace(frame, "curve", "partly estimated")["x"]) == len(
        {name for name, _ in expected.estimated}
    )


def test_error_bars_are_drawn_along_both_axes():
    frame = scene_of("model,a,b\nA,70 ± 1,60 ± 2\n".encode()).frame()
    bars = trace(frame, "front", "± 1 standard error")
    ends = np.column_stack([bars["x"], bars["y"]])
    assert ends[~np.isnan(ends[:, 0])].tolist() == [[70, 58], [70, 62], [69, 60], [71, 60]]
    assert frame.panels["list"].header[-1] == "Chance to be on the front"


def test_axes_hold_still():
    scene = list_scene(Workspace.example("digits"))
    layouts = {
        to_json([scene.frame({"t": t}).panels[name].layout for name in ("front", "curve")])
        for t in (0, 3, 30)
    }
    assert len(layouts) == 1


@pytest.mark.parametrize("scale", ["raw", "range", "rank"])
def test_a_region_holds_just_the_models_that_its_member_covers(scale):
    comparison = compare(
        example_table(), benchmarks=["noise", "blur"], lower=["noise"], scale=scale
    )
    t, rows = 0.07 * comparison.span, np.arange(0, 210, 7)
    corner = covered_corners(comparison, rows, t)[:, None] * [1, -1]
    inside = (comparison.losses >= corner - 1e-9).all(axis=2)
    covered = (comparison.risks[rows, None] - comparison.risks).max(axis=2) <= t + 1e-12
    assert (inside == covered).all()


def test_a_huge_front_is_thinned_for_drawing_only():
    rows = "".join(f"m{i},{i},{5000 - i}\n" for i in range(5000))
    frame = scene_of(f"model,a,b\n{rows}".encode()).frame({"t": 0})
    assert frame.follow["size"] == 5000
    assert len(to_json(frame)) < 150_000
    assert "all 5,000 models are counted" in words(frame)


def test_the_list_has_room_for_the_price_and_the_chosen_cost_and_names_the_others():
    content = b"model,acc,f1,latency,params,VRAM,FLOPs,price\nA,81,60,9,7,8,5,2\nB,70,72,5,3,4,2,1"
    scene = list_scene(Workspace.read(File("table.csv", content)))
    table = scene.frame({}).panels["list"]
    assert table.header[-3:] == ["latency", "params", "price"]
    assert table.caption == "The download also has VRAM and FLOPs."
    assert scene.frame({"cost": "FLOPs"}).panels["list"].header[-3:] == [
        "latency",
        "FLOPs",
        "price",
    ]
