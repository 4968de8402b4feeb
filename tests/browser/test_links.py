"""Links, and going from one page to another."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tools.browser import serve


def test_a_link_to_explore_that_needs_an_upload_says_so(visit):
    user = visit("/explore?table=mine.csv")
    expect(user.page.get_by_text("This link was made with mine.csv")).to_be_visible()
    user = visit("/explore?example=digits&benchmarks=blur&benchmarks=noise")
    assert user.query["benchmarks"] == ["blur", "noise"]


def test_study_opens_the_question_while_frames_are_being_sent_ahead(visit):
    user = visit("/glossary")
    for delay in range(0, 600, 75):
        user.page.goto(user.url)
        expect(user.headline).not_to_be_empty()
        user.page.wait_for_timeout(delay)
        user.page.get_by_role("button", name="Study").click()
        expect(user.page.locator(".ps-step-title")).to_be_visible()


def test_changes_to_a_link_outlast_a_restart_of_the_server(visit):
    with serve() as first:
        user = visit("/tradeoffs?p=4", at=first.url).type("p", 7)
    with serve(port=urlsplit(first.url).port):
        user.reconnect()
        assert (user.settle().value("p"), user.query["p"]) == ("7", ["7"])
        assert user.type("p", 3).query["p"] == ["3"]
        user.page.goto("about:blank")


def test_on_a_phone_a_tap_in_the_sidebar_closes_it(visit):
    page = visit("/", width=390, height=700, has_touch=True, is_mobile=True).page
    page.get_by_test_id("stExpandSidebarButton").tap()
    link = page.get_by_test_id("stSidebarNav").get_by_role("link", name="Covers")
    link.tap()
    expect(page.locator(".ps-step-title")).to_be_in_viewport()
    expect(link).not_to_be_in_viewport()
