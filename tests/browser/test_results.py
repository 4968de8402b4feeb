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


def test_the_ledger_asks_about_a_disagreement_and_takes_things_back(visit):
    user = visit("/benchmarks?evaluations=0").upload(TABLE)
    page, ledger = user.page, user.page.locator(".st-key-ledger")
    question = page.locator(".st-key-question-results")
    user.upload("model,q1,q2\nAnt,1,1\nBee,1,0\n", "round1.csv", ZONE)
    user.upload("model,q1,q2,q3\nAnt,1,0,0\n", "round2.csv", ZONE)
    expect(ledger).to_contain_text("3 results of 1 model, 1 repeated, 1 with another score")
    user.settle()
    expect(page.get_by_text("set conflicts")).to_have_count(0)
    question.get_by_role("button", name="The earlier file").click()
    expect(user.commands()).to_contain_text("round1.csv round2.csv --conflicts earlier")
    ledger.get_by_role("button", name="Change").click()
    expect(question).to_contain_text("“Ant” on “q2”")
    remove = ledger.get_by_role("button", name="Remove")
    remove.first.dblclick()
    expect(ledger).not_to_contain_text("round1.csv")
    expect(user.settle().page.locator(".st-key-ledger")).to_contain_text("round2.csv")
    page.get_by_role("button", name="Undo").click()
    expect(remove).to_have_count(2)


def test_an_open_direction_is_asked_before_any_plan(visit):
    user = visit("/benchmarks").upload(TABLE)
    user.upload("model,item,loss\nAnt,1,3\nBee,1,1\n", "a.csv", ZONE)
    user.upload("model,item,score\nAnt,2,4\nBee,2,2\n", "b.csv", ZONE)
    template = user.page.get_by_role("button", name="Template for this round")
    expect(template).to_have_count(0)
    user.page.locator(".st-key-question-results").get_by_role("button", name="Lower").click()
    expect(template).to_be_visible()
