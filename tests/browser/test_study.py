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
