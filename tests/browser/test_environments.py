import io

import pandas as pd
from playwright.sync_api import expect

from tests.support.environments import as_csv, sites


def test_data_and_choices_outlast_a_bad_file_and_a_page_switch(visit):
    user = visit("/environments?data=mine.csv&response=b&n=20")
    page, summary = user.page, user.page.locator(".st-key-reading summary")
    expect(page.get_by_text("links do not carry files")).to_be_visible()
    user.upload(as_csv(sites()), "mine.csv")
    expect(user.headline).to_contain_text("With 20 target rows")
    user.upload("just,words\nnot,numbers\n", "bad.csv")
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("bad.csv: ")
    user.go_to("Start").go_to("Environments")
    expect(summary).to_contain_text("mine.csv: b from 3 features")

    summary.click()
    user.upload(as_csv(sites(20, seed=1)), "new.csv", ".st-key-target-upload")
    expect(summary).to_contain_text("3 sources → target “new.csv”")
    saved = user.download(page.get_by_role("button", name="Coefficients from 20 rows"))
    assert pd.read_csv(io.BytesIO(saved))["term"].tolist() == ["(intercept)", "a", "c", "y"]
    assert user.query["target_data"] == ["new.csv"]


def test_the_encoding_is_shown_and_can_be_changed(visit):
    content = as_csv(sites().rename(columns={"y": "Łódź"})).decode().encode("cp1250")
    user = visit("/environments").upload(content, "mine.csv")
    page, summary = user.page, user.page.locator(".st-key-reading summary")
    summary.click()
    expect(page.locator(".st-key-reading")).to_contain_text("was read as cp125")
    page.get_by_role("combobox", name="Encoding").fill("cp1250")
    page.get_by_role("option", name="cp1250").click()
    expect(summary).to_contain_text("Łódź")
    assert user.settle().query == {"data": ["mine.csv"], "encoding": ["cp1250"]}
