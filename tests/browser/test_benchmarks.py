import io
import itertools
from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import expect

from paretoscope import core

FIVE = "model,a,b\nA,100,0\nB,96,50\nC,92,54\nD,50,96\nE,0,100\n"
MARKUP = "<b>x</b> *y* $z$ :red[r] %{x}"


def listed(user):
    return user.panel("list").locator("tbody td:first-child > div > b")


def test_upload_drag_and_download_a_real_leaderboard(visit, real_data):
    path = real_data / "leaderboards" / "obsscaling_base_llm.csv"
    user = visit("/benchmarks").upload(path.read_bytes(), path.name)
    expect(listed(user)).to_have_text(core.recommend(path).models)
    user.point_at("size", 0.15)
    user.page.mouse.down()
    user.point_at("size", 0)
    expect(listed(user)).to_have_text(core.recommend(path, 1).models)
    user.page.mouse.up()
    user.settle()
    expect(user.commands()).to_contain_text(f"{path.name} --size 1")
    saved = user.download(user.page.get_by_role("button", name="The list (CSV)"))
    assert pd.read_csv(io.BytesIO(saved))["model"].tolist() == core.recommend(path, 1).models


def test_the_list_follows_while_the_mouse_is_down(visit):
    user = visit("/benchmarks").upload(FIVE)
    user.page.get_by_role("radio", name="cover").click()
    user.settle()
    end = float(user.slider("t").get_attribute("max"))
    user.point_at("t", 0.5)
    user.page.mouse.down()
    for t, names in [(0, list("BCDAE")), (4.4, ["B", "D"])]:
        user.point_at("t", t / end)
        expect(listed(user)).to_have_count(len(names))
        assert sorted(listed(user).all_inner_texts()) == sorted(names)
    user.point_at("t", 50 / end)
    expect(listed(user)).to_have_count(1)
    user.page.mouse.up()


def test_the_upload_and_its_settings_outlast_a_page_switch_and_bad_files(visit):
    user = visit("/benchmarks?method=cover").upload(FIVE, "mine.csv")
    user.page.get_by_text("Check or change", exact=True).click()
    user.page.get_by_role("button", name="All lower").click()
    expect(user.page.locator(".st-key-reading summary").first).to_contain_text("lower is better")
    user.settle().type("t", 9).type("t", 4)
    before = listed(user).all_inner_texts()
    user.go_to("Start").go_to("Choose a model")
    for bad in [b"", b"\x89PNG\r\n\x1a\n\x00\x00\x01", b"just,words\nno,numbers\n"]:
        user.upload(bad, "bad.csv")
        expect(user.page.get_by_test_id("stAlertContentError")).to_contain_text("bad.csv: ")
    expect(listed(user)).to_have_text(before)
    assert user.query == {
        "table": ["mine.csv"],
        "lower": ["a", "b"],
        "t": ["4"],
        "method": ["cover"],
    }


def test_a_link_waits_for_its_file(visit):
    user = visit("/benchmarks?table=mine.csv&benchmarks=b&t=0")
    expect(user.page.get_by_text("This link was made with mine.csv")).to_be_visible()
    expect(user.headline).to_contain_text("Try these 5 models.")
    user.upload(FIVE, "mine.csv")
    expect(listed(user)).to_have_text(["E"])


def test_another_visitor_does_not_see_the_upload(visit):
    visit("/benchmarks").upload(FIVE)
    expect(visit("/benchmarks").headline).to_contain_text("all 8 benchmarks")


def test_labels_do_not_overlap(visit):
    middle = [f"a rather long model name number {i},{50 + i / 9},{50 - i / 9}" for i in range(4)]
    user = visit("/benchmarks?method=cover").upload(
        "\n".join(["model,a,b", "up,0,100", "far,100,0", *middle])
    )
    user.type("t", 0)
    boxes = (
        user.panel("front")
        .locator(".ps-labels text")
        .evaluate_all("all => all.map(e => e.getBoundingClientRect().toJSON())")
    )
    assert len(boxes) >= 5
    for a, b in itertools.combinations(boxes, 2):
        assert any(
            a[at] + a[size] <= b[at] or b[at] + b[size] <= a[at]
            for at, size in [("x", "width"), ("y", "height")]
        )


def test_names_are_shown_as_typed(visit):
    table = f"model,a,{MARKUP}\n{MARKUP},9,1\n=1+1,1,9\n![i](http://a.example/i.png),,3\n"
    user = visit("/benchmarks").upload(table, "*a* [b](c).csv")
    user.page.get_by_text("Estimate missing scores").click()
    expect(listed(user)).to_have_count(2)
    assert sorted(listed(user).all_inner_texts()) == [MARKUP, "=1+1"]
    expect(user.page.locator(".st-key-reading summary").first).to_contain_text("*a* [b](c).csv")
    expect(user.page.locator(".st-key-comparison-notes")).to_contain_text(
        "![i](http://a.example/i.png)"
    )
    expect(user.panel("front").locator(".ytitle")).to_contain_text(MARKUP)
    user.panel("front").locator(".ps-plot").evaluate(
        "e => Plotly.Fx.hover(e, [0, 1].map(pointNumber => ({curveNumber: 2, pointNumber})))"
    )
    expect(user.panel("front").locator(".hoverlayer")).to_contain_text(MARKUP)
    saved = user.download(user.page.get_by_role("button", name="Every model, marked (CSV)"))
    assert "'=1+1" in pd.read_csv(io.BytesIO(saved))["model"].tolist()


@pytest.mark.parametrize("view", ["parallel", "3d"])
def test_a_figure_downloads(visit, view):
    user = visit(f"/benchmarks?view={view}")
    svg = user.download(user.panel("front").get_by_role("button", name="as SVG"))
    words = "".join(ElementTree.fromstring(svg).itertext()).replace("\xa0", " ")
    assert "Drag" not in words
    assert "your list" in words
    assert view == "3d" or listed(user).first.inner_text() in words
    assert user.download(user.panel("front").get_by_role("button", name="as PNG"))[1:4] == b"PNG"


def test_a_limit_is_added_and_a_bad_one_changes_nothing(visit):
    user = visit("/benchmarks").upload(FIVE)
    user.page.get_by_text("Check or change", exact=True).click()
    user.page.get_by_role("tab", name="Limits and models").click()
    for value, shown in [("60", ".ps-headline"), ("13B", "[data-testid=stAlertContentError]")]:
        user.page.get_by_label("this value").fill(value)
        user.page.get_by_role("button", name="Add limit").click()
        expect(user.page.locator(shown)).to_contain_text(
            "the others are ruled out" if value == "60" else "plain number"
        )
    expect(listed(user)).to_have_text(["D", "E"])
    assert user.settle().query["limit"] == ["a<=60"]
