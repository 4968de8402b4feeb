"""No click is lost when it meets another request. Each test forces one such meeting."""

import pytest
from playwright.sync_api import expect

from paretoscope import core
from paretoscope.core.examples import EXAMPLES
from tools.browser import serve

TWO_MODELS = "model,a,b\nAnt,1,2\nBee,2,1\n"
# Streamlit sends all that changes before its next timer as one message, under the fragment's name.
TOGETHER = """async (target) => {
  const { link } = document.querySelector(".ps-live").parentElement;
  while (link.pending) await new Promise((resolve) => setTimeout(resolve, 5));
  const timer = window.setTimeout;
  window.setTimeout = (act, wait) => timer(act, wait || 500);
  link.post({ ahead: { key: link.view.slider.key, stops: [] } });
  target.click();
  timer(() => { window.setTimeout = timer; }, 450);
}"""

# Of the two components, only that of her work is on every page, and only a run of the page feeds it.
WATCH_RUN = """() => {
  const { work } = Paretoscope.receivers;
  Paretoscope.receivers.work = (...all) => { window.hasRun = true; return work(...all); };
}"""


def click_with_a_request(user, target):
    expect(user.page.locator(".ps-live").first).to_have_attribute("data-ahead", "done")
    target.evaluate(TOGETHER)


def test_a_toggle_and_a_drawer_that_share_a_message_with_the_view(visit):
    user = visit("/benchmarks")
    listed = user.panel("list").locator("tbody td:first-child > div > b")
    click_with_a_request(user, user.page.locator(".st-key-estimate input"))
    expect(listed).to_have_text(core.recommend(EXAMPLES["llm"].path, missing="drop").models)
    click_with_a_request(user.settle(), user.page.locator(".st-key-reading summary"))
    expect(user.page.get_by_role("tab", name="Columns")).to_be_visible()


def test_a_button_without_a_callback_that_shares_a_message_with_the_view(visit):
    user = visit("/")
    click_with_a_request(user, user.page.get_by_role("button", name="Study").last)
    expect(user.page.locator(".ps-step-title")).to_be_visible()


def test_asking_again_for_a_missed_picture_does_not_run_the_page(visit):
    user = visit("/benchmarks")
    view = user.page.locator(".ps-live").first
    run = "view => view.parentElement.link.run"
    before = view.evaluate(run)
    view.evaluate("view => view.parentElement.link.request({})")
    user.settle()
    assert view.evaluate(run) == before
    user.type("size", 2)
    assert view.evaluate(run) != before


@pytest.mark.parametrize(
    ("address", "zone", "good"),
    [
        ("/benchmarks", "upload", TWO_MODELS),
        ("/benchmarks", "results-upload", "model,item,accuracy\nAnt,1,1\nBee,1,0\n"),
        ("/lecture", "tour-upload", 'version = 2\n[[stop]]\nlink = "/covers"\n'),
    ],
)
def test_a_refusal_stays_until_another_file_is_taken(visit, address, zone, good):
    user = visit(address)
    if zone == "results-upload":
        user.upload(TWO_MODELS)
    user.upload(b"\x89PNG\r\n\x1a\n\x00\x00\x01", "bad.csv", f".st-key-{zone}")
    refusal = user.page.get_by_test_id("stAlertContentError")
    expect(refusal).to_contain_text("bad.csv: ")
    user.settle().page.get_by_role("heading", level=1).click()
    user.page.evaluate(WATCH_RUN)
    for _ in range(100):
        # Streamlit's key for running the page again. It is ignored while a view fetches pictures.
        user.page.keyboard.press("r")
        user.page.wait_for_timeout(300)
        if user.page.evaluate("window.hasRun"):
            break
    assert user.page.evaluate("window.hasRun")
    user.settle().page.wait_for_timeout(500)
    assert refusal.count() == 1
    user.upload(good, "good.txt", f".st-key-{zone}")
    expect(refusal).to_have_count(0)


SLOW_PAGES = """
import time
import streamlit as st
from paretoscope.ui.sections.panel import bound
from paretoscope.ui.shell import session, streamlit_internals

streamlit_internals.keep_every_click()
session.begin_run("probe")
kept = session.get_or_create("kept", lambda: {"log": [], "on": False})

def note(name, seconds=0):
    time.sleep(seconds)
    st.session_state["kept"]["log"].append(name)

def switch_on():
    time.sleep(1.5)
    kept["on"] = True

@st.fragment
def part():
    st.button("Part", on_click=note, args=("part",))
    st.text(f"In the part: {kept}")

def first():
    st.button("Slow", on_click=note, args=("slow", 1.5))
    st.button("Quick", on_click=note, args=("quick",))
    st.button("Switch on", on_click=switch_on)
    st.toggle("On", **bound("on", kept["on"], lambda new: kept.update(on=new)))
    part()
    if st.button("Leave"):
        st.switch_page(pages[1])

def second():
    st.text("Opening")
    time.sleep(1.5)
    st.text("The second page")

pages = [st.Page(first), st.Page(second)]
st.navigation(pages).run()
session.run().is_complete = True
"""


@pytest.fixture(scope="module")
def slow_server(tmp_path_factory):
    script = tmp_path_factory.mktemp("probe") / "probe.py"
    script.write_text(SLOW_PAGES)
    with serve(str(script)) as own:
        yield own


@pytest.fixture
def page(browser, slow_server):
    opened = browser.new_page()
    opened.goto(slow_server.url)
    expect(opened.get_by_text("In the part")).to_be_visible()
    yield opened
    opened.close()


def click_in_turn(page, *names):
    for name in names:
        page.get_by_role("button", name=name).click()
        page.wait_for_timeout(200)


def test_a_second_click_lets_the_first_ones_callback_finish(page):
    click_in_turn(page, "Slow", "Quick")
    expect(page.get_by_text("In the part")).to_contain_text("['slow', 'quick']")


def test_a_request_that_waited_does_not_undo_what_the_page_set_meanwhile(page):
    click_in_turn(page, "Switch on", "Part")
    expect(page.get_by_text("In the part")).to_contain_text("['part'], 'on': True")


def test_a_run_does_not_wipe_out_a_click_that_was_made_while_it_ran(page):
    click_in_turn(page, "Slow")
    page.evaluate(
        "() => { WebSocket.prototype.send = () => {}; }"
    )  # The click is still on its way.
    page.get_by_text("On", exact=True).click()
    expect(page.get_by_text("In the part")).to_contain_text("slow")
    page.wait_for_timeout(300)
    assert page.get_by_label("On", exact=True).is_checked()


def test_a_request_that_waited_does_not_empty_the_next_page(page):
    page.evaluate("""() => {
      const send = WebSocket.prototype.send, held = [];
      WebSocket.prototype.send = function (message) {
        held.push(message.slice());
        if (held.length === 2) held.forEach((one, at) => setTimeout(() => send.call(this, one), 600 * at));
      };
    }""")
    click_in_turn(page, "Leave", "Part")
    expect(page.get_by_text("The second page")).to_be_visible()
    page.wait_for_timeout(1000)
    assert page.get_by_text("The second page").is_visible()


def test_a_widget_whose_code_comes_late_erases_none_of_her_choices(visit):
    user, held = visit("/benchmarks?example=digits&lower=blur"), []
    before = user.page.locator(".st-key-reading summary p").inner_text()
    user.page.route("**/Multiselect.*", lambda route: held.append(route))
    user.page.get_by_text("Check or change", exact=True).click()
    expect(user.page.get_by_role("tab", name="Columns")).to_be_visible()
    # The page cannot settle while that code is held back.
    is_idle = user.page.locator("[data-test-script-state=notRunning]")
    expect(is_idle).to_have_count(1)
    size = user.page.locator('[data-key="size"] .ps-value')
    size.fill("2")
    size.press("Enter")
    expect(user.headline).to_contain_text("Try these 2")
    expect(is_idle).to_have_count(1)
    user.page.wait_for_timeout(300)
    [late] = held
    late.continue_()
    expect(user.page.locator(".st-key-lower")).to_contain_text("blur")
    user.settle().type("size", 3)
    assert user.page.locator(".st-key-reading summary p").inner_text() == before
