"""Exported pages, opened from disk with every other request refused."""

import re

import pytest
from playwright.sync_api import expect

from paretoscope.core.tables import File
from paretoscope.ui.export import write_site
from paretoscope.ui.export.still import still_frame
from paretoscope.ui.registry import PAGES
from paretoscope.ui.tour import Stop, Tour, stage
from paretoscope.ui.workspace import Workspace
from tests.support.exported import HOSTILE, saved_page
from tests.support.visitor import Visitor

TABLE = f"model,a,b,c\n{HOSTILE},90,60,95\nB,60,90,72\nC,80,80,60\nD,50,50,50\n"


@pytest.fixture
def open_file(browser, tmp_path):
    visitors = []

    def open_page(name, **options):
        visitors.append(user := Visitor(browser, tmp_path.as_uri(), **options))
        user.page.goto((tmp_path / name).as_uri())
        return user

    yield open_page
    assert not [fault for user in visitors for fault in user.leave()]


def test_a_saved_scene_drags_snaps_and_resets(open_file, tmp_path):
    scene = PAGES["benchmarks"].build_scene(Workspace.read(File("t.csv", TABLE.encode())))
    (tmp_path / "scene.html").write_bytes(saved_page(scene, {"size": 3}, "size", title=HOSTILE))
    user = open_file("scene.html", color_scheme="dark")
    rows = user.panel("list").locator("tbody tr")
    expect(rows).to_have_count(3)
    expect(user.page.locator(".ps-dark")).to_contain_text(HOSTILE)
    expect(user.page.locator("h1")).to_have_text(HOSTILE)
    user.point_at("size", 0.5)
    user.page.mouse.down()
    user.point_at("size", 0)
    expect(rows).to_have_count(1)
    user.page.mouse.up()
    user.page.locator(".ps-value").fill("2.2")
    user.page.keyboard.press("Enter")
    expect(rows).to_have_count(2)
    assert user.value("size") == "2"
    user.page.get_by_role("button", name="Reset").click()
    expect(rows).to_have_count(3)


def test_the_site_steps_and_keeps_presenting(open_file, tmp_path):
    stops = tuple(Stop(f"/tradeoffs?lesson=shape&p={p}", title=f"At {p}") for p in range(1, 8))
    write_site(tmp_path / "week 3", Tour("Week 3", stops), with_lessons=False, max_frames=4)
    user = open_file("week 3/index.html")
    page, title = user.page, user.page.locator(".ps-presenting .ps-step-title")
    page.get_by_role("link", name="Present it").click()
    expect(title).to_have_text("At 1")
    for _ in range(5):
        page.keyboard.press("PageDown")
    expect(title).to_have_text("At 6")
    expect(user.slider("p")).to_have_attribute("aria-valuetext", "6")
    page.go_back()
    expect(title).to_have_text("At 5")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Leave the tour").click()
    expect(page.get_by_role("link", name="Start the tour")).to_be_visible()


def test_a_sites_slider_is_fine_alone_and_goes_to_the_nearest_position_with_another(
    open_file, tmp_path
):
    tour = Tour(stops=(Stop("/monotonicity?t=0.1&c=2"),))
    write_site(tmp_path, tour, with_lessons=False, max_frames=400)
    user, scene = open_file("stop-01.html"), stage(tour, 0).scene
    for key, typed in (("t", "0.205"), ("c", "5.1")):
        user.page.locator(f'[data-key="{key}"] .ps-value').fill(typed)
        user.page.keyboard.press("Enter")
        values = {one: user.value(one) for one in "tc"}
        assert (values["t"] == "0.205") == (key == "t")
        headline = still_frame(scene.frame(values)).headline
        expect(user.headline).to_have_text(re.sub("<.*?>", "", headline))


def test_a_sites_lesson_has_working_controls_and_exercises(open_file, tmp_path):
    write_site(tmp_path, Tour("Week 3", (Stop("/"),)), max_frames=3)
    user = open_file("index.html")
    page = user.page
    page.get_by_role("link", name="Start the lessons").click()
    page.get_by_role("radio", name="dropout").check()
    expect(user.headline).to_contain_text("dropout")
    page.goto((tmp_path / "tradeoffs.html").as_uri() + "#how-many")
    page.get_by_role("button", name="It rises").click()
    scene = PAGES["tradeoffs"].lesson.scenes["how-many"]
    expect(user.headline).to_have_text(re.sub("<.*?>", "", scene.frame({"p": 10}).headline))
    page.get_by_role("button", name="Next: Monotonicity").click()
    page.get_by_role("link", name="Glossary").click()
    page.get_by_role("searchbox").fill("dominates front")
    expect(page.get_by_role("link", name="Benchmark", exact=True)).to_be_hidden()
    expect(page.get_by_role("row", name="front").first).to_be_visible()


def test_the_report_downloads_and_opens(visit, open_file, tmp_path):
    user = visit("/benchmarks").upload(TABLE).type("size", 2)
    expect(user.commands()).to_contain_text("--size 2")
    saved = user.download(user.page.get_by_role("button", name="Report (HTML)"))
    (tmp_path / "report.html").write_bytes(saved)
    page = open_file("report.html").page
    expect(page.locator("script")).to_have_count(0)
    expect(page.locator("pre")).to_contain_text("table.csv --size 2")
    expect(page.locator("main")).to_contain_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)
