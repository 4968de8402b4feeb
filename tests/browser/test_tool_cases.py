"""The cases that once gave a wrong answer, through the page."""

import io

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.support.tool_cases import RESULTS, TABLES, TWINS, TYPED, as_upload


@pytest.mark.parametrize(("name", "best", "words"), TABLES, ids=[case[0] for case in TABLES])
def test_a_tools_files(visit, name, best, words):
    name, content = as_upload(name)
    user = visit("/benchmarks?size=1").upload(content, name)
    expect(user.headline).to_contain_text(f"Try {best}.")
    if words == "Lower was taken":
        words = "How should"
    if words:
        expect(user.page.get_by_text(words).first).to_be_visible()
    else:
        expect(user.page.locator(".st-key-question")).to_be_hidden()


@pytest.mark.parametrize("name", TYPED)
def test_a_table_as_people_keep_it(visit, name):
    content, best, benchmarks, words = TYPED[name]
    user = visit("/benchmarks?size=1").upload(content)
    expect(user.headline).to_contain_text(f"Try {best}.")
    expect(user.page.get_by_text(f"{len(benchmarks)} benchmark").first).to_be_visible()
    if words:
        words = words.replace("Higher was taken", "How should")
        expect(user.page.get_by_text(words).first).to_be_visible()
    else:
        expect(user.page.locator(".st-key-question")).to_be_hidden()


@pytest.mark.parametrize("content", TWINS)
def test_one_model_twice_takes_one_place(visit, content):
    user = visit("/benchmarks?size=2").upload(content)
    saved = user.download(user.page.get_by_role("button", name="The list (CSV)"))
    assert pd.read_csv(io.BytesIO(saved))["model"].tolist() == ["elk", "fox"]


def test_one_click_treats_a_failed_run_as_missing(visit):
    user = visit("/benchmarks?size=1").upload(TYPED["a failed run of 0"][0])
    user.page.get_by_role("button", name="Treat as missing").click()
    expect(user.headline).not_to_contain_text("dud")
    again = visit("/benchmarks?" + user.settle().page.url.partition("?")[2])
    again.upload(TYPED["a failed run of 0"][0])
    expect(again.page.get_by_role("button", name="Treat as missing")).to_be_visible()


@pytest.mark.parametrize("name", RESULTS)
def test_results_on_items(visit, name):
    board, results, choice, words = RESULTS[name]
    user = visit("/benchmarks?evaluations=0").upload(board)
    user.upload(results, "mine.csv", ".st-key-results-upload")
    verdict = user.page.locator(".ps-headline", has_text="chance of being the best")
    expect(verdict).to_contain_text(choice)
    if words:
        expect(user.page.get_by_text(words).first).to_be_visible()
