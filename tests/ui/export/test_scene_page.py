import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.ui import plot, theme
from paretoscope.ui.export import scene_file
from paretoscope.ui.export.recording import record
from paretoscope.ui.frame import Figure, Frame, Table, to_json
from paretoscope.ui.markup import plain
from paretoscope.ui.registry import PAGES, PAGES_WITH_SCENES
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Choice, Slider
from tests.support.exported import HOSTILE, main_of, recordings


def draw(values, quick):
    traces = [plot.line([0, 1], [0, 1], theme.FRONT), plot.points([values["a"]], [0], theme.COVER)]
    return Frame(
        {
            "dot": Figure("Dot", traces, {}, caption="A dot. Click a dot to move it.", click="b"),
            "names": Table("Names", ["Name"], [[plain(HOSTILE)]]),
        },
        headline=f"{values['a']} {'quick' if quick else 'full'}",
    )


def scene(count=200):
    declared = [
        Slider("a", "Moved", range(count), default=0),
        Slider("b", "Other", range(5), default=2),
        Choice("c", "Name", {"x": HOSTILE}, default="x"),
        Slider("d", "Hidden", range(5), default=2, when={"c": ["y"]}),
    ]
    return Scene("toy", declared, draw)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(2, 300), st.integers(0, 299))
def test_thinning_keeps_the_ends_and_the_present_value_at_full_quality(count, value):
    value %= count
    frames = record(scene(count), {"a": value}, "a").frames
    assert {0, value, count - 1} <= frames.keys()
    assert min(count, 30) <= len(frames) <= 62
    for stop, frame in frames.items():
        assert frame.headline == f"{stop} {'full' if stop == value else 'quick'}"


def test_without_time_the_slider_still_spans_its_range():
    assert sorted(record(scene(), {"a": 77}, "a", seconds=0).frames) == [0, 77, 199]


def test_what_repeats_is_stored_once_and_takes_no_clicks():
    (content,) = recordings(scene_file(scene(10), {"a": 3}, "a", title="Toy"))
    assert content["slider"]["stops"][content["start"]] == 3
    # The table and the line once; a dot and its figure for each stop.
    assert len(content["parts"]) == 2 + 2 * 10
    figure = content["parts"][content["frames"][0]["panels"]["dot"]]
    assert (figure["click"], figure["caption"]) == ("", "A dot.")


def test_shown_settings_are_stated_and_text_stays_text():
    page = scene_file(scene(3), {"b": 4}, "a", title=HOSTILE)
    assert recordings(page)[0]["fixed"] == f"Fixed: Other <b>4</b> · Name <b>{plain(HOSTILE)}</b>"
    assert b"<img src=x" not in page
    assert "<!--" not in main_of(page)


def test_no_slider_gives_a_still_picture_and_a_wrong_one_is_refused():
    (content,) = recordings(scene_file(scene(), {}, "", title="Toy"))
    assert (content["slider"], len(content["frames"])) == (None, 1)
    with pytest.raises(InputError, match="no slider “c”"):
        scene_file(scene(), {}, "c", title="Toy")


@pytest.mark.parametrize(("moved", "other"), [("t", "Models to try"), ("size", "tolerance")])
def test_a_slider_that_follows_is_not_called_fixed(moved, other):
    page = scene_file(PAGES["benchmarks"].build_scene(), {}, moved, title="List")
    assert other not in recordings(page)[0]["fixed"]


@pytest.mark.parametrize(
    ("page", "values"),
    [
        *((page.name, {}) for page in PAGES_WITH_SCENES),
        ("tradeoffs", {"front": "drawn"}),
        *(("invariance", {"click": mode}) for mode in ("subset", "shift", "edges")),
    ],
)
def test_no_saved_picture_invites_a_click(page, values):
    content = to_json(record(PAGES[page].build_scene(), values, "").content()).decode()
    hint = "Teach ui/export/still.py to recognise this invitation."
    assert "Click" not in content, hint
    assert "Drag the" not in content, hint
