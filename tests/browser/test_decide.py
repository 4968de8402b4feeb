"""The four stages of /benchmarks, from a table to a printed decision."""

import io
import itertools
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from paretoscope import core
from paretoscope.core.advice.commands import Origin
from paretoscope.core.examples import EXAMPLES
from paretoscope.ui.export import report_file
from tests.support.advice import cover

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
    for _ in range(5):
        if template.count():
            lines = pd.read_csv(io.BytesIO(user.download(template)))
            lines["score"] = lines["score"].fillna(1.0 * (lines["model"] == "Cat"))
            user.upload(lines.to_csv(index=False), "results.csv", ZONE)
    expect(user.page.locator(".ps-headline").last).to_contain_text("Stop. Use Cat.")
    assert b"Stop. Use Cat." in user.download(user.page.get_by_role("button", name="Report"))

    user.upload(TABLE.replace("69,,", "69,72,"))
    expect(user.page.get_by_text("your settings were kept")).to_be_visible()
    expect(user.page.locator(".ps-headline").last).to_contain_text("Stop. Use Cat.")
    user.page.get_by_role("button", name="Clear the results").click()
    expect(user.page.get_by_text("Round 1 of 5")).to_be_visible()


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
        report_file(
            listing, Origin("t.csv"), core.plan(table, results, budget=30, limit="Size (B)>1")
        )
    )
    page = browser.new_page()
    page.goto(path.as_uri())
    page.add_style_tag(content="main > :not(.ps-summary) { display: none !important }")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
    page.close()
