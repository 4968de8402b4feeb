"""Every page, at three sizes and in both themes, with outside requests blocked."""

import pytest

from paretoscope.ui.registry import PAGES, PAGES_WITH_SCENES

# What sticks out of the window or its panel, and which labels lie on one another.
FLAWS = """() => {
  const flaws = [], main = document.querySelector('[data-testid=stMain]');
  const box = (element) => element.getBoundingClientRect();
  if (main.scrollWidth > main.clientWidth + 1) flaws.push('the page scrolls sideways');
  for (const control of document.querySelectorAll('.ps-control:not([hidden]), .ps-action')) {
    if (box(control).right > innerWidth + 1) flaws.push(`cut off: ${control.innerText}`);
  }
  for (const plot of document.querySelectorAll('.ps-plot')) {
    if (box(plot).height < 120 || !plot.querySelector('svg')) flaws.push('a figure is missing or tiny');
    const labels = [...plot.querySelectorAll('.ps-labels text')];
    labels.forEach((one, at) => labels.slice(0, at).forEach((other) => {
      const [a, b] = [box(one), box(other)];
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 2 && down > 6) flaws.push(`${one.textContent} on ${other.textContent}`);
    }));
  }
  return flaws;
}"""
FITS = """() => [...document.querySelectorAll('.ps-plot')].every(
    (e) => e.layout?.width === e.clientWidth && e.layout.height === e.clientHeight)"""


@pytest.mark.parametrize("path", [page.path for page in PAGES_WITH_SCENES])
def test_a_page_looks_finished(visit, path):
    page = visit(f"/{path}").page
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
    for page in PAGES.values():
        groups.setdefault(page.group, []).append(page.title)
    expected = [line for group, titles in groups.items() for line in (group, *titles) if line]
    assert [line for line in sidebar.inner_text().splitlines() if line in expected] == expected
