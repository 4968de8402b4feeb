import io

import pandas as pd
import pytest
from playwright.sync_api import expect

from paretoscope.core import fit_target
from tests.support.environments import as_csv, cameras, clinics, sites
from tests.support.tool_cases import FOLDER


def test_data_and_choices_outlast_a_bad_file_and_a_page_switch(visit):
    user = visit("/environments?data=mine.csv&response=b&target=north&n=20")
    page, summary = user.page, user.page.locator(".st-key-reading summary")
    expect(page.get_by_text("links do not carry files")).to_be_visible()
    user.upload(as_csv(sites()), "mine.csv")
    expect(user.headline).to_contain_text("With only 20 rows")
    user.upload("just,words\nnot,numbers\n", "bad.csv")
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("bad.csv: ")
    user.go_to("Start").go_to("Environments")
    expect(summary).to_contain_text("mine.csv · b from 3 features")

    summary.click()
    page.get_by_role("tab", name="Files").click()
    user.upload(as_csv(sites(20, seed=1)), "new.csv", ".st-key-target-upload")
    expect(summary).to_contain_text("3 sources → target “new.csv”")
    saved = user.download(page.get_by_role("button", name="Coefficients (CSV)"))
    assert pd.read_csv(io.BytesIO(saved))["term"].tolist() == ["(intercept)", "a", "c", "y"]
    assert user.settle().query["target_data"] == ["new.csv"]


def test_the_encoding_is_shown_and_can_be_changed(visit):
    table = sites().rename(columns={"y": "Łódź"})[["site", "Łódź"]].replace({"north": "test"})
    content = as_csv(table.assign(soil=["clay", "loam", "sand"] * 150)).decode().encode("cp1250")
    user = visit("/environments").upload(content, "mine.csv")
    page, summary = user.page, user.page.locator(".st-key-reading summary")
    summary.click()
    page.get_by_role("tab", name="Every note").click()
    expect(page.locator(".st-key-reading")).to_contain_text("was read as cp125")
    page.get_by_role("tab", name="Files").click()
    page.get_by_role("combobox", name="Encoding").fill("cp1250")
    page.get_by_role("option", name="cp1250").click()
    expect(summary).to_contain_text("Łódź")
    page.wait_for_function("location.search.includes('encoding')")
    assert user.query == {"data": ["mine.csv"], "encoding": ["cp1250"]}


def test_from_the_answer_to_predictions_for_new_rows(visit):
    user = visit("/environments")
    page = user.page
    expect(user.headline).to_contain_text("with all 200 target rows")
    expect(user.panel("errors")).to_be_in_viewport(ratio=1)
    page.get_by_text("Which features behave the same everywhere?").click()
    expect(user.panel("ranking")).to_contain_text("all but {drone image, satellite image}")

    table, new = cameras(), cameras(seed=1).tail(5).iloc[:, ::-1]
    user.upload(as_csv(table), "mine.csv")
    user.upload(as_csv(new.drop(columns="a")), "short.csv", ".st-key-new-rows")
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("lack “a”")
    user.upload(as_csv(new), "new.csv", ".st-key-new-rows")
    user.upload(b"", "empty.csv", ".st-key-new-rows")
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("empty.csv: ")
    saved = user.download(page.get_by_role("button", name="Predictions for"))
    predicted = pd.read_csv(io.BytesIO(saved))["predicted y"].to_numpy()
    assert predicted == pytest.approx(fit_target(table).predict(new))


def test_guesses_are_asked_before_any_verdict_and_a_wild_value_beside_it(visit):
    table = clinics()
    table.loc[7, "marker"] = -9999
    user = visit("/environments?data=mine.csv&n=20")
    page, question = user.page, user.page.locator(".st-key-question")
    page.locator(".st-key-upload input").first.set_input_files(
        {"name": "mine.csv", "mimeType": "text/csv", "buffer": as_csv(table)}
    )
    for words, answer in [
        ("where each row comes from", "clinic"),
        ("Which column do you want to predict", "marker"),
        ("Where do you want to predict", "C"),
    ]:
        expect(question).to_contain_text(words)
        expect(user.headline).to_have_count(0)
        question.get_by_role("button").filter(has=page.get_by_text(answer, exact=True)).click()
    expect(user.headline).to_contain_text("With only 20 rows")
    expect(question).to_contain_text("−9,999")
    question.get_by_role("button", name="It is a code").click()
    expect(question).to_be_hidden()
    chosen = {"environment": ["clinic"], "response": ["marker"], "target": ["C"], "wild": ["drop"]}
    page.wait_for_function("location.search.includes('wild')")
    assert user.query == {"data": ["mine.csv"], "n": ["20"], **chosen}


def test_rows_can_be_pasted(visit):
    user = visit("/environments")
    user.page.get_by_role("button", name="Paste").click()
    user.page.get_by_role("textbox", name="Cells from").fill(
        cameras(40).round(2).to_csv(index=False)
    )
    user.page.get_by_role("button", name="Read it").click()
    expect(user.page.locator(".st-key-reading summary")).to_contain_text("pasted.txt · y from 6")


def test_class_codes_and_groups_are_asked_about_and_can_be_changed(visit):
    table = pd.read_csv(FOLDER / "patients.csv", usecols=["x0", "x1", "y", "site", "patient_id"])
    table = table.rename(columns={"patient_id": "k"}).replace({"T": "target"})
    user = visit("/environments")
    page, question = user.page, user.page.locator(".st-key-question")
    content = as_csv(table.assign(y=1 + (table.y > 0)))
    page.locator(".st-key-upload input").first.set_input_files(
        {"name": "mine.csv", "mimeType": "text/csv", "buffer": content}
    )
    question.get_by_role("button", name="Classes: predict 2").click()
    question.get_by_role("button", name="Grouped by k").click()
    expect(user.headline).to_contain_text("on a new “k”")
    expect(user.panel("calibration")).to_contain_text("predicted probability of 2")
    page.wait_for_function("location.search.includes('group=k')")
    assert user.query["positive"] == ["2"]

    page.locator(".st-key-reading summary").click()
    page.get_by_role("combobox", name="Rows that belong together").fill("none")
    page.get_by_role("option", name="the rows are independent").click()
    expect(user.headline).not_to_contain_text("on a new")
    page.wait_for_function("location.search.includes('rows=independent')")
    assert "group" not in user.query
