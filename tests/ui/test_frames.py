"""The frames that all visitors share, and what never becomes one."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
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


def sent(scene, stops, lead=None, t=0):
    batch = orjson.loads(to_json(frames.batch(scene, {"t": t}, "t", stops, lead)))
    assert all(one["panels"]["table"]["title"] == str(stop) for stop, one in batch["frames"])
    return [stop for stop, _ in batch["frames"]]


def test_an_idle_page_gets_only_known_frames_while_another_has_its_turn():
    drawn = []
    for t in (7, 3):
        shown(counting(drawn), t=t)
    with frames._turn:
        assert sorted(sent(counting(drawn), range(10))) == [3, 7]
    assert drawn == [7, 3]


@pytest.fixture
def no_hurry(monkeypatch):
    monkeypatch.setattr(frames, "_BATCH_SECONDS", 60)


def test_an_idle_pages_first_frames_span_the_slider(no_hurry):
    stops = sent(counting([]), range(100), t=30)
    assert sorted(stops) == list(range(100))
    assert max(np.diff([0, *sorted(stops[:12]), 99])) <= 2 * 100 / 12


@pytest.mark.parametrize(
    ("t", "lead", "first"),
    [(40, 0, 40), (40, 0.5, 40), (40, 10, 50), (40, -10, 30), (95, 10, 93), (4, -10, 6)],
)
def test_a_drag_first_gets_the_stop_where_the_thumb_will_be(no_hurry, t, lead, first):
    assert sent(counting([]), range(100), lead, t)[0] == first


def test_a_drag_fills_the_widest_gap_on_its_way(no_hurry):
    assert sent(counting([]), [51, *range(53, 60)], lead=10, t=40)[0] == 56


def test_a_drag_gets_stops_that_only_the_frame_offers(no_hurry):
    scene = replace(counting([]), settings=[Slider("t", "t", (0, 9), default=0, free=True)])
    assert sent(scene, [3, 4, 5], lead=0, t=4) == [4, 3, 5]


def warm_up(scene, **given):
    frames.start_warm_up(scene, resolve(scene.settings, given))
    for thread in threading.enumerate():
        if thread.name == "warm-up":
            thread.join()


def test_a_warm_up_fills_the_cache_until_a_visitor_asks_for_something(shared):
    drawn = []

    def draw(values, quick):
        if len(drawn) == 4:
            frames.end_warm_up()
        return counting(drawn).draw(values, quick)

    warm_up(replace(counting([]), draw=draw))
    assert len(drawn) == len(shared) == 5
    assert max(drawn) == 99


def test_nothing_of_her_own_is_warmed_up(shared):
    warm_up(PAGES["explore"].build_scene(OWN))
    warm_up(PAGES["covers"].build_scene(), front="drawn", points="0.21_0.37")
    assert not shared
