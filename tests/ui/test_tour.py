import re
from pathlib import Path

import pytest

from paretoscope.ui.frame import Figure
from paretoscope.ui.registry import PAGES
from paretoscope.ui.settings import Slider, link_problems, resolve
from paretoscope.ui.tour import ROUTES
from tests.support.scenes import check_frame, words

FULL = ROUTES["full"]
SHOWS = {
    "The question": "fewer is better",
    "Fronts and trade-offs": "Proper trade-offs",
    "Monotonicity": "adding a benchmark never adds one",
    "The modulus": "No front model loses over",
    "Nearly monotone": "even at t = 0",
    "Search only the front": "the Pareto set beats all models",
    "The Pareto cover": "Euclidean only within .* simplex only within",
    "Geometry sets the size": "The more proper trade-offs, the harder",
    "Where the cover gathers": "densest where the benchmarks trade evenly",
    "The guarantee": r"Best t \S+ bound \S+ with \d+ models",
    "Fewer samples": "Pareto ERM needs",
    "Invariant subsets": "Best candidate, invariant",
    "Two stages": "Step 1",
    "Large shifts help": "middling shift.* is the hardest",
    "Never worse?": "a rate, not a factor",
    "The two answers": "Benchmarks shrink",
}


@pytest.mark.parametrize("stop", FULL, ids=lambda stop: stop.title)
def test_a_stop_opens_on_a_picture_of_its_point(stop):
    scene = PAGES[stop.page].build_scene()
    settings = {setting.key: setting for setting in scene.settings}
    values = resolve(scene.settings, stop.link)
    assert link_problems(scene.settings, stop.link) == []
    assert all(settings[key].is_shown(values) for key in (*stop.link, stop.slider))
    assert isinstance(settings[stop.slider], Slider)
    frame = scene.frame(stop.link)
    check_frame(frame)
    assert not frame.warning
    assert any(isinstance(panel, Figure) for panel in frame.panels.values())
    assert re.search(SHOWS[stop.title], words(frame)), words(frame)


def test_a_point_is_one_line_and_leaves_numbers_to_the_picture():
    assert all(len(stop.point) <= 110 and not re.search(r"\d", stop.point) for stop in FULL)


def test_the_short_route_is_six_stops_of_the_full_one_in_order():
    places = [FULL.index(stop) for stop in ROUTES["short"]]
    assert len(places) == 6
    assert places == sorted(set(places))


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_leads_from_the_question_to_the_answers(route):
    assert (ROUTES[route][0].page, ROUTES[route][-1].page) == ("question", "answers")


def test_the_manual_lists_every_stop():
    manual = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
    listed = re.findall(r"^\| \d+ \|[ \d]*\| (.+) \| `/(\w*)` \| `(\w+)` \|$", manual, re.MULTILINE)
    assert listed == [(stop.title, stop.page, stop.slider) for stop in FULL]
