from playwright.sync_api import expect

from paretoscope.ui.tour import ROUTES


def point(user):
    return user.page.locator(".ps-tour-point")


def test_a_clicker_steps_through_the_short_tour_in_presenter_mode(visit):
    user = visit("/?tour=short&present=1", width=1280, height=720)
    for number, stop in enumerate(ROUTES["short"], 1):
        expect(point(user)).to_have_text(stop.point)
        user.settle()
        expect(user.page.get_by_test_id("stSidebar")).to_be_hidden()
        assert (user.query["stop"], user.query["present"]) == ([str(number)], ["1"])
        assert user.page.get_by_test_id("stMain").evaluate("e => e.scrollHeight") <= 725
        user.page.keyboard.press("PageDown" if number % 2 else "ArrowRight")
    user.page.keyboard.press("Escape")
    expect(user.page.get_by_test_id("stSidebar")).to_be_visible()
    user.page.get_by_role("button", name="Leave the tour").click()
    expect(point(user)).to_have_count(0)
    assert user.settle().query.keys().isdisjoint({"tour", "stop", "present"})


def test_a_stop_is_the_same_whatever_was_moved_before(visit):
    stops = ROUTES["full"]
    first = next(at for at in range(1, len(stops)) if stops[at].page == stops[at + 1].page)
    user = visit(f"/?tour=full&stop={first + 1}")
    expect(point(user)).to_have_text(stops[first].point)
    prepared = user.settle().query
    user.slider(stops[first].slider).press("End")
    user.settle()
    for key, stop in [("PageDown", stops[first + 1]), ("PageUp", stops[first])]:
        user.page.keyboard.press(key)
        expect(point(user)).to_have_text(stop.point)
        user.settle()
    assert user.query == prepared


def test_play_sweeps_to_the_end(visit):
    user = visit("/?t=16")
    user.page.get_by_role("button", name="Play t").click()
    expect(user.headline).to_contain_text("at most 20 points")
    expect(user.page.get_by_role("button", name="Play t")).to_be_visible()
    assert user.settle().query == {"t": ["20"]}


def test_a_scene_is_saved_as_one_file(visit):
    user = visit("/covers")
    saved = user.download(user.page.get_by_role("button", name="Save"))
    assert b"Covering the front" in saved
    assert b"plotly.js" in saved


def test_a_teaching_link_that_needs_an_upload_says_so(visit):
    user = visit("/tradeoffs?front=table&table=mine.csv")
    expect(user.page.get_by_text("This link was made with the uploaded file")).to_be_visible()
    user = visit("/tradeoffs?front=table&benchmarks=blur&benchmarks=noise")
    assert user.query["benchmarks"] == ["blur", "noise"]


def test_a_start_button_works_while_frames_are_being_sent_ahead(visit):
    user = visit("/")
    user.page.get_by_role("button", name="short tour").click()
    expect(point(user)).to_have_text(ROUTES["short"][0].point)
    assert user.settle().query["tour"] == ["short"]


def test_the_back_button_stays_on_the_tour(visit):
    first, second = ROUTES["short"][:2]
    user = visit("/?tour=short")
    user.page.keyboard.press("PageDown")
    expect(point(user)).to_have_text(second.point)
    user.settle().page.go_back()
    expect(point(user)).to_have_text(first.point)
