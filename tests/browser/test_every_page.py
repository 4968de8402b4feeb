import pytest

from tools.browser import ROOT

PAGES = sorted("/" + path.stem.removeprefix("home") for path in (ROOT / "pages").glob("*.py"))


@pytest.mark.parametrize("address", PAGES)
def test_the_point_is_above_the_fold(visit, address):
    page = visit(address).page
    assert page.locator(".ps-warning").first.inner_text() == ""
    assert page.locator(".ps-headline").first.inner_text()
    view = page.locator(".ps-live").first.bounding_box()
    assert view["y"] + view["height"] <= 768
    heights = [plot.bounding_box()["height"] for plot in page.locator(".ps-plot").all()]
    assert min(heights) > 150
    assert max(heights) > 280
