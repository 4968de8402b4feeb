"""The page /explore, as a visitor uses it."""

import json
from xml.etree import ElementTree

from playwright.sync_api import expect

FIVE = b"model,acc a,acc b\nA,90,50\nB,80,75\nC,50,90\nD,77,70\nE,60,80\n"


def ask(user, question):
    user.page.get_by_role("radio", name=question).click()
    return user.settle()


def headline(user):
    return user.page.locator(".ps-headline")


def test_a_click_lights_a_model_and_a_dragged_range_filters_the_other_pictures(visit):
    user = visit("/explore").upload(FIVE)
    user.page.mouse.click(*user.pixel("columns", 70, 77))
    expect(user.page.get_by_label("Find a model")).to_have_value("D")
    expect(headline(ask(user, "Where does a model stand?"))).to_contain_text(
        "D is beaten all round by B"
    )
    user.page.mouse.move(*user.pixel("lines", -0.02, 0))
    user.page.mouse.down()
    user.page.mouse.move(*user.pixel("lines", 0.7, 0), steps=5)
    expect(headline(user)).to_contain_text("D is on the front")
    user.page.mouse.up()
    expect(headline(ask(user, "Who is on the front?"))).to_contain_text("3 of 3 models")
    assert json.loads(user.query["ranges"][0])[0][0] == "acc a"
    user.kept().page.reload()
    expect(headline(user)).to_contain_text("3 of 3 models")
    user.page.get_by_role("button", name="Show all models").click()
    expect(headline(user)).to_contain_text("4 of 5 models")


def test_a_mixture_becomes_the_weights_of_the_list(visit):
    user = ask(visit("/explore?on=acc+b").upload(FIVE), "Who wins a mixture?").type("w", 0.9)
    expect(headline(user)).to_contain_text("C is the best model")
    user.page.get_by_role("button", name="Use as my weights").click()
    expect(user.page.get_by_text("now use these weights")).to_be_visible()
    user.settle().go_to("Choose a model")
    expect(user.panel("list").locator("tbody tr").first).to_contain_text("C")


def test_she_types_her_tasks_scores(visit):
    user = ask(visit("/explore").upload(FIVE + b"F,20,30\nG,30,20\nH,5,9\n"), "Where is my task?")
    user.page.get_by_role("button", name="Type my own scores").click()
    sheet = user.page.get_by_role("dialog").locator("textarea")
    sheet.fill("A 88\nB, 80\nnobody 3")
    user.page.get_by_role("button", name="Use these scores").click()
    expect(user.page.get_by_role("dialog")).to_contain_text("nobody")
    sheet.fill("A 88\nB, 80\nc\t52\nD: 76,5\nE 61\nF 20\nG 31\nH 4")
    user.page.get_by_role("button", name="Use these scores").click()
    expect(headline(user)).to_contain_text("matches My task weighs acc a")
    user.kept().page.reload()
    expect(headline(user)).to_contain_text("matches My task weighs acc a")


def test_a_lesson_leads_to_its_idea_on_her_table(visit):
    user = visit("/explore").upload(FIVE).go_to("Rates")
    user.page.get_by_role("button", name="Try this on your table").click()
    expect(headline(user)).to_contain_text("if you test all 5 models")


def test_a_slide_names_its_question_even_if_a_table_is_empty(visit):
    user = visit("/explore?view=model&model=Qwen2-72B")
    user.page.get_by_text("Share", exact=True).click()
    slide = user.download(user.page.get_by_role("button", name="Save as a slide (SVG)"))
    said = " ".join(" ".join(ElementTree.fromstring(slide).itertext()).split())
    assert "No model beats it all round" in said
    assert "Where does a model stand?" in said
