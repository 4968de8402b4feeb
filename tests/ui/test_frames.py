"""The frames that all visitors share, and what never becomes one."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import orjson
import pytest

from paretoscope.core.tables import Edit, File
from paretoscope.ui.frame import Frame, Table, to_json
from paretoscope.ui.live import frames
from paretoscope.ui.registry import PAGES, PAGES_WITH_SCENES, Data
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Slider, resolve
from paretoscope.ui.tour import Stop, Tour, stage
from paretoscope.ui.workspace import Workspace

OWN = Workspace.read(File("mine.csv", b"model,a,b\nAnt,90,70\nBee,80,85\nCat,60,50\n"))


@pytest.fixture(autouse=True)
def shared():
    frames._shared.clear()
    return frames._shared


def shown(scene, **given):
    return frames.frame(scene, resolve(scene.settings, given), quick=True)


def counting(drawn):
    def draw(values, quick):
        drawn.append(values["t"])
        return Frame({"table": Table(str(values["t"]), [], [])})

    return Scene("counting", [Slider("t", "t", range(100), default=0)], draw).on_built_in("test")


@pytest.mark.parametrize("page", PAGES_WITH_SCENES, ids=lambda page: page.name)
def test_a_second_visitor_gets_the_frame_that_her_own_scene_would_draw(page, shared):
    first = shown(page.build_scene(Workspace.example()))
    second = page.build_scene(OWN if page.data is Data.NONE else Workspace.example())
    if page.data is not Data.OWN_UPLOAD:
        assert shown(second) is first
        assert first == to_json(second.frame(quick=True))
    assert len(shared) == (page.data is not Data.OWN_UPLOAD)


@pytest.mark.parametrize("name", ["benchmarks", "explore"])
def test_nothing_is_kept_of_a_table_that_she_brought_or_changed(name, shared):
    example = Workspace.example()
    shown(PAGES[name].build_scene(example))
    kept = dict(shared)
    model, column = example.table.scores.index[0], example.table.benchmarks[0]
    for workspace in (
        OWN,
        example.edited([Edit(model, column, "12.5")]),
        example.chosen(replace(example.choices, weights=((column, 2.0),))),
        example.chosen(replace(example.choices, benchmarks=example.choices.benchmarks[:3])),
    ):
        assert shown(PAGES[name].build_scene(workspace)) not in kept.values()
    assert dict(shared) == kept


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("home", {"t": "2.0417"}),
        ("covers", {"front": "drawn", "points": "0.21_0.37"}),
        ("explore", {"view": "model", "model": "Qwen"}),
        ("explore", {"ranges": '[["MMLU",40,70]]'}),
    ],
)
def test_nothing_is_kept_of_what_she_typed_or_drew(name, given, shared):
    assert orjson.loads(shown(PAGES[name].build_scene(), **given))["panels"]
    assert not shared


def test_a_stop_that_shows_some_figures_has_frames_of_its_own():
    stop = Stop("/covers?lesson=all", figures=("simplex",))
    assert len(orjson.loads(shown(PAGES["covers"].build_scene()))["panels"]) == 3
    assert list(orjson.loads(shown(stage(Tour(stops=(stop,)), 0).scene))["panels"]) == ["simplex"]


def test_a_failure_is_not_kept(shared):
    shown(replace(counting([]), draw=lambda values, quick: 1 / 0))
    assert not shared


def test_the_cache_is_bounded(shared):
    large = Frame(headline="x" * (shared.maxsize // 10))
    for t in range(12):
        shown(replace(counting([]), draw=lambda values, quick: large), t=t)
    assert len(shared) == 9


def test_visitors_who_ask_together_compute_a_frame_once():
    drawn = []

    def slowly(values, quick):
        time.sleep(0.05)
        return counting(drawn).draw(values, quick)

    with ThreadPoolExecutor(5) as pool:
        assert len(set(pool.map(shown, [replace(counting([]), draw=slowly)] * 5))) == 1
    assert drawn == [0]


def test_known_frames_come_along_even_when_there_is_no_time_for_new_ones():
    drawn = []
    for t in (7, 3):
        shown(counting(drawn), t=t)
    batch = frames.drag_batch(counting(drawn), {"t": 0}, "t", range(10), since=-1)
    sent = orjson.loads(to_json(batch))["frames"]
    assert [(stop, one["panels"]["table"]["title"]) for stop, one in sent] == [(3, "3"), (7, "7")]
    assert drawn == [7, 3]


def test_the_first_frames_span_the_slider(monkeypatch):
    monkeypatch.setattr(frames, "_IDLE_SECONDS", 60)
    stops = [stop for stop, _ in frames.first_batch(counting([]), {"t": 0}, "")["frames"]]
    assert sorted(stops) == list(range(0, 100, 3))
    assert max(stops[: len(stops) // 3]) > 90
