"""The four stages of /benchmarks, from a table to a printed decision."""

import io
import itertools
import re
import shlex

import pandas as pd
import pytest
from playwright.sync_api import expect

from paretoscope import core
from paretoscope.core.advice import describe
from paretoscope.core.advice.commands import Origin, report_with_commands
from paretoscope.core.examples import EXAMPLES
from tests.support.advice import cover, run_cli

TABLE = "model,a,b,c,cost\nAnt,80,60,70,1\nBee,60,80,71,7\nCat,70,69,,2\nDog,10,10,10,1\n"
ZONE = ".st-key-results-upload"


def listed(user):
    return user.panel("list").locator("tbody td:first-child > div > b")


def test_weights_and_missing_scores_steer_the_list_and_reach_the_link(visit):
    path, user = EXAMPLES["llm"].path, visit("/benchmarks")
    expect(listed(user)).to_have_text(core.recommend(path).models)
    user.page.get_by_text("Estimate missing scores").click()
    expect(listed(user)).to_have_text(core.recommend(path, missing="drop").models)
    user.settle().page.get_by_role("button", name="My task is like").click()
    user.page.get_by_role("combobox", name="resemble my task").click()
    user.page.get_by_role("option", name="TruthfulQA").click()
    weight = user.page.get_by_role("spinbutton", name="Weight of")
    weight.fill("20")
    weight.press("Enter")
    expected = core.recommend(path, missing="drop", weights={"TruthfulQA": 20}).models
    expect(listed(user)).to_have_text(expected)
    expect(listed(visit(f"/benchmarks?{user.settle().page.url.partition('?')[2]}"))).to_have_text(
        expected
    )


def test_the_template_goes_round_until_the_report_names_the_winner(visit):
    user = visit("/benchmarks?evaluations=200").upload(TABLE)
    template = user.page.get_by_role("button", name="Template for this round")
    for _ in range(10):
        if template.count():
            lines = pd.read_csv(io.BytesIO(user.download(template)))
            lines["score"] = lines["score"].fillna(1.0 * (lines["model"] == "Cat"))
            user.upload(lines.to_csv(index=False), "results.csv", ZONE)
    expect(user.page.locator(".ps-headline").last).to_contain_text("Use Cat.")
    assert b"Use Cat." in user.download(user.page.get_by_role("button", name="Report"))

    user.upload(TABLE.replace("69,,", "69,72,"))
    expect(user.page.get_by_text("your settings were kept")).to_be_visible()
    expect(user.page.locator(".ps-headline").last).to_contain_text("Use Cat.")
    user.page.get_by_role("button", name="Clear the results").click()
    expect(user.page.get_by_text("Round 1 of 10")).to_be_visible()


def test_a_link_with_t_opens_on_the_cover(visit):
    expected = cover(EXAMPLES["digits"].path, t=5).models
    user = visit("/benchmarks?example=digits&t=5")
    expect(listed(user)).to_have_text(expected)
    expect(user.page.get_by_role("radio", name="cover")).to_be_checked()
    assert user.value("t") == "5"


def test_on_a_phone_the_numbers_of_the_parallel_plot_do_not_overprint(visit):
    user = visit("/benchmarks", width=390, height=844)
    boxes = (
        user.panel("front")
        .locator(".textpoint text")
        .evaluate_all("all => all.map(e => e.getBoundingClientRect().toJSON())")
    )
    assert len(boxes) == 16
    for a, b in itertools.combinations(boxes, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or abs(a["top"] - b["top"]) > 20


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_reports_summary_fits_one_sheet_even_with_long_names(browser, tmp_path, paper):
    table = pd.read_csv(EXAMPLES["llm"].path)
    table["Model"] = "a-long-organisation/" + table["Model"] + "-instruct-v0.2"
    listing = core.recommend(table, 12, weights={"GSM8K": 2}, limit="Size (B)>1")
    results = pd.DataFrame([[1, 0, at % 2] for at in range(13)], [*listing.models, "unknown"])
    path = tmp_path / "report.html"
    path.write_bytes(
        report_with_commands(
            listing,
            core.plan(table, results, budget=30, limit="Size (B)>1", current=listing.models[1]),
            Origin("t.csv"),
            "a task",
        )
    )
    page = browser.new_page()
    page.goto(path.as_uri())
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
    page.close()


def test_prices_a_margin_and_her_own_model_reach_the_plan_the_link_and_the_command(visit, capsys):
    user = visit("/benchmarks")
    page, path = user.page, EXAMPLES["llm"].path
    page.get_by_text("Prices, your own models, and rounds").click()
    for label, text in {
        "Price of one evaluation": "Size (B)",
        "Your own candidates": "mine",
    }.items():
        user.settle().page.get_by_role("combobox", name=label).click()
        page.keyboard.type(text)
        page.get_by_role("option", name=text).click()
    page.keyboard.press("Escape")
    expect(page.get_by_text("There is no price for “mine”")).to_be_visible()
    for label, number in {
        "mine": 2,
        "Within how many points": 3,
        "Money you can": 9000,
    }.items():
        page.get_by_role("spinbutton", name=label).fill(str(number))
        page.keyboard.press("Enter")
        user.settle()
    prices = {**core.read_table(path).scores["Size (B)"], "mine": 2}
    expected = core.plan(path, budget=9000, cost=prices, margin=0.03, also=["mine"])
    next_round = " ".join(describe.plan.next_round(expected))
    expect(page.get_by_text(next_round)).to_be_visible()
    expect(user.commands()).to_contain_text("--budget 9000 --margin 0.03")
    _, *words = shlex.split(
        user.commands().inner_text().splitlines()[-1].replace(path.name, str(path))
    )
    assert run_cli(capsys, *words, "--json").json["next"] == expected.next
    again = visit(f"/benchmarks?{user.settle().page.url.partition('?')[2]}")
    expect(again.page.get_by_text(next_round)).to_be_visible()
