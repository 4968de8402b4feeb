import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.ui import plot, theme
from paretoscope.ui.export.recording import Recording
from paretoscope.ui.frame import Figure, Frame, Table, to_json
from paretoscope.ui.markup import invitation, plain
from paretoscope.ui.registry import PAGES, PAGES_WITH_SCENES
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Choice, Slider, resolve
from tests.support.exported import HOSTILE, frames_of, main_of, recordings, saved_page


def draw(values, quick):
    traces = [plot.line([0, 1], [0, 1], theme.FRONT), plot.points([values["a"]], [0], theme.COVER)]
    return Frame(
        {
            "dot": Figure(
                "Dot", traces, {}, caption=f"A dot. {invitation('Click it.')}", click="b"
            ),
            "names": Table("Names", ["Name"], [[plain(HOSTILE)]]),
        },
        headline=f"{values['a']} {values['b']} {'quick' if quick else 'full'}",
    )


def scene(count=200):
    declared = [
        Slider("a", "Moved", range(count), default=0),
        Slider("b", "Other", range(5), default=2),
        Choice("c", "Name", {"x": HOSTILE}, default="x"),
        Slider("d", "Hidden", range(5), default=2, when={"c": ["y"]}),
    ]
    return Scene("toy", declared, draw)


def recorded(*arguments, **options):
    return json.loads(to_json(Recording(*arguments, **options).finished().content()))


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(2, 300), st.integers(0, 299), st.integers(0, 299))
def test_thinning_keeps_the_ends_and_the_required_values_and_every_frame_is_final(
    count, one, other
):
    one, other = one % count, other % count
    frames = frames_of(
        recorded(scene(count), {"a": one}, ["a", "b"], also={"a": other}, max_frames=100)
    )
    assert {0, one, other, count - 1} <= {a for a, _ in frames}
    assert min(5 * count, 45) <= len(frames) <= 100
    for (a, b), frame in frames.items():
        assert frame["headline"] == f"{a} {b} full"


def test_without_time_the_slider_still_spans_its_range():
    frames = frames_of(recorded(scene(), {"a": 77}, ["a"], seconds=1e-9))
    assert sorted(frames) == [(0,), (77,), (199,)]


def test_what_repeats_is_stored_once_and_takes_no_clicks():
    (content,) = recordings(saved_page(scene(10), {"a": 3}, "a"))
    assert content["opening"]["a"] == 3
    # The table, the line and the layout once; a dot, its figure and its frame for each stop.
    assert len(content["parts"]) == 3 + 3 * 10
    figure = content["parts"][frames_of(content)[0,]["panels"]["dot"]]
    assert (figure["click"], figure["caption"]) == ("", "A dot.")


def test_shown_settings_are_stated_and_text_stays_text():
    page = saved_page(scene(3), {"b": 4}, "a", title=HOSTILE)
    assert recordings(page)[0]["fixed"] == f"Fixed: Other <b>4</b> · Name <b>{plain(HOSTILE)}</b>"
    assert b"<img src=x" not in page
    assert "<!--" not in main_of(page)


def test_no_slider_gives_a_still_picture_and_a_wrong_one_is_refused():
    (content,) = recordings(saved_page(scene(), {}, ""))
    assert (content["controls"], len(content["frames"])) == ([], 1)
    with pytest.raises(InputError, match="no control “x”"):
        saved_page(scene(), {}, "x")


@pytest.mark.parametrize(("moved", "other"), [("t", "Models to try"), ("size", "tolerance")])
def test_a_slider_that_follows_is_not_called_fixed(moved, other):
    content = recorded(PAGES["benchmarks"].build_scene(), {}, [moved], max_frames=5)
    assert other not in content["fixed"]


def test_a_saved_graph_keeps_its_title_and_loses_the_editing_marks():
    graph = PAGES["invariance"].build_scene()
    content = recorded(graph, {"click": "edges"}, [])
    assert content == recorded(graph, {}, [])
    assert graph.frame().panels["graph"].title in json.dumps(content)


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES_WITH_SCENES, ids=lambda page: page.name)
def test_every_view_is_saved_as_the_app_shows_it_and_invites_no_click(page):
    scene = page.build_scene()
    choices = [one for one in scene.settings if one.key in ("view", "front", "click")]
    for options in product(*(one.options for one in choices)):
        values = resolve(
            scene.settings, dict(zip((one.key for one in choices), options, strict=True))
        )
        content = recorded(scene, values, [])
        assert frames_of(content)[()]["headline"] == scene.frame_or_sentence(values).headline, (
            options
        )
        for words in ("Click", "Drag the", "through a fault"):
            assert words not in json.dumps(content), options
