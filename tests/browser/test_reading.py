import re

from playwright.sync_api import expect

LONG = "model,task,score,f1\n" + "".join(
    f"{model},{task},{score},{100 - score}\n"
    for model, score in (("good", 90), ("fair", 70), ("poor", 10))
    for task in ("x", "y")
)


def test_a_pasted_table_is_read_and_a_bad_one_stays_to_be_mended(visit):
    user = visit("/benchmarks?size=1")
    user.page.get_by_role("button", name="Paste").click()
    box = user.page.get_by_role("textbox", name="Cells from a spreadsheet")
    for bad, cause in {"only words": "separate its", "m,a\nA,acc=0.8": "“acc=0.8” is text"}.items():
        box.fill(bad)
        user.page.get_by_role("button", name="Read it").click()
        expect(user.page.get_by_test_id("stAlertContentError")).to_have_text([re.compile(cause)])
        expect(box).to_have_count(0)
        user.settle().page.get_by_role("button", name="Paste").click()
        expect(box).to_have_value(bad)
    box.fill(
        "Results:\n\n| Model | acc | WER ↓ |\n|---|---|---|\n| **A** | 85.2 ± 0.3 | 3 |\n| B | 70 | 4 |"
    )
    user.page.get_by_role("button", name="Read it").click()
    expect(user.headline).to_contain_text("Try A.")


def test_the_value_column_can_be_changed_and_reaches_the_link_and_the_command(visit):
    user = visit("/benchmarks?size=1").upload(LONG)
    expect(user.headline).to_contain_text("Try good.")
    user.page.get_by_text("Check or change", exact=True).click()
    user.page.get_by_role("combobox", name="Scores").click()
    user.page.get_by_role("option", name="f1").click()
    expect(user.headline).to_contain_text("Try poor.")
    assert user.settle().query["value_column"] == ["f1"]
    expect(user.commands()).to_contain_text("--value-column f1")


def test_the_encoding_is_shown_and_can_be_changed(visit):
    user = visit("/benchmarks?size=1").upload("model,a\nCafé,9\nB,5\n")
    expect(user.headline).to_contain_text("Try Café.")
    user.page.get_by_text("Check or change", exact=True).click()
    user.page.get_by_role("tab", name="How I read your file").click()
    menu = user.page.get_by_role("combobox", name="Encoding")
    expect(menu).to_have_value("utf-8")
    menu.fill("cp1252")
    user.page.get_by_role("option", name="cp1252").click()
    expect(user.headline).to_contain_text("Try CafÃ©.")


def test_a_row_is_added_and_undone(visit):
    user = visit("/benchmarks?example=digits&method=cover")
    user.page.get_by_text("Check or change", exact=True).click()
    user.page.get_by_role("tab", name="Correct or add a model").click()
    user.page.get_by_role("textbox", name="Add a model").fill("mine")
    user.page.get_by_role("textbox", name="Its scores").fill("99 99 99% 99 99 99")
    user.page.get_by_role("button", name="Where would it stand?").click()
    expect(user.headline).to_contain_text("Try mine.")
    expect(user.page.get_by_text("mine is in the list.")).to_be_visible()
    expect(visit("/benchmarks?example=digits&method=cover").headline).to_contain_text(
        "Try these 5 models."
    )
    user.page.get_by_role("button", name="Undo all changes").click()
    expect(user.headline).to_contain_text("Try these 5 models.")


def test_a_cell_is_corrected_in_place(visit):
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


def click_cell(user, zone, row, share):
    """Click the grid in this row, counted from 1, at this share of its width."""
    grid = user.page.locator(zone).get_by_test_id("data-grid-canvas")
    grid.scroll_into_view_if_needed()
    box = grid.bounding_box()
    user.page.mouse.click(box["x"] + share * box["width"], box["y"] + 21 + 28 * row, delay=60)
    user.settle()


LOG = "who,what,time,ending\n" + "".join(
    f"{solver},{problem},{time},{'Z' if solver == 'quick' and problem != 'p1' else 'Q'}\n"
    for problem in ("p1", "p2", "p3")
    for solver, time in (("quick", 0.1), ("sure", 2), ("slow", 9))
)


def test_an_unclear_file_shows_its_grid_and_a_click_marks_success(visit):
    user = visit("/benchmarks?size=1").upload(LOG)
    expect(user.headline).to_contain_text("Try quick")
    click_cell(user, ".st-key-reading", 2, 0.9)
    user.page.get_by_role("button", name="“Q” where a run succeeded").click()
    expect(user.headline).to_contain_text("Try sure.")
    assert user.settle().query["success_column"] == ["ending=Q"]
    expect(user.commands()).to_contain_text("--success-column ending=Q")


def test_a_refused_file_is_read_by_pointing_at_its_header(visit):
    old = "model,a\nA,1\nB,2\nC,3\nD,4\nE,5\n"
    user = visit("/benchmarks?size=1").upload(old, "old.csv")
    user.upload("model,item,accuracy\nA,1,1\nB,1,0\n", "items.csv", ".st-key-results-upload")
    user.upload(f"{old}\nmodel,a,b\nelk,7,6\nfox,5,4\n")
    expect(user.page.get_by_test_id("stAlertContentError")).to_contain_text("Line 9 has 3 cells")
    click_cell(user, ".st-key-refused", 7, 0.5)
    user.page.get_by_role("button", name="the header", exact=True).click()
    expect(user.headline).to_contain_text("Try elk.")
    expect(user.page.locator(".st-key-refused")).to_have_count(0)
    expect(
        user.page.get_by_text("Your item results belonged to the previous table")
    ).to_be_visible()
