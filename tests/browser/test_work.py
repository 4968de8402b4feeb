"""A visitor's work outlasts reloads and restarts, travels as a file, and is hers alone."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.environments import as_csv, clinics
from tools.browser import serve

SAMPLE = Path(__file__).parents[1] / "ui" / "version-1.paretoscope"
TABLE = "model,p,q,r\nAnt,0.1,0.2,0.15\nBee,0.4,0.5,0.45\nCat,0.7,0.6,0.8\nDog,0.3,0.35,0.2\n"
OTHER = "model,x accuracy,y accuracy\nElk,90,80\nFox,50,40\n"
RESULTS = ".st-key-results-upload"
REFUSE = """IDBObjectStore.prototype.put = () => {
  throw new DOMException("Full.", "QuotaExceededError");
}"""


def button(user, name):
    return user.page.get_by_role("button", name=name, exact=True)


def summary(user):
    return user.page.locator(".st-key-reading summary")


def notice(user, kind):
    return user.page.locator(f".ps-notices [data-kind={kind}]")


def add_stop(user, number):
    user.settle().page.get_by_text("Share", exact=True).click()
    button(user, "Add to my tour").click()
    expect(user.page.locator(".ps-message")).to_contain_text(f"stop {number}")
    return user


def do_everything(user):
    """Upload, answer, edit, add two rounds and three stops, and bring rows of environments."""
    page = user.upload(TABLE, "ours.csv").page
    page.locator(".st-key-question").get_by_role("button", name="Lower is better").click()
    expect(summary(user)).to_contain_text("1 answer")
    add_stop(user.settle().type("size", 2), 1)
    page.get_by_text("Check or change", exact=True).click()
    page.get_by_role("tab", name="Correct or add a model").click()
    page.get_by_role("textbox", name="Add a model").fill("Emu")
    page.get_by_role("textbox", name="Its scores").fill("0.05 0.05 0.05")
    button(user, "Where would it stand?").click()
    expect(user.panel("list")).to_contain_text("Emu")
    page.get_by_text("Check or change", exact=True).click()
    add_stop(user, 2)
    budget = page.get_by_role("spinbutton", name="Evaluations you can afford")
    budget.fill("120")
    budget.press("Enter")
    user.settle().upload("model,q1,q2\nAnt,1,1\nEmu,1,0\n", "round 1.csv", RESULTS)
    user.upload("model,q2,q3\nAnt,0,1\nEmu,0,1\n", "round 2.csv", RESULTS)
    page.get_by_role("button", name="The earlier file").click()
    expect(page.locator(".st-key-ledger")).to_contain_text("The earlier file")
    add_stop(user.settle().go_to("Covers").type("t", 0.1), 3)
    user.go_to("Lecture").page.get_by_label("What stop 3 says").fill("My own words.")
    page.keyboard.press("Tab")
    user.settle().go_to("Environments")
    page.locator(".st-key-upload input").first.set_input_files(
        {"name": "clinics.csv", "mimeType": "text/csv", "buffer": as_csv(clinics())}
    )
    for answers in ("1 answer", "2 answers", "3 answers"):
        page.locator(".st-key-question button").first.click()
        expect(summary(user)).to_contain_text(answers)
    return user.settle().go_to("Choose a model").kept()


def all_that_she_sees(user):
    seen = []
    for title in ("Covers", "Environments", "Lecture", "Choose a model"):
        main = user.go_to(title).page.get_by_test_id("stMain")
        if title == "Lecture":
            expect(main.get_by_label("What stop 3 says")).to_be_visible()
        fields = main.locator("input:not([type=file]), textarea").evaluate_all(
            "all => all.map(one => one.value)"
        )
        lines = [line for line in main.inner_text().splitlines() if line not in ("", "Undo")]
        seen.append((title, fields, lines))
    return seen


def test_everything_outlasts_a_restart_a_reload_and_a_journey(visit):
    with serve() as first:
        user = do_everything(visit("/benchmarks", at=first.url))
        before = all_that_she_sees(user)
        assert "round 2.csv" in str(before)
        saved = user.download(button(user, "Save my work"))
        stranger = visit(f"/benchmarks?{urlsplit(user.page.url).query}", at=first.url)
        expect(summary(stranger)).to_contain_text("Example")
        stranger.page.goto("about:blank")
    with serve(port=urlsplit(first.url).port):
        expect(summary(user.reconnect())).to_contain_text("ours.csv")
        user.page.reload()
        assert all_that_she_sees(user.kept()) == before
        assert user.download(button(user, "Save my work")) == saved
        user.open("/tour?tour=mine&stop=1")
        expect(user.panel("list")).not_to_contain_text("Emu")
        user.page.keyboard.press("PageDown")
        expect(user.panel("list")).to_contain_text("Emu")
        user.page.goto("about:blank")
    elsewhere = visit("/benchmarks").upload(saved, "renamed.json")
    expect(summary(elsewhere)).to_contain_text("ours.csv")
    elsewhere.kept().page.reload()
    assert all_that_she_sees(elsewhere.kept()) == before


def test_a_page_without_a_picture_hears_of_a_restart_before_the_next_click(visit):
    with serve() as first:
        user = visit("/lecture", at=first.url)
        button(user, "Copy it to edit").last.click()
        expect(user.page.get_by_label("Title of stop")).to_have_count(6)
        user.kept()
    with serve(port=urlsplit(first.url).port):
        button(user.reconnect(), "Remove").first.click()
        expect(user.page.get_by_label("Title of stop")).to_have_count(5)
        user.kept().page.goto("about:blank")


def test_a_closed_tab_and_a_lost_cookie_lose_nothing_and_one_button_forgets(visit):
    first = visit("/benchmarks").upload(OTHER, "ours.csv").kept()
    user = first.new_tab()
    first.page.close()
    first.page = user.page
    user.context.clear_cookies()
    expect(summary(user.open("/benchmarks"))).to_contain_text("ours.csv")
    button(user.kept(), "Forget my work").click()
    expect(summary(user)).to_contain_text("Example")
    expect(notice(user, "news")).to_contain_text("forgotten")
    keys = """() => new Promise((resolve) => { indexedDB.open("paretoscope").onsuccess = (opened) => {
      const all = opened.target.result.transaction("work").objectStore("work").getAll();
      all.onsuccess = () => resolve(all.result);
    }})"""
    assert [one["parts"] for one in user.kept().page.evaluate(keys)] == [{}]
    assert "ours.csv" not in str(user.page.evaluate(keys)) + user.page.url
    notice(user, "news").get_by_role("button", name="Undo").click()
    expect(summary(user)).to_contain_text("ours.csv")


@pytest.mark.parametrize(
    ("choice", "kept", "other"),
    [("Keep this tab’s", "a.csv", "b.csv"), ("Use the other tab’s", "b.csv", "a.csv")],
)
def test_two_tabs_with_two_tables_are_told_and_neither_table_is_lost(visit, choice, kept, other):
    one = visit("/benchmarks").upload(TABLE, "a.csv").kept()
    two = one.new_tab().open("/benchmarks").upload(OTHER, "b.csv").kept()
    expect(notice(one, "tabs")).to_contain_text("Another tab has changed your table")
    one.upload("model,q1\nAnt,1\n", "r.csv", RESULTS)
    expect(one.page.locator(".ps-work")).to_have_attribute("data-state", "unkept")
    expect(summary(one.new_tab().open("/benchmarks"))).to_contain_text("b.csv")
    button(one, choice).click()
    expect(summary(one.kept())).to_contain_text(kept)
    expect(notice(two, "tabs")).to_have_count(int(kept == "a.csv"))
    three = one.new_tab().open("/benchmarks")
    expect(summary(three)).to_contain_text(kept)
    button(three, "Bring back what was replaced").click()
    expect(summary(three)).to_contain_text(other)


def test_two_tabs_build_one_tour_and_move_their_sliders_in_peace(visit):
    one = visit("/covers?t=0.1")
    two = one.new_tab().open("/covers?t=0.2")
    add_stop(one, 1).kept()
    two.page.wait_for_timeout(500)
    add_stop(two.kept(), 2).kept()
    expect(one.go_to("Lecture").page.get_by_label("Title of stop")).to_have_count(2)
    for tab in (one, two):
        expect(tab.page.locator(".ps-notices > *")).to_have_count(0)


@pytest.mark.parametrize("script", [REFUSE, "delete window.indexedDB"], ids=["full", "absent"])
def test_a_browser_that_refuses_is_told_of_at_once_and_the_file_still_saves(visit, script):
    user = visit("/glossary")
    user.context.add_init_script(script)
    user.open("/benchmarks")
    expect(notice(user, "unkept")).to_have_count(0)
    user.upload(OTHER, "ours.csv")
    expect(notice(user, "unkept")).to_contain_text("refuses to store")
    expect(user.page.locator(".ps-work")).to_contain_text("not being kept")
    saved = user.download(notice(user, "unkept").get_by_role("button", name="Save my work"))
    expect(summary(visit("/benchmarks").upload(saved, "w.paretoscope"))).to_contain_text("ours.csv")


def test_a_damaged_or_newer_file_replaces_nothing(visit):
    user, whole = visit("/benchmarks").upload(OTHER, "mine.csv"), SAMPLE.read_bytes()
    newer = json.dumps(json.loads(whole) | {"paretoscope_work": 2})
    user.upload(whole[:-200], "cut.paretoscope")
    expect(notice(user, "problem")).to_contain_text("damaged")
    with user.page.expect_file_chooser() as chooser:
        button(user, "Open saved work").click()
    chooser.value.set_files({"name": "n.paretoscope", "mimeType": "", "buffer": newer.encode()})
    expect(notice(user, "problem")).to_contain_text("newer Paretoscope")
    expect(summary(user.kept().open("/benchmarks"))).to_contain_text("mine.csv")


def test_saved_work_may_be_dropped_anywhere(visit):
    user = visit("/benchmarks")
    user.page.locator("h1").evaluate(
        """(target, text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "week 9.paretoscope"));
          target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }""",
        SAMPLE.read_text("utf-8"),
    )
    expect(notice(user, "news")).to_contain_text("“week 9.paretoscope” is open.")
    expect(summary(user)).to_contain_text("ours.csv")


def test_a_newer_releases_copy_in_the_browser_is_left_alone(visit):
    user = visit("/benchmarks").upload(OTHER, "mine.csv").kept()
    change = "v => Paretoscope.storage.update(new Map(), (record) => { record.version = v; })"
    user.page.evaluate(change, 2)
    expect(notice(user.open("/benchmarks"), "unkept")).to_contain_text("newer Paretoscope")
    user.upload(TABLE).page.evaluate(change, 1)
    expect(summary(user.open("/benchmarks"))).to_contain_text("mine.csv")


def test_a_link_shows_its_own_picture_and_costs_none_of_her_work(visit):
    user = visit("/covers?t=0.2").kept()
    assert user.open("/covers?lesson=all").query == {"lesson": ["all"]}
    user.open("/benchmarks").upload(OTHER, "ours.csv").upload("model,q1\nElk,1\n", "r.csv", RESULTS)
    user.kept().open("/benchmarks?example=digits&benchmarks=blur&benchmarks=noise")
    expect(summary(user)).to_contain_text("2 benchmarks")
    expect(summary(user)).to_contain_text("Example")
    button(user, "Back to ours.csv").click()
    expect(user.page.locator(".st-key-ledger")).to_contain_text("r.csv")
    user.kept().open("/benchmarks?table=ours.csv&exclude=Fox").kept()
    user.open("/benchmarks?table=ours.csv&keep=Fox")
    notice(user, "news").get_by_role("button", name="Undo").click()
    expect(summary(user)).to_contain_text("exclude: 1")
    user.kept().upload(TABLE, "wrong.csv").kept().page.reload()
    button(user.kept(), "Bring back what was replaced").click()
    expect(user.page.locator(".st-key-ledger")).to_contain_text("r.csv")


def test_back_and_reload_do_not_bring_an_older_address_over_her_work(visit):
    user = visit("/benchmarks").upload(TABLE, "ours.csv").kept()
    user.open("/explore?table=ours.csv&scale=range").go_to("Choose a model")
    user.page.locator(".st-key-question").get_by_role("button", name="Lower is better").click()
    expect(summary(user)).to_contain_text("lower is better")
    user.kept().page.go_back()
    user.page.wait_for_url(lambda url: "explore" in url and "lower=p" in url)
    expect(summary(user.settle().go_to("Choose a model"))).to_contain_text("lower is better")
    user.kept().page.evaluate("history.replaceState(null, '', '?table=ours.csv&scale=rank')")
    user.page.reload()
    expect(summary(user)).to_contain_text("lower is better")
    assert user.kept().query["scale"] == ["range"]


def test_the_command_opens_saved_work_once_and_keeps_what_follows(visit, monkeypatch):
    monkeypatch.setenv("PARETOSCOPE_WORK", str(SAMPLE))
    with serve() as first:
        user = visit("/benchmarks", at=first.url)
        expect(user.page.locator(".st-key-ledger")).to_contain_text("round 2.csv")
        user.kept().upload("model,q9\nAnt,1\n", "round 3.csv", RESULTS).kept().page.reload()
        expect(user.page.locator(".st-key-ledger")).to_contain_text("round 3.csv")
        user.kept().page.goto("about:blank")
    with serve(port=urlsplit(first.url).port):
        ledger = user.open("/benchmarks").page.locator(".st-key-ledger")
        expect(ledger).to_contain_text("round 3.csv")
        button(user, "Open the file afresh").click()
        expect(ledger).not_to_contain_text("round 3.csv")
        user.kept().page.goto("about:blank")


def test_on_a_phone_work_is_kept_with_the_sidebar_shut(visit):
    user = visit("/benchmarks", width=390, height=700, is_mobile=True).upload(OTHER, "ours.csv")
    expect(summary(user.kept().open("/benchmarks"))).to_contain_text("ours.csv")


def test_forgetting_leaves_nothing_in_any_tab_or_behind_an_undo(visit):
    one = visit("/benchmarks").upload(OTHER, "ours.csv")
    add_stop(add_stop(one, 1), 2).upload("secret,words\nand,more\n", "refused.csv").kept()
    expect(one.page.locator(".st-key-refused")).to_be_visible()
    two = one.new_tab().open("/benchmarks")
    button(two.kept(), "Forget my work").click()
    for tab in (two, one):
        expect(notice(tab, "news")).to_contain_text("forgotten")
        expect(summary(tab.kept())).to_contain_text("Example")
        expect(tab.page.locator(".st-key-refused, .ps-notices [data-kind=tabs]")).to_have_count(0)
    assert one.page.evaluate("Paretoscope.storage.read()")["parts"] == {}
    expect(one.go_to("Lecture").page.get_by_text("It has no stops yet")).to_be_visible()
    expect(button(one, "Undo")).to_have_count(0)


def test_a_reload_finds_data_that_has_no_picture_yet(visit):
    user = visit("/environments?example=harvests").upload(as_csv(clinics()), "clinics.csv")
    expect(user.page.locator(".ps-live")).to_have_count(0)
    user.kept().page.reload()
    expect(summary(user.kept())).to_contain_text("clinics.csv")
    assert user.query["data"] == ["clinics.csv"]


def test_any_tab_brings_back_what_was_replaced_last(visit):
    one = visit("/benchmarks").upload(TABLE, "a.csv").upload("model,q1\nAnt,1\n", "a1.csv", RESULTS)
    one.kept().upload(OTHER, "b.csv").upload("model,q1\nElk,1\n", "b1.csv", RESULTS).kept()
    two = one.new_tab().open("/benchmarks").kept()
    one.upload(TABLE.replace("Ant", "Asp"), "c.csv").kept()
    expect(notice(two, "tabs")).to_be_visible()
    button(two, "Bring back what was replaced").click()
    expect(two.page.locator(".ps-work")).not_to_have_attribute("data-state", "opening")
    expect(notice(two.settle(), "problem")).to_have_count(0)
    expect(two.page.locator(".st-key-ledger")).to_contain_text("b1.csv")


def test_a_file_that_is_chosen_while_the_last_is_being_read_is_not_lost(visit):
    user = visit("/benchmarks").upload(TABLE.replace("p,q,r", "p acc,q acc,r acc"))
    for round_ in (1, 3, 5):
        with user.page.expect_file_chooser() as dialog:
            user.page.locator(f"{RESULTS} button:visible").first.click()
        user.upload(f"model,q{round_}\nAnt,1\nCat,0\n", f"round {round_}.csv", RESULTS)
        late = f"model,q{round_ + 1}\nAnt,0\nCat,1\n".encode()
        dialog.value.set_files(
            {"name": f"late {round_}.csv", "mimeType": "text/csv", "buffer": late}
        )
        expect(user.page.locator(".st-key-ledger")).to_contain_text(f"late {round_}.csv")
    expect(user.settle().page.get_by_role("button", name="Remove")).to_have_count(6)
    expect(user.page.get_by_test_id("stFileUploader").filter(visible=True)).to_have_count(2)
