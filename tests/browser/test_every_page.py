"""Every page, at three sizes and in both themes, with outside requests blocked."""

import pytest

from paretoscope.ui.registry import PAGES, PAGES_WITH_SCENES, TOUR_PAGE
from tests.support.visitor import FLAWS

FITS = """() => [...document.querySelectorAll('.ps-plot')].every(
    (e) => e.layout?.width === e.clientWidth && e.layout.height === e.clientHeight)"""


@pytest.mark.parametrize("path", [page.path for page in PAGES_WITH_SCENES])
def test_a_page_looks_finished(visit, path):
    page = visit(f"/{path}?lesson=all").page
    assert page.locator(".ps-warning").inner_text() == ""
    assert page.locator(".ps-headline").inner_text()
    for width, height, scheme in [(1366, 768, "light"), (1920, 1080, "dark"), (390, 844, "light")]:
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=scheme)
        page.wait_for_timeout(900)
        page.wait_for_function(FITS)
        assert page.evaluate(FLAWS) == [], width
        view = page.locator(".ps-live").bounding_box()
        assert width < 740 or view["y"] + view["height"] <= height


@pytest.mark.parametrize("path", [page.path for page in PAGES.values() if not page.scene])
def test_a_page_of_text_opens_and_fits_a_phone(visit, path):
    page = visit(f"/{path}", width=390, height=844).page
    assert page.get_by_role("heading", level=1).inner_text()
    assert page.evaluate(FLAWS) == []


def test_the_sidebar_lists_every_page_under_its_group(visit):
    sidebar = visit("/").page.get_by_test_id("stSidebarNav")
    groups = {}
    for page in (page for page in PAGES.values() if page.name != TOUR_PAGE):
        groups.setdefault(page.group, []).append(page.title)
    expected = [line for group, titles in groups.items() for line in (group, *titles) if line]
    assert [line for line in sidebar.inner_text().splitlines() if line in expected] == expected
