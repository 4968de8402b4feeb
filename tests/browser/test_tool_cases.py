"""The cases that once gave a wrong answer, through the page."""

import pytest
from playwright.sync_api import expect

from tests.support.tool_cases import RESULTS, TABLES, as_upload


@pytest.mark.parametrize(("name", "best", "words"), TABLES, ids=[case[0] for case in TABLES])
def test_a_tools_files(visit, name, best, words):
    name, content = as_upload(name)
    user = visit("/benchmarks?size=1").upload(content, name)
    expect(user.headline).to_contain_text(f"Try {best}.")
    if words == "Lower was taken":
        words = "Is higher or lower better"
    if words:
        expect(user.page.get_by_text(words).first).to_be_visible()
    else:
        expect(user.page.locator(".st-key-question")).to_be_hidden()


@pytest.mark.parametrize("name", RESULTS)
def test_results_on_items(visit, name):
    board, results, choice, words = RESULTS[name]
    user = visit("/benchmarks?evaluations=0").upload(board)
    user.upload(results, "mine.csv", ".st-key-results-upload")
    verdict = user.page.locator(".ps-headline", has_text="chance of being the best")
    expect(verdict).to_contain_text(choice)
    if words:
        expect(user.page.get_by_text(words).first).to_be_visible()
