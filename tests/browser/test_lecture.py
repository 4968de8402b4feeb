"""Tours, presenter mode, and what a lecturer takes away."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from paretoscope.ui.tour import built_in, read_tour
from tests.support.exported import HOSTILE, recordings
from tests.support.visitor import FLAWS
from tools.browser import serve

FULL = built_in("full").stops
SAMPLE = Path(__file__).parents[1] / "ui" / "tour" / "version-1.toml"


def title(user):
    return user.page.locator(".ps-step-title")


def button(user, name):
    return user.page.get_by_role("button", name=name, exact=True)


def share(user, entry):
    user.page.get_by_text("Share", exact=True).click()
    return button(user, entry)


@pytest.mark.parametrize("route", ["full", "short"])
def test_a_clicker_steps_through_a_tour_that_fits_a_small_projector(visit, route):
    user = visit(f"/?tour={route}&present=1", width=1280, height=720)
    for number, stop in enumerate(built_in(route).stops, 1):
        expect(title(user)).to_have_text(stop.title)
        assert (user.settle().query["stop"], user.query["present"]) == ([str(number)], ["1"])
        assert user.page.evaluate(FLAWS) == [], stop.title
        for part in user.page.locator(".ps-words, .ps-control, .ps-next, .ps-plot").all():
            expect(part, stop.title).to_be_in_viewport(ratio=0.99)
        user.page.keyboard.press("PageDown" if number % 2 else "ArrowRight")
    expect(user.page.get_by_test_id("stSidebar")).to_be_hidden()
    user.page.keyboard.press("Escape")
    expect(user.page.get_by_test_id("stSidebar")).to_be_visible()
    button(user, "Leave the tour").click()
    expect(user.page.get_by_role("heading", level=1)).to_have_text("The two answers")
    assert user.settle().query == {"lesson": ["both"]}


def test_every_press_counts_and_back_retraces_the_stops(visit):
    user = visit("/?tour=full&stop=2")
    user.slider("n").press("End")
    for _ in range(5):
        user.page.keyboard.press("PageDown")
    expect(title(user)).to_have_text(FULL[6].title)
    user.settle().page.keyboard.press("ArrowRight")
    expect(title(user)).to_have_text(FULL[7].title)
    for index in (8, 9):
        button(user, "Next").press("Enter") if index == 8 else user.page.keyboard.press("Enter")
        expect(title(user)).to_have_text(FULL[index].title)
        user.settle()
    for index in (8, 7, 6):
        user.page.go_back()
        expect(title(user)).to_have_text(FULL[index].title)
        user.settle()


def test_a_stop_is_the_same_whatever_was_moved_before(visit):
    user = visit("/?tour=full&stop=2")
    prepared = user.headline.inner_text()
    user.slider("n").press("End")
    for key, stop in [("PageDown", FULL[2]), ("PageUp", FULL[1])]:
        user.settle().page.keyboard.press(key)
        expect(title(user)).to_have_text(stop.title)
    expect(user.headline).to_have_text(prepared)


def test_a_link_that_names_a_tour_and_a_picture_keeps_its_picture(visit):
    user = visit("/covers?tour=full&stop=7&t=0.06&p=2")
    assert (user.value("t"), user.value("p"), user.query["tour"]) == ("0.06", "2", ["full"])


def test_play_runs_in_the_direction_of_its_step(visit):
    user = visit("/density")
    button(user, "Play").click()
    expect(button(user, "Pause")).to_be_visible()
    expect(button(user, "Play")).to_be_visible()
    assert user.settle().slider("t").input_value() == user.slider("t").get_attribute("min")


def test_back_from_presenter_mode_to_a_page_of_text_shows_it(visit):
    user = visit("/glossary").go_to("Margins")
    button(user, "Present").click()
    user.settle().page.go_back()
    expect(user.page.get_by_role("heading", name="Glossary")).to_be_visible()
    expect(user.page.get_by_test_id("stSidebar")).to_be_visible()


def test_a_lecturer_makes_saves_and_loads_her_own_tour(visit):
    user = visit("/covers?t=0.06&p=2")
    share(user, "Add to my tour").click()
    expect(user.page.locator(".ps-message")).to_contain_text("stop 1")
    user.go_to("Choose a model").upload(SAMPLE.with_suffix(".csv").read_bytes(), "ours.csv")
    share(user, "Add to my tour").click()
    expect(user.page.locator(".ps-message")).to_contain_text("stop 2")
    user.go_to("Lecture").page.get_by_label("What stop 2 says").fill(HOSTILE)
    user.page.keyboard.press("Tab")
    user.settle().page.locator(".st-key-stop-2").get_by_role("button", name="Move up").click()
    expect(user.page.get_by_label("What stop 1 says")).to_have_value(HOSTILE)
    saved = user.settle().download(button(user, "Save as a file"))
    first, second = read_tour(saved).stops
    assert (first.say, first.table, second.parameters["t"]) == (HOSTILE, ("ours.csv",), ["0.06"])

    user.upload(b"[[stop]]\nlink = 3", "bad.toml", ".st-key-tour-upload")
    expect(user.page.get_by_role("alert")).to_contain_text("Stop 1")
    user.upload(saved, "mine.toml", ".st-key-tour-upload")
    button(user, "Start your tour").click()
    expect(user.page.locator(".ps-words")).to_contain_text(HOSTILE)
    expect(user.panel("list")).to_contain_text("Cedar")
    user.settle().page.keyboard.press("PageDown")
    controls = user.page.locator(".ps-control:visible")
    expect(user.slider("p")).to_be_visible()
    expect(controls).to_have_count(2)
    user.page.keyboard.press("a")
    assert controls.count() > 2


def test_the_command_opens_on_a_tour_with_its_table(visit, monkeypatch):
    monkeypatch.setenv("PARETOSCOPE_TOUR", str(SAMPLE))
    with serve() as own:
        user = visit("/", at=own.url)
        expect(user.page.locator(".ps-words")).to_contain_text("Eight models")
        user.open("/?tour=mine&stop=4")
        expect(user.headline).to_contain_text("of all 4.")
        user.page.goto("about:blank")


def test_save_keeps_the_slider_that_was_moved_and_not_one_that_was_crossed(visit):
    user = visit("/invariance?view=table").type("s", 2)
    user.point_at("n", 0.5)
    (content,) = recordings(user.download(share(user, "Save as a web page")))
    assert [control["key"] for control in content["controls"]] == ["s"]
    assert content["opening"]["s"] == 2


def test_a_step_is_saved_as_a_slide(visit):
    user = visit("/?tour=full&stop=11")
    slide = ElementTree.fromstring(user.download(share(user, "Save as a slide (SVG)")))
    text = re.sub(r"\s+", "", "".join(slide.itertext()))
    assert slide.get("viewBox") == "0 0 1920 1080"
    for part in user.page.locator(".ps-step-title, .ps-title, .ps-headline, .ps-words p").all():
        assert re.sub(r"\s+", "", part.inner_text()) in text
    picture = user.download(share(user, "Save as a slide (PNG)"))
    assert [int.from_bytes(picture[at : at + 4]) for at in (16, 20)] == [3840, 2160]


def test_a_slide_states_choices_as_well_as_sliders(visit):
    user = visit("/adaptation?lesson=guard")
    slide = ElementTree.fromstring(user.download(share(user, "Save as a slide (SVG)")))
    assert "Candidates: All subsets" in "".join(slide.itertext())


def test_a_clickers_start_button_presents_and_a_tour_that_was_left_goes_on(visit):
    user = visit("/?tour=full&stop=3")
    user.page.keyboard.press("F5")
    expect(user.page.get_by_test_id("stSidebar")).to_be_hidden()
    user.settle().page.keyboard.press("Escape")
    button(user.settle().go_to("Lecture"), "Continue the full tour at stop 3").click()
    expect(title(user)).to_have_text(FULL[2].title)


def test_undo_goes_back_change_by_change_and_saving_keeps_the_last_words(visit):
    user = visit("/lecture")
    button(user, "Copy it to edit").last.click()
    stops, whole = user.page.get_by_label("Title of stop"), len(built_in("short").stops)
    for name, left in [("Remove", 1), ("Remove", 2), ("Undo", 1), ("Undo", 0)]:
        button(user.settle(), name).first.click()
        expect(stops).to_have_count(whole - left)
    user.settle().page.get_by_label("What stop 1 says").fill("Just typed.")
    for _ in range(2):
        saved = user.download(button(user, "Save as a file"))
        assert read_tour(saved).stops[0].say == "Just typed."
        user.settle()


def test_a_slide_has_no_text_that_only_browsers_draw_rightly(visit):
    user = visit("/invariance?s=3")
    slide = user.download(share(user, "Save as a slide (SVG)")).decode()
    assert "best {" in slide
    assert not re.search(r"paint-order|font-size\W+\d+%|[━╸▇]", slide)


def test_a_stop_keeps_the_cells_that_were_typed(visit):
    user = visit("/benchmarks?size=1").upload("model,a\nA,oops\nB,5\nC,4\nD,3\n")
    user.page.get_by_text("Check or change", exact=True).click()
    user.page.get_by_role("tab", name="Correct or add a model").click()
    grid = user.page.locator(".st-key-reading").get_by_test_id("data-grid-canvas")
    expect(grid).to_be_visible()
    user.settle()
    box = grid.bounding_box()
    user.page.mouse.dblclick(box["x"] + box["width"] - 30, box["y"] + 48, delay=80)
    user.page.locator("#portal textarea").fill("9")
    user.page.keyboard.press("Enter")
    expect(user.headline).to_contain_text("Try A.")
    share(user.settle(), "Add to my tour").click()
    expect(user.page.locator(".ps-message")).to_contain_text("stop 1")
    button(user.go_to("Lecture"), "Start your tour").click()
    expect(user.headline).to_contain_text("Try A.")


def test_a_full_view_keeps_its_width_as_a_stop(visit):
    user = visit("/hedging?tour=short&p=2&present=1", width=1920, height=1080)
    expect(user.page.locator(".ps-labels").last).to_contain_text("hedging")
    assert user.page.locator(".ps-grid").bounding_box()["width"] > 1800
