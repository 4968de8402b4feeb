"""A stop, a slide, a saved page and a site all show what was on the screen."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from paretoscope.ui.export import write_site
from paretoscope.ui.tour import Stop, Tour, read_tour_file, tour_text
from tests.support.environments import as_csv, sites
from tests.support.visitor import Visitor
from tools.browser import serve

TABLE = (
    "model\ta acc\tb acc\tc acc\nAnt\t90\t60\t70\nBee\t60\t90\t72\nCat\t80\t80\t60\nDog\t9\t9\t9"
)
# The words, every table's cells, every trace's points, and the part of each figure that is in view.
SHOWN = """(root) => {
  const round = (values) => values.map((one) => Number(one.toPrecision(3)));
  const figure = ({ data, layout: { scene, xaxis, yaxis } }) => ({
    points: JSON.stringify(data.filter(({ meta }) => !meta).map(({ x, y, z }) => [x, y, z])),
    view: round(scene ? Object.values(scene.camera.eye) : [...xaxis.range, ...yaxis.range]),
  });
  return {
    headline: root.querySelector(".ps-headline").innerText.replace(/\\s+/g, " "),
    cells: [...root.querySelectorAll("td")].map((cell) => cell.textContent),
    figures: Object.fromEntries([...root.querySelectorAll(".ps-plot")].map(
      (plot) => [plot.closest("[data-panel]").dataset.panel, figure(plot)])),
  };
}"""
NOTE_STILLS = """() => {
  const draw = Paretoscope.drawStill;
  window.stills = [];
  Paretoscope.drawStill = async (box, ...rest) => {
    await draw(box, ...rest);
    const { scene, xaxis, yaxis } = rest[0].layout;
    const view = scene ? Object.values(scene.camera.eye) : [...xaxis.range, ...yaxis.range];
    stills.push(view.map((one) => Number(one.toPrecision(3))));
  };
}"""


def shown(user):
    user.page.locator(".ps-live[data-frames] .ps-plot svg").first.wait_for()
    expect(user.page.locator(".ps-progress:visible")).to_have_count(0)
    user.page.wait_for_timeout(400)
    return user.page.locator(".ps-live").first.evaluate(SHOWN)


def button(user, name):
    return user.page.get_by_role("button", name=name, exact=True)


def share(user, entry):
    user.settle().page.get_by_text("Share", exact=True).click()
    return button(user, entry)


def drag_across(user, panel):
    box = user.panel(panel).locator(".ps-plot").bounding_box()
    x, y = box["x"] + box["width"] * 0.4, box["y"] + box["height"] * 0.3
    user.page.mouse.move(x, y)
    user.page.mouse.down()
    user.page.mouse.move(x + 90, y + 70, steps=4)
    user.page.mouse.up()
    expect(user.panel(panel).get_by_role("button", name="whole figure")).to_be_visible()
    return user.settle()


def paste(user, text):
    user.page.get_by_role("button", name="Paste").click()
    user.page.get_by_role("textbox", name="Cells from a spreadsheet").fill(text)
    button(user, "Read it").click()
    expect(user.page.locator(".st-key-reading summary")).to_contain_text("pasted.txt")
    return user.settle()


def turned_table(visit):
    user = paste(visit("/benchmarks?size=2"), TABLE)
    user.page.get_by_text("Check or change", exact=True).click()
    user.page.get_by_role("tab", name="Correct or add a model").click()
    user.page.get_by_role("textbox", name="Add a model").fill("Emu")
    user.page.get_by_role("textbox", name="Its scores").fill("95 70 80")
    button(user, "Where would it stand?").click()
    expect(user.panel("list")).to_contain_text("Emu")
    user.page.get_by_text("Check or change", exact=True).click()
    user.settle().page.locator("[data-key=view] select").select_option("3d")
    expect(user.panel("front").locator("canvas").first).to_be_visible()
    return drag_across(user.settle(), "front")


PICTURES = {
    "a pasted table with typed cells, turned": turned_table,
    "a zoomed step": lambda visit: drag_across(
        visit("/covers?lesson=three-covers&t=0.05"), "pareto"
    ),
    "rows of her own": lambda visit: visit("/environments").upload(as_csv(sites()), "sites.csv"),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_every_copy_of_a_picture_is_the_live_view(kind, visit, browser, tmp_path):
    user = PICTURES[kind](visit)
    while (choice := user.settle().page.locator(".st-key-question button").first).count():
        choice.click()
        user.page.wait_for_timeout(1500)
    live = shown(user)

    user.page.evaluate(NOTE_STILLS)
    slide = ElementTree.fromstring(user.download(share(user, "Save as a slide (SVG)")))
    text = re.sub(r"\s", "", "".join(slide.itertext()))
    assert all(re.sub(r"\s", "", one) in text for one in (live["headline"], *live["cells"]))
    assert sorted(user.page.evaluate("stills")) == sorted(
        f["view"] for f in live["figures"].values()
    )
    (tmp_path / "page.html").write_bytes(user.download(share(user, "Save as a web page")))
    share(user, "Add to my tour").click()
    expect(user.page.locator(".ps-message")).to_contain_text("stop 1")
    user.kept().page.reload()
    assert shown(user.settle()) == live

    tour = tmp_path / "tour.toml"
    tour.write_bytes(user.download(button(user.go_to("Lecture"), "Save as a file")))
    colleague = visit("/lecture").upload(tour.read_bytes(), "t.toml", ".st-key-tour-upload")
    button(colleague, "Start your tour").click()
    assert shown(colleague) == live
    button(colleague.settle(), "Leave the tour").click()
    expect(colleague.page.get_by_role("heading", level=1)).to_be_visible()
    assert shown(colleague.settle()) == live

    write_site(tmp_path / "site", read_tour_file(tour), with_lessons=False, max_frames=3)
    reader = Visitor(browser, tmp_path.as_uri())
    for name in ("page.html", "site/stop-01.html"):
        reader.page.goto((tmp_path / name).as_uri())
        assert shown(reader) == live, name
    assert not reader.leave()


def test_a_zoom_lasts_through_a_drag_and_ends_with_its_axes_or_a_reset(visit):
    user = visit("/benchmarks?view=scatter")
    whole = shown(user)["figures"]["front"]["view"]
    zoomed = shown(drag_across(user, "front"))["figures"]["front"]["view"]
    assert zoomed != whole
    assert shown(user.type("size", 4))["figures"]["front"]["view"] == zoomed
    user.panel("front").get_by_role("button", name="whole figure").click()
    assert shown(user.settle())["figures"]["front"]["view"] == whole
    drag_across(user, "front").page.locator("[data-key=x] select").select_option("GSM8K")
    user.page.wait_for_url(lambda url: "GSM8K" in url and "zoom" not in url)
    button(drag_across(user.settle(), "front"), "Reset").click()
    user.page.wait_for_url(lambda url: "zoom" not in url)


def test_every_turn_of_a_3d_figure_is_in_the_address(visit):
    user = visit("/benchmarks?view=3d").type("size", 4)
    mouse, plot = user.page.mouse, user.panel("front").locator(".ps-plot")
    seen = [None]
    for across in (40, -25, -450, 0):
        plot.hover()
        box = plot.bounding_box()
        if across:
            mouse.down()
            mouse.move(box["x"] + box["width"] / 2 + across, box["y"] + box["height"] / 2, steps=3)
            mouse.up()
        else:
            mouse.wheel(0, 120)
        user.page.wait_for_function(
            "old => new URLSearchParams(location.search).get('zoom') !== old", arg=seen[-1]
        )
        seen.append(user.settle().query["zoom"][0])
        eye = plot.evaluate("plot => Paretoscope.plotlyInternals.camera(plot).eye")
        in_address = [float(one) for one in seen[-1].removeprefix("front:").split(",")[:3]]
        assert in_address == pytest.approx(list(eye.values()), abs=0.002)


def test_a_3d_figure_follows_the_mouse_as_soon_as_it_is_drawn(visit):
    user = visit("/benchmarks?view=3d")
    eyes = user.panel("front").evaluate("""async (panel) => {
      const plot = panel.querySelector(".ps-plot");
      const eye = () => Paretoscope.plotlyInternals.camera(plot).eye.x;
      const drawn = new Promise((resolve) => plot.once("plotly_afterplot", resolve));
      panel.style.width = "400px";
      await drawn;
      await new Promise((resolve) => setTimeout(resolve, 20));
      const before = eye();
      const notch = new WheelEvent("wheel", { deltaY: 120, bubbles: true });
      plot.querySelector(".gl-container canvas").dispatchEvent(notch);
      return [before, eye()];
    }""")
    assert eyes[0] < eyes[1]


BULLETS = "\n".join(f"- The point number {at} of this stop, in a few words" for at in range(6))


def test_bullets_leave_figures_their_size_and_slides_have_every_row_and_their_own_names(
    visit, tmp_path, monkeypatch
):
    stops = (Stop("/covers?t=0.05&p=2", BULLETS), Stop("/benchmarks?example=llm&size=20", BULLETS))
    (tmp_path / "tour.toml").write_text(tour_text(Tour(stops=stops)))
    monkeypatch.setenv("PARETOSCOPE_TOUR", str(tmp_path / "tour.toml"))
    with serve() as own:
        user = visit("/tour?tour=file&present=1", at=own.url, width=1280, height=720)
        assert user.page.locator(".ps-plot").first.bounding_box()["height"] > 230
        assert user.page.locator(".ps-said").evaluate("e => e.scrollHeight <= e.clientHeight")
        user.page.keyboard.press("Escape")
        names = []
        for key in ("Shift", "PageDown", "Shift"):
            user.settle().page.keyboard.press(key)
            with user.page.expect_download() as started:
                share(user, "Save as a slide (SVG)").click()
            names.append(started.value.suggested_filename)
        assert names[0].startswith("1-covers-t-0.05")
        assert len(set(names)) == 3
        text = "".join(ElementTree.parse(started.value.path()).getroot().itertext())
        models = user.panel("list").locator("tbody td:first-child > div > b").all_inner_texts()
        assert (len(models), [name for name in models if name not in text]) == (20, [])
        user.page.goto("about:blank")


def test_a_double_click_removes_one_stop(visit):
    user = visit("/lecture")
    button(user, "Copy it to edit").last.click()
    stops = user.page.get_by_label("Title of stop")
    for left, pause in ((6, 0), (5, 1500)):
        expect(stops).to_have_count(left)
        button(user.settle(), "Remove").first.hover()
        for click_count in (1, 2):
            user.page.mouse.down(click_count=click_count)
            user.page.mouse.up(click_count=click_count)
            user.page.wait_for_timeout(pause)
    user.settle().page.wait_for_timeout(500)
    assert stops.count() == 4


@pytest.mark.parametrize("stop", [5, 9])
def test_leaving_a_stop_that_shows_her_table_stays_on_that_table(visit, stop):
    user = visit("/benchmarks").upload(TABLE, "ours.csv").kept().open(f"/?tour=full&stop={stop}")
    button(user, "Leave the tour").click()
    user.page.wait_for_url(re.compile(r"/explore\?.*table=ours\.csv"))
    expect(user.settle().page.locator(".st-key-reading summary")).to_contain_text("4 models")


def test_leaving_a_stop_on_another_table_costs_none_of_her_work(visit):
    user = visit("/benchmarks").upload(TABLE, "old.csv")
    share(user, "Add to my tour").click()
    expect(user.page.locator(".ps-message")).to_contain_text("stop 1")
    user.upload("model,x acc,y acc\nElk,90,80\nFox,50,40\n", "new.csv")
    user.upload("model,q1\nElk,1\n", "results.csv", ".st-key-results-upload")
    button(user.kept().open("/tour?tour=mine"), "Leave the tour").click()
    expect(user.page.locator(".st-key-ledger")).to_contain_text("results.csv")
    assert user.settle().query["table"] == ["new.csv"]


def test_a_zoomed_axis_has_ticks_of_its_own(visit):
    user = visit("/covers?lesson=three-covers&zoom=pareto:0.05,0.2,0.05,0.2")
    assert user.panel("pareto").locator(".xtick").count() >= 2
