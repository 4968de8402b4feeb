"""Several files as one table, and the guesses that become questions."""

import json

from playwright.sync_api import expect

NO_HINT = "model,p,q,r\nAnt,0.1,0.2,0.15\nBee,0.4,0.5,0.45\nCat,0.7,0.6,0.8\nDog,0.3,0.35,0.2\n"


def harness(model, **scores):
    results = {task: {"acc,none": score} for task, score in scores.items()}
    return json.dumps({"results": results, "model_name": model}).encode()


def question(user):
    return user.page.locator(".st-key-question")


def test_a_question_shows_both_winners_and_one_click_settles_it_for_the_link_too(visit):
    user = visit("/benchmarks?size=1").upload(NO_HINT)
    expect(user.headline).to_contain_text("Try Cat.")
    expect(question(user).get_by_role("button", name="try “Cat” first")).to_be_in_viewport()
    question(user).get_by_role("button", name="try “Ant” first").click()
    expect(user.headline).to_contain_text("Try Ant.")
    expect(question(user)).to_be_hidden()
    again = visit("/benchmarks?" + user.settle().page.url.partition("?")[2]).upload(NO_HINT)
    expect(again.headline).to_contain_text("Try Ant.")
    expect(question(again)).to_be_hidden()


def test_files_dropped_together_are_joined(visit):
    user = visit("/benchmarks?size=1")
    files = [
        {"name": f"{name}.json", "mimeType": "text/plain", "buffer": harness(name, piqa=score)}
        for name, score in (("a", 0.5), ("b", 0.7), ("c", 0.6))
    ]
    user.page.locator(".st-key-upload input").first.set_input_files(files)
    expect(user.headline).to_contain_text("Try b.")
    expect(user.commands()).to_contain_text("a.json b.json c.json")


def test_own_runs_join_the_example_and_a_near_match_is_offered(visit):
    user = visit("/benchmarks?size=1")
    user.page.get_by_text("Check or change", exact=True).click()
    user.page.get_by_role("tab", name="Add your own runs").click()
    scores = dict.fromkeys(
        ["mmlu", "gsm8k", "hellaswag", "humaneval", "truthfulqa", "arc_challenge"], 0.95
    )
    user.upload(harness("mine", **scores), "results.json", ".st-key-add-upload")
    expect(user.headline).to_contain_text("Try mine.")
    question(user).get_by_role("button", name="Keep them apart").click()
    user.page.get_by_role("tab", name="Your answers").click()
    change = user.page.get_by_role("button", name="Change", exact=True)
    expect(change).to_have_count(1)
    change.last.click()
    question(user).get_by_role("button", name="They are the same").click()
    expect(user.commands()).to_contain_text("--match arc_challenge=ARC-C")
    expect(question(user)).to_be_hidden()
    user.page.get_by_role("tab", name="Add your own runs").click()
    user.page.get_by_role("button", name="Remove results.json").click()
    expect(user.headline).to_contain_text("Try Llama")


def test_a_question_on_the_reading_is_answered_by_a_click(visit):
    text = "model,task,AUC,Brier\nA,x,0.8,0.3\nA,y,0.7,0.4\nB,x,0.6,0.1\nB,y,0.5,0.2\n"
    user = visit("/benchmarks").upload(text)
    question = user.page.locator(".st-key-question")
    question.get_by_role("button", name="Brier → try “B” first").click()
    expect(question).to_be_hidden()
    summary = user.page.locator(".st-key-reading summary")
    expect(summary).to_contain_text("scores from Brier")
    expect(summary).to_contain_text("lower is better")


def test_each_column_shows_how_it_counts_and_a_click_changes_that(visit):
    text = "model,accuracy,leak AUC,*year* <b>\nAnt,0.80,0.9,5\nBee,0.78,0.5,9\n"
    user = visit("/benchmarks?size=1").upload(text)
    marks = user.page.locator(".st-key-column-marks").get_by_role("button")
    expect(marks).to_have_text(["↑ accuracy", "↑ leak AUC", "✕ *year* <b>"])
    for mark, best in (("↓", "Bee"), ("✕", "Ant"), ("↑", "Ant"), ("↓", "Bee")):
        marks.nth(1).click()
        expect(marks.nth(1)).to_have_text(f"{mark} leak AUC")
        expect(user.settle().headline).to_contain_text(f"Try {best}.")
        expect(marks.nth(1)).to_be_focused()
    user.kept().page.reload()
    expect(marks).to_have_text(["↑ accuracy", "↓ leak AUC", "✕ *year* <b>"])


def test_the_columns_in_doubt_are_marked_until_each_is_set_or_confirmed(visit):
    text = "model,accuracy,heft,grip\nAnt,0.80,0.9,5.5\nBee,0.78,0.5,9.5\n"
    user = visit("/benchmarks?size=1").upload(text)
    marks = user.page.locator(".st-key-column-marks").get_by_role("button")
    expect(marks).to_have_text(["↑ accuracy", "↑ ? heft", "↑ ? grip"])
    marks.nth(1).click()
    expect(question(user)).to_contain_text("How should “grip” count?")
    question(user).get_by_role("button", name="Higher is better").click()
    expect(marks).to_have_text(["↑ accuracy", "↓ heft", "↑ grip"])
    expect(question(user)).to_be_hidden()


def test_an_oracle_stays_out_of_a_new_version_and_a_diverged_run_is_named(visit):
    text = "model,a loss,b loss\nAnt,2.1,2.2\nBee,2.5,2.6\nOracle,1.1,1.2\nCat,1.9,1e30\n"
    user = visit("/benchmarks?size=1").upload(text)
    expect(user.page.locator(".st-key-reading summary")).to_contain_text("as diverged: “Cat”")
    question(user).get_by_role("button", name="No: rule out").click()
    expect(user.headline).to_contain_text("Try Ant.")
    user.settle().upload(text.replace("1.1", "1.0") + "Dog,2.0,2.0\n")
    expect(user.headline).to_contain_text("Try Dog.")
    expect(question(user)).to_be_hidden()
