from playwright.sync_api import expect

from paretoscope.ui.scenes.invariance.graph import GALLERY, PLACES


def click(user, node, hover):
    graph = user.panel("graph")
    place = user.pixel("graph", *PLACES[node])
    user.page.mouse.move(*place, steps=3)
    expect(graph.locator(".hovertext")).to_contain_text(hover)
    user.page.mouse.click(*place)


def test_clicks_pick_a_subset_and_a_cycle_gets_a_sentence(visit):
    user = visit("/invariance?lesson=all")
    click(user, "X4", "Drop X4")
    expect(user.panel("graph")).to_contain_text("{1,2} is invariant")
    assert user.settle().query == {"lesson": ["all"], "subset": ["1-2"]}

    user.page.get_by_label("Click in the graph to").select_option("edges")
    click(user.settle(), "X3", "Start an edge")
    expect(user.panel("graph")).to_contain_text("an effect of X3")
    click(user.settle(), "X1", "Add X3 → X1")
    expect(user.page.locator(".ps-warning")).to_contain_text("make a cycle")
    expect(user.panel("ladder")).to_be_visible()

    user.page.locator('[data-key="model"] select').select_option("hidden")
    expect(user.panel("graph")).to_contain_text("X4 ← H → Y")
    assert user.settle().query == {"lesson": ["all"], "model": ["hidden"], "click": ["edges"]}


def test_edges_can_be_edited_by_keyboard(visit):
    user = visit("/invariance?view=table&click=edges")
    edge = user.page.get_by_label("Y→X4")
    expect(edge).to_be_checked()
    edge.press("Space")
    expect(user.panel("graph")).to_contain_text("{1,2,4} is invariant")
    assert user.settle().query["edges"] == ["X1_Y-X2_Y-Y_X3"]


def test_a_click_in_the_gallery_opens_that_model_without_earlier_edits(visit):
    user = visit("/invariance?view=gallery&shifted=Y")
    centre = GALLERY["hidden"]
    place = user.pixel("gallery", centre.real + 0.3, centre.imag + 0.3)
    user.page.mouse.move(*place, steps=3)
    expect(user.panel("gallery").locator(".hovertext")).to_contain_text("hidden confounder")
    user.page.mouse.click(*place)
    expect(user.page.locator('[data-key="model"] select')).to_have_value("hidden")
    assert "shifted" not in user.settle().query
