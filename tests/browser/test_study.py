from playwright.sync_api import expect


def test_an_exercise_sets_the_sliders_and_answers(visit):
    user = visit("/monotonicity?p=2")
    exercise = user.page.locator(".st-key-exercise-monotonicity-2")
    expect(exercise).to_have_count(0)
    user.page.get_by_text("Predict, then try").click()
    exercise.get_by_text("yes, the two go together").click()
    exercise.get_by_role("button", name="Set the sliders and see").click()
    expect(exercise).to_contain_text("but the answer is “no, a violation can hide”")
    expect(user.headline).to_contain_text("the target is not monotone")
    expect(user.headline).to_be_in_viewport()
    expect(user.page.locator(".ps-live")).to_contain_text("The bad patch has")
    assert user.settle().query == {"target": ["patch"], "t": ["0"]}
