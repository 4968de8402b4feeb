import io

import pandas as pd
from playwright.sync_api import expect

TABLE = "model,a,b\nAnt,90,40\nBee,40,95\nCat,10,10\n"
ITEMS = "model,q1,q2,q3\nAnt,pass,pass,fail\nBee,fail,pass,fail\nKat,fail,pass,fail\n"
ZONE = ".st-key-results-upload"


def test_results_and_settings_outlast_a_bad_file_and_a_page_switch(visit):
    user = visit("/benchmarks?example=digits&evaluations=0")
    page = user.page
    verdict = page.locator(".ps-headline", has_text="Its chance of being the best")
    page.get_by_role("button", name="real items").click()
    expect(page.get_by_text("on the 60 items that all of those ran")).to_be_visible()

    user.upload(TABLE).upload(ITEMS, "mine.csv", ZONE)
    expect(verdict).to_contain_text("Ant")
    expect(page.get_by_text("“Kat” (nearest: “Cat”)").first).to_be_visible()
    page.get_by_test_id("stRadioGroup").get_by_text("Lower is better").click()
    expect(verdict).to_contain_text("Bee")
    user.upload("just,words\nnot,results\n", "bad.csv", ZONE)
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("bad.csv: ")

    user.settle().go_to("Start").go_to("Choose a model")
    expect(verdict).to_contain_text("Bee")
    saved = user.download(page.get_by_role("button", name="The candidates (CSV)"))
    assert pd.read_csv(io.BytesIO(saved))["model"][0] == "Bee"
