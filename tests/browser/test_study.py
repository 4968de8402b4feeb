"""The guided lessons."""

import pytest
from playwright.sync_api import expect

from paretoscope.ui.registry import PAGES
from tests.support.visitor import FLAWS

LESSONS = [page for page in PAGES.values() if page.lesson]


def title(user):
    return user.page.locator(".ps-step-title")


@pytest.mark.parametrize("entry", LESSONS, ids=lambda page: page.name)
def test_every_step_is_in_view_and_next_ends_at_the_next_page(visit, entry):
    user = visit(f"/{entry.path}")
    for step in entry.lesson.steps:
        expect(title(user)).to_have_text(step.title)
        assert user.settle().query == {"lesson": [step.key]}
        assert user.page.evaluate(FLAWS) == [], step.key
        for part in user.page.locator(".ps-words, .ps-control, .ps-next, .ps-plot").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        user.page.locator(".ps-next").click()
    expect(user.page.get_by_role("heading", level=1)).not_to_have_text(entry.lesson.heading)


def test_an_exercise_marks_the_answers_and_moves_the_picture(visit):
    user = visit("/tradeoffs?lesson=how-many")
    user.page.get_by_role("button", name="It rises").click()
    expect(user.page.locator("[data-mark=wrong]")).to_have_text("✕ It rises")
    expect(user.page.locator("[data-mark=right]")).to_have_text("✓ It falls")
    assert user.settle().value("p") == "10"


def test_a_link_without_a_step_opens_all_controls_and_the_lesson_is_a_click_away(visit):
    user = visit("/tradeoffs?p=4")
    assert (user.value("p"), title(user).count()) == ("4", 0)
    user.page.get_by_role("button", name="Lesson").click()
    expect(title(user)).to_have_text(PAGES["tradeoffs"].lesson.steps[0].title)
    user.page.get_by_role("button", name="All controls").click()
    expect(title(user)).to_have_count(0)
    assert user.settle().query == {"lesson": ["all"], "p": ["4"]}


def test_on_a_phone_the_slider_is_in_view_with_its_figure_and_a_term_takes_a_tap(visit):
    user = visit("/tradeoffs", width=390, height=700, has_touch=True)
    term = user.page.locator("dfn").first
    term.tap()
    assert "test" in term.evaluate("e => getComputedStyle(e, '::after').content")
    user.page.locator(".ps-plot").evaluate("e => e.scrollIntoView({block: 'center'})")
    figure, dock = (user.page.locator(part).bounding_box() for part in (".ps-plot", ".ps-dock"))
    assert figure["y"] >= 0
    assert figure["y"] + figure["height"] <= dock["y"] + 1 <= 701 - dock["height"]


def test_on_a_phone_a_long_headline_wraps_and_leaves_room_for_reset(visit):
    user = visit("/covers?lesson=three-covers", width=390, height=700)
    assert user.page.evaluate(FLAWS) == []


def press(user, name, then):
    """Press a button, and wait for the step whose title has these words, or for none."""
    user.page.get_by_role("button", name=name, exact=True).click()
    arrive(user, then)


def arrive(user, words):
    if words:
        expect(title(user)).to_contain_text(words)
    else:
        expect(title(user)).to_have_count(0)
    user.settle()


def test_lesson_returns_to_the_step_that_she_left(visit):
    user = visit("/covers?lesson=shape&p=9")
    press(user, "All controls", None)
    assert user.value("p") == "4"
    user.go_to("Hedging").go_to("Covers").page.reload()
    press(user.settle(), "Lesson", "The shape sets")
    assert user.value("p") == "9"


def test_back_and_forward_go_through_the_steps_as_they_were(visit):
    user = visit("/covers?lesson=shape")
    user.page.get_by_role("button", name="Fewer").click()
    user.settle().type("p", 2)
    press(user, "Next", "More benchmarks")
    user.type("K", 5)
    press(user, "All controls", None)
    assert user.value("K") == "2"
    user.type("K", 3)
    user.page.go_back()
    arrive(user, "More benchmarks")
    assert user.query == {"lesson": ["benchmarks"], "K": ["5"]}
    user.page.go_back()
    arrive(user, "The shape sets")
    assert (user.value("p"), user.query) == ("2", {"lesson": ["shape"], "p": ["2"]})
    expect(user.page.locator("[data-mark=wrong]")).to_have_text("✕ Fewer")
    user.page.go_forward()
    arrive(user, "More benchmarks")
    user.page.go_forward()
    arrive(user, None)
    assert user.value("K") == "3"


def test_back_stops_a_sweep_and_finds_the_step_as_it_was(visit):
    user = visit("/covers?lesson=shortest&t=0.085")
    before = user.value("t")
    press(user, "Next", "Two simpler lists")
    user.page.get_by_role("button", name="Play").click()
    user.page.wait_for_timeout(300)
    user.page.go_back()
    arrive(user, "A smaller t needs")
    user.page.wait_for_timeout(500)
    assert user.settle().value("t") == before


def test_back_from_another_page_does_not_bring_its_k(visit):
    user = visit("/tradeoffs?lesson=all").go_to("Covers")
    press(user, "All controls", None)
    user.type("K", 4)
    user.page.go_back()
    arrive(user, "One model can stand in")
    user.page.go_back()
    expect(user.page.get_by_role("heading", level=1)).to_contain_text("Trade-offs")
    arrive(user, None)
    assert (user.value("K"), user.query) == ("2", {"lesson": ["all"]})


def test_a_link_to_no_step_leaves_one_entry_in_the_history(visit):
    lengths = [
        visit(f"/covers?lesson={key}").page.evaluate("history.length") for key in ("cover", "x")
    ]
    assert lengths[0] == lengths[1]


@pytest.mark.parametrize("width", [1366, 390])
def test_reset_asks_the_exercise_again(visit, width):
    user = visit("/tradeoffs?lesson=how-many", width=width)
    press(user, "It rises", "How many")
    press(user, "Reset", "How many")
    assert user.value("p") == "2.5"
    expect(user.page.locator("[data-mark], .ps-verdict:visible")).to_have_count(0)
    press(user, "It falls", "How many")
    expect(user.page.locator(".ps-verdict")).to_contain_text("Right.")


def test_an_answer_outlasts_a_reload_until_she_resets_it(visit):
    user = visit("/tradeoffs?lesson=how-many")
    press(user, "It rises", "How many")
    user.page.reload()
    expect(user.settle().page.locator(".ps-verdict")).to_contain_text("Not quite.")
    press(user, "Reset", "How many")
    user.page.reload()
    expect(user.settle().page.get_by_role("button", name="It falls")).to_be_enabled()


def test_on_a_phone_each_title_clears_the_top_bar_and_all_controls_keep_a_slider_in_view(visit):
    user = visit("/covers?lesson=hollow", width=390, height=700, has_touch=True)
    bar = user.page.get_by_test_id("stHeader").bounding_box()
    for name, then in (("Next", "The shape sets"), ("All controls", None)):
        user.page.locator(".ps-plot").last.scroll_into_view_if_needed()
        press(user, name, then)
        assert user.page.get_by_role("heading", level=1).bounding_box()["y"] >= bar["height"]
    for plot in user.page.locator(".ps-plot").all():
        plot.evaluate("e => e.scrollIntoView({block: 'start'})")
        figure, controls = plot.bounding_box(), user.page.locator(".ps-controls").bounding_box()
        assert bar["height"] <= figure["y"] <= controls["y"] - figure["height"]
        expect(user.slider("t")).to_be_in_viewport(ratio=1)


def test_leaving_before_the_first_picture_raises_no_error(visit):
    user, waiting = visit("/glossary"), []
    user.page.route("**/plotly.min.js*", lambda route: waiting.append(route))
    menu = user.page.get_by_test_id("stSidebarNav")
    with user.page.expect_request("**/plotly.min.js*"):
        menu.get_by_role("link", name="Covers").click()
    menu.get_by_role("link", name="Hedging").click()
    expect(user.page.get_by_role("heading", level=1)).to_contain_text("Hedging")
    expect(user.page.locator(".st-key-live-covers")).to_have_count(0)
    waiting[0].continue_()
    arrive(user, "three models")
    assert user.faults == []


@pytest.mark.parametrize("address", ["/covers?lesson=hollow", "/hedging?lesson=curvature"])
def test_square_figures_fill_the_screen(visit, address):
    axes = visit(address).page.locator(".ps-plot .nsewdrag").first.bounding_box()
    assert axes["height"] > 330
    assert axes["y"] + axes["height"] > 0.85 * 768
