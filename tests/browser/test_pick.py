import io

import pandas as pd
from playwright.sync_api import expect

TABLE = "model,a,b\nAnt,90,40\nBee,40,95\nCat,10,10\n"
ITEMS = "model,q1,q2,q3\nAnt,pass,pass,fail\nBee,fail,pass,fail\nKat,fail,pass,fail\n"
ZONE = ".st-key-pick-upload"


def test_results_and_settings_outlast_a_bad_file_the_drawer_and_a_page_switch(visit):
    user = visit("/benchmarks?step=pick&example=digits&size=2")
    page = user.page
    verdict = page.locator(".ps-headline", has_text="Pick “")
    drawer = page.locator("summary", has_text="by your results alone")
    page.get_by_role("button", name="real items").click()
    expect(verdict).to_contain_text("on your 60 items")

    user.upload(TABLE).upload(ITEMS, "mine.csv", ZONE)
    expect(verdict).to_contain_text("Pick “Ant”")
    expect(page.get_by_text("“Kat” (nearest: “Cat”)").first).to_be_visible()
    page.get_by_test_id("stRadioGroup").get_by_text("Lower is better").click()
    expect(verdict).to_contain_text("Pick “Bee”")
    user.upload("just,words\nnot,results\n", "bad.csv", ZONE)
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("bad.csv: ")

    drawer.click()
    expect(verdict).to_have_count(0)
    user.settle().go_to("Start").go_to("Choose a model")
    drawer.click()
    expect(verdict).to_contain_text("Pick “Bee”")
    saved = user.download(page.get_by_role("button", name="The pick (CSV)"))
    assert pd.read_csv(io.BytesIO(saved))["model"].tolist() == ["Bee", "Ant", "Kat"]
