from playwright.sync_api import expect


def test_a_click_chooses_a_model(visit):
    user = visit("/tradeoffs?lesson=all")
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
    drawn = {"lesson": ["all"], "front": ["drawn"], "points": ["0.08_0.58-0.2_0.2-0.56_0.1"]}
    assert user.settle().query == drawn
    for title in ("Covers", "Density", "Rates"):
        user.go_to(title)
        if user.query.get("lesson") != ["all"]:
            user.page.get_by_role("button", name="All controls").click()
        assert user.settle().query == drawn


def test_the_keyboard_chooses_a_model(visit):
    user = visit("/tradeoffs?lesson=all")
    user.slider("model").press("Home")
    expect(user.headline).to_contain_text("an improper trade-off")
    user.slider("model").press("ArrowRight")
    assert user.settle().query["model"] == ["1"]


def test_turning_the_three_dimensional_picture_is_no_click(visit):
    user = visit("/tradeoffs?K=3&view=3d")
    mouse, plot = user.page.mouse, user.panel("risks").locator(".ps-plot")
    box = plot.bounding_box()

    def find_a_model():
        for step in range(60):
            place = box["x"] + box["width"] * (0.3 + step / 150), box["y"] + box["height"] * 0.4
            mouse.move(*place)
            user.page.wait_for_timeout(100)
            if plot.locator(".hovertext").count():
                return place
        raise AssertionError("no model lies under the pointer")

    x, y = find_a_model()
    mouse.down()
    user.page.wait_for_timeout(200)
    mouse.move(x + 30, y, steps=5)
    mouse.up()
    assert "model" not in user.settle().query
    find_a_model()
    mouse.down()
    mouse.up()
    assert "model" in user.settle().query
