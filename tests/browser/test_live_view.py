import pytest
from playwright.sync_api import expect

from tools.browser import serve

RANGE = "e => e.layout.xaxis.range"


def test_the_last_value_wins_and_nothing_is_remounted(visit):
    user = visit("/")
    plot = user.page.locator(".ps-plot")
    plot.evaluate("e => e.querySelector('svg').dataset.first = 1")
    entries = user.page.evaluate("history.length")
    user.point_at("t", 0.1)
    user.page.mouse.down()
    for share in (0.9, 0.2, 0.8, 0.3, 0.7, 0.5):
        user.point_at("t", share)
    user.page.mouse.up()
    user.settle()
    assert user.value("t") == "3.3"
    expect(user.headline).to_contain_text("at most 3.3 points")
    assert user.query == {"t": ["3.3"]}
    assert user.page.evaluate("history.length") == entries
    expect(plot.locator("svg[data-first]")).to_have_count(1)


def test_zoom_outlasts_a_slider(visit):
    user = visit("/")
    plot, mouse = user.page.locator(".ps-plot"), user.page.mouse
    whole, box = plot.evaluate(RANGE), plot.bounding_box()
    mouse.move(box["x"] + 300, box["y"] + 60)
    mouse.down()
    mouse.move(box["x"] + 600, box["y"] + 260, steps=4)
    mouse.up()
    unzoom = user.page.get_by_role("button", name="Show the whole figure")
    expect(unzoom).to_be_visible()
    zoomed = plot.evaluate(RANGE)
    user.type("t", 9)
    assert plot.evaluate(RANGE) == zoomed != whole
    unzoom.click()
    expect(unzoom).to_be_hidden()
    assert plot.evaluate(RANGE) == whole


def test_keyboard_page_switch_and_reset(visit):
    user = visit("/?t=5")
    slider = user.page.get_by_role("slider", name="Tolerance t")
    for _ in range(3):
        slider.press("ArrowRight")
    user.settle()
    assert user.query == {"t": ["5.3"]}
    user.go_to("Choose a model")
    assert user.query == {"example": ["llm"], "missing": ["estimate"]}
    user.go_to("Start")
    assert (user.value("t"), user.query) == ("5.3", {"t": ["5.3"]})
    user.page.get_by_role("button", name="Reset").click()
    user.settle()
    assert (user.value("t"), user.query) == ("2", {})


def test_a_finger_drags_on_a_phone(visit):
    user = visit("/", width=390, height=844, has_touch=True)
    box = user.slider("t").bounding_box()
    touch = user.context.new_cdp_session(user.page)
    for kind, share in [("touchStart", 0.21), ("touchMove", 0.5), ("touchMove", 1.0)]:
        point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    expect(user.headline).to_contain_text("at most 20 points")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert user.settle().query == {"t": ["20"]}


def test_a_bad_link_says_so(visit):
    user = visit("/benchmarks?size=many&view=<b>x")
    expect(user.page.locator(".ps-warning")).to_contain_text("view=<b>x is not a possible value")
    expect(user.headline).to_contain_text("Try these 5 models.")


def test_the_dark_theme_swaps_the_colours(visit):
    user = visit("/", color_scheme="dark")
    assert user.page.locator(".ps-plot").evaluate("e => e.data.at(-1).marker.color") == "#ff8b45"


@pytest.mark.parametrize("base", ["", "/course"])
def test_a_link_opens_on_a_fresh_server(visit, base):
    with serve("app.py", base=base) as fresh:
        user = visit("/benchmarks?size=3", at=fresh.url)
        expect(user.headline).to_contain_text("Try these 3 models.")
        expect(user.page.get_by_role("link", name="Choose a model")).to_be_visible()
        assert user.type("size", 4).query["size"] == ["4"]


@pytest.mark.parametrize(
    ("path", "key"),
    [
        ("/?", "t"),
        ("/tradeoffs?", "p"),
        ("/density?", "p"),
        ("/invariance?", "s"),
        ("/covers?K=5&t=0.5&", "p"),
        ("/rates?K=3&", "p"),
        ("/benchmarks?", "size"),
    ],
)
def test_a_dragged_picture_equals_one_drawn_afresh(visit, path, key):
    shapes = """e => [...e.querySelectorAll('.scatterlayer :is(path, text), image, td')].map((shape) => [
        shape.getAttribute('d'), shape.getAttribute('transform'), shape.style.fill, shape.textContent,
        shape.getAttribute('xlink:href'),
        [...shape.closest('.scatterlayer')?.children ?? []].indexOf(shape.closest('.trace')),
    ].join()).sort()"""
    user = visit(f"{path}lesson=all")
    user.point_at(key, 0.9)
    user.page.mouse.down()
    for share in (0.6, 0.05, 0.7, 0.15):
        user.point_at(key, share)
        user.page.wait_for_timeout(200)
    user.page.mouse.up()
    dragged = user.settle().page.locator(".ps-grid").evaluate(shapes)
    assert dragged == visit(f"{path}{key}={user.value(key)}").page.locator(".ps-grid").evaluate(
        shapes
    )


def test_a_drag_over_frames_sent_ahead_needs_no_round_trip(visit):
    user = visit("/")
    user.point_at("t", 0.2)
    user.page.wait_for_selector(".ps-live[data-ahead=done]")
    sent = "e => e.parentElement.link.sent"
    before = user.page.locator(".ps-live").evaluate(sent)
    user.page.mouse.down()
    user.point_at("t", 1)
    expect(user.headline).to_contain_text("at most 20 points")
    assert user.page.locator(".ps-live").evaluate(sent) == before
    user.page.mouse.up()
    assert user.settle().query == {"t": ["20"]}


def test_a_drag_straight_away_brings_frames_along_and_a_second_slider_gets_them_too(visit):
    user = visit("/monotonicity?lesson=all")
    view = user.page.locator(".ps-live")
    stored = """(view, key) => {
      const { link } = view.parentElement, slider = link.view.sliders.find((one) => one.key === key);
      return link.strips.wanted(slider, link.view.values).strip.frames.size;
    }"""
    user.page.wait_for_selector(".ps-live[data-ahead=done]")
    assert view.evaluate(stored, "w") == 101
    user.point_at("t", 0.25)
    user.page.mouse.down()
    view.evaluate("e => e.parentElement.link.strips.strips.clear()")
    user.point_at("t", 1)
    expect(user.headline).to_contain_text("0.4")
    assert view.evaluate(stored, "t") >= 1
    user.page.mouse.up()
    assert user.settle().query["t"] == ["0.4"]


def test_a_view_that_missed_a_frame_asks_for_it(visit):
    user = visit("/benchmarks?size=1")
    link = "document.querySelector('.ps-live').parentElement.link"
    user.page.wait_for_selector(".ps-live[data-ahead=done]", timeout=90_000)
    user.page.evaluate(f"() => {{ {link}.receive = () => {{ window.missed = true; }}; }}")
    user.upload("model,accuracy\nAnt,90\nBee,80\n")
    user.page.wait_for_function("window.missed")
    expect(user.settle().headline).not_to_contain_text("Ant")
    user.page.evaluate(
        f"() => {{ const link = {link}; delete link.receive;"
        " link.strips.strips.clear(); link.sliderChanged(); }"
    )
    expect(user.headline).to_contain_text("Try Ant.")


def test_a_drag_shows_the_last_frame_that_it_passed_even_after_a_jump(visit):
    user = visit("/")
    user.page.wait_for_selector(".ps-live[data-ahead=done]")
    view = user.page.locator(".ps-live")
    # From here on no request reaches Python, and the browser has frames at whole numbers only.
    view.evaluate("""({ parentElement: { link } }) => {
      link.send = () => {};
      const { frames } = link.strips.wanted(link.view.slider, link.view.values).strip;
      for (const stop of frames.keys()) if (stop % 1) frames.delete(stop);
    }""")

    def drawn_at(stop):
        user.point_at("t", stop / 66)
        return float(user.value("t")), view.evaluate("e => e.parentElement.link.view.drawnFor.t")

    user.point_at("t", 1 / 66)
    user.page.mouse.down()
    assert [drawn_at(stop) for stop in (1, 4, 14, 33, 24)] == [
        (0.1, 1),
        (0.4, 0),
        (1.4, 1),
        (3.3, 3),
        (2.4, 3),
    ]


def test_a_thumb_that_rests_after_a_quick_move_gets_its_own_frame(visit):
    user = visit("/covers?lesson=all&K=3")
    user.point_at("p", 0.1)
    user.page.mouse.down()
    for share in (0.3, 0.9, 0.47):
        user.point_at("p", share)
    user.page.wait_for_function(
        "p => document.querySelector('.ps-live').parentElement.link.view.drawnFor.p === p",
        arg=float(user.value("p")),
    )
