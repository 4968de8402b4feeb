from playwright.sync_api import expect


def test_a_click_chooses_a_model(visit):
    user = visit("/tradeoffs")
    place = user.pixel("models", 0.5, 0)
    user.page.mouse.move(*place)
    expect(user.panel("models").locator(".hovertext")).to_be_visible()
    user.page.mouse.click(*place)
    expect(user.headline).to_contain_text("a proper trade-off")
    assert "model" in user.settle().query


def test_a_drawn_front_follows_the_hand_and_carries_over(visit):
    user = visit("/tradeoffs?front=drawn")
    before = user.page.locator(".ps-readouts").inner_text()
    user.page.locator(".ps-handle").nth(1).hover()
    user.page.mouse.down()
    user.page.mouse.move(*user.pixel("risks", 0.2, 0.2))
    expect(user.page.locator(".ps-readouts")).not_to_have_text(before, use_inner_text=True)
    user.page.mouse.up()
    drawn = {"front": ["drawn"], "points": ["0.08_0.58-0.2_0.2-0.56_0.1"]}
    assert user.settle().query == drawn
    for title in ("Covers", "Density", "Rates"):
        assert user.go_to(title).query == drawn
