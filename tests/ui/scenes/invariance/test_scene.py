import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core.invariance.candidates import COLLECTIONS
from paretoscope.core.invariance.models import PRESETS
from paretoscope.ui.frame import to_json
from paretoscope.ui.scenes.invariance.scenario import NODES, SHIFT_KINDS, SHIFTS, SIZES, scenario_of
from paretoscope.ui.scenes.invariance.scene import invariance_scene
from paretoscope.ui.settings import link_problems, resolve, to_link
from tests.support.exported import recordings, saved_page
from tests.support.scenes import check_frame, trace, words

SCENE = invariance_scene(None)
OPTIONS = {setting.key: list(getattr(setting, "options", ())) for setting in SCENE.settings}


def click(values, hover, panel="graph"):
    """The settings after a click on the point whose hover text starts so."""
    figure = SCENE.frame(values).panels[panel]
    pairs = (
        pair
        for each in figure.data
        if "customdata" in each
        for pair in zip(each["hovertext"], each["customdata"], strict=True)
    )
    return values | {figure.click: next(value for text, value in pairs if text.startswith(hover))}


def scenario(values):
    return scenario_of(resolve(SCENE.settings, values))


@pytest.mark.parametrize("model", PRESETS)
def test_every_preset_and_collection_has_a_picture(model):
    assert scenario({"model": model}).scm == PRESETS[model].scm
    assert not SCENE.frame({"model": model}).warning
    for collection in (*COLLECTIONS, "own"):
        for view, s, n in (("margins", 0, SIZES[0]), ("table", SHIFTS[-1], SIZES[-1])):
            values = {"model": model, "collection": collection, "view": view, "s": s, "n": n}
            check_frame(SCENE.frame(values))


@pytest.mark.parametrize(
    "values",
    [
        {"view": "map"},
        {"view": "gallery"},
        {"model": "hidden", "click": "edges", "collection": "own"},
    ],
)
def test_plotly_accepts_the_figures(values):
    check_frame(SCENE.frame(values), validate=True)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.fixed_dictionaries(
        {
            "edges": st.lists(st.sampled_from([*OPTIONS["edges"], *NODES]), max_size=14),
            "shifted": st.lists(st.sampled_from(NODES)),
            "subset": st.lists(st.sampled_from(OPTIONS["subset"])),
            "kind": st.sampled_from(list(SHIFT_KINDS)),
            "click": st.sampled_from(OPTIONS["click"]),
            "collection": st.sampled_from(OPTIONS["collection"]),
            "view": st.sampled_from(["margins", "table"]),
            "s": st.sampled_from(SHIFTS),
            "n": st.sampled_from(SIZES),
        }
    )
)
def test_any_edit_has_a_picture_and_a_link(given):
    frame = SCENE.frame(given)
    check_frame(frame)
    assert "graph" in frame.panels
    values = resolve(SCENE.settings, given)
    assert resolve(SCENE.settings, to_link(SCENE.settings, values)) == values


def test_the_table_and_read_outs_hold_the_exact_risks():
    frame = SCENE.frame({"view": "table", "s": 4})
    rows = [(row[0], row[2]) for row in frame.panels["table"].rows]
    assert rows == [("{1,2,3}", "0.8"), ("{1,2}", "1"), ("{1,2,3,4}", "1.16"), ("{1,2,4}", "1.553")]
    assert [readout.value for readout in frame.readouts[:3]] == ["{1,2,3}", "0.2", "0.36"]


@pytest.mark.parametrize(
    "model", [model for model in PRESETS if model not in ("label", "response")]
)
def test_invariant_curves_are_flat(model):
    line = trace(SCENE.frame({"model": model, "collection": "all"}), "risks", "invariant")
    assert np.nanmax(np.abs(np.diff(line["y"]))) < 1e-9


@pytest.mark.parametrize(("s", "n", "regime"), [(1, 30, 3), (4, 30, 2), (4, 1000, 1)])
def test_the_point_on_the_map_lies_in_the_regime_named(s, n, regime):
    frame = SCENE.frame({"model": "regimes", "view": "map", "s": s, "n": n})
    assert f"Regime {regime}:" in frame.headline

    def holds(region):
        x, y = (region[axis].reshape(-1, 6) for axis in "xy")
        return ((x[:, 0] < s) & (s < x[:, 1]) & (y[:, 0] < n) & (n < y[:, 2])).any()

    *regions, proviso, _ = frame.panels["map"].data
    assert [region["name"][0] for region in regions if holds(region)] == [str(regime)]
    assert holds(proviso) == ("no guarantee" in frame.headline)
    assert len(to_json(frame)) < 40_000


@pytest.mark.parametrize("view", ["margins", "map", "gallery"])
def test_a_drag_changes_no_layout(view):
    def outline(s, n):
        panels = SCENE.frame({"view": view, "s": s, "n": n}).panels.values()
        return [(panel.layout, [each.get("name") for each in panel.data]) for panel in panels]

    assert outline(0, 25) == outline(8, 10_000)


def test_clicks_pick_a_subset_and_shift_a_mechanism():
    assert "shift → X4 ← Y is open" in words(SCENE.frame())
    values = click({}, "Drop X4")
    assert scenario(values).picked == (0, 1)
    assert "{1,2} is invariant" in words(SCENE.frame(values))
    values = click(values | {"click": "shift"}, "Shift Y")
    assert "{1,2} is not invariant: the path shift → Y is open" in words(SCENE.frame(values))
    assert not any(scenario(values).invariant)


def test_a_cycle_gets_a_sentence_and_is_mended_by_removing_an_edge():
    values = click(click({"click": "edges"}, "Start an edge at X3"), "Add X3 → X1")
    assert "X1 → Y → X3 → X1 make a cycle" in SCENE.frame(values).warning
    assert scenario(values).scm == scenario({}).scm
    values = click(values, "Remove Y → X3")
    assert not SCENE.frame(values).warning
    assert scenario(values).scm.parents("X1") == ["X3"]


def test_an_empty_collection_and_an_idle_shift_are_explained():
    frame = SCENE.frame({"model": "response", "collection": "invariant"})
    assert "No subset is invariant" in frame.warning
    assert frame.panels
    assert "no weight to shift" in SCENE.frame({"shifted": "X1", "kind": "edge"}).warning


def test_own_candidates_are_put_in_and_the_last_one_stays():
    values = {"collection": "own", "own": "12"}
    assert scenario(click(values, "Take out", "board")).subsets == ((0, 1),)
    assert scenario(click(values, "Put in", "board")).subsets == ((), (0, 1))


@pytest.mark.parametrize("link", [{"own": "19"}, {"own": "a"}, {"edges": "X1_X1"}, {"subset": "7"}])
def test_a_bad_link_gets_a_sentence(link):
    assert len(link_problems(SCENE.settings, link)) == 1
    assert scenario(link) == scenario({})


@pytest.mark.parametrize("model", PRESETS)
@pytest.mark.parametrize("s", [0, SHIFTS[-1]])
def test_every_curve_is_named_at_its_own_end_inside_the_plot(model, s):
    values = {"model": model, "collection": "mixed", "s": s}
    figure = SCENE.frame(values).panels["risks"]
    low, high = 10 ** np.array(figure.layout["yaxis"]["range"])
    scm = scenario(values).scm
    assert len(figure.labels) == len(scenario(values).subsets)
    for label in figure.labels:
        subset = [int(digit) - 1 for digit in label.text if digit.isdigit()]
        risk = scm.risks(scm.source_fits([subset]), label.x)[0]
        assert low < label.y < high
        assert label.y == pytest.approx(risk, rel=0.02)
        assert ("↑" in label.text) == (label.x < SHIFTS[-1])


def test_a_click_in_the_gallery_opens_that_model():
    values = click({"view": "gallery"}, "Open “covariate shift”", "gallery")
    assert scenario(values).scm == PRESETS["covariate"].scm
    assert "X1, a cause of Y" in words(SCENE.frame(values))


@pytest.mark.parametrize("view", OPTIONS["view"])
@pytest.mark.parametrize("mode", OPTIONS["click"])
def test_every_view_can_be_saved(view, mode):
    (content,) = recordings(saved_page(SCENE, {"view": view, "click": mode}, ""))
    assert "Click" not in str(content)
    if view == "table":
        # A saved page takes no clicks, so it is always in the mode of picking a subset.
        assert "Subset <b>X1, X2, X4" in content["fixed"]
        assert "What causes what" in str(content)


def test_a_half_drawn_arrow_does_not_stop_a_save():
    values = {"view": "table", "click": "edges", "edges": "X1_Y-X3"}
    (content,) = recordings(saved_page(SCENE, values, ""))
    (finished,) = recordings(saved_page(SCENE, values | {"edges": "X1_Y"}, ""))
    (unedited,) = recordings(saved_page(SCENE, {"view": "table"}, ""))
    assert content["parts"] == finished["parts"] != unedited["parts"]
