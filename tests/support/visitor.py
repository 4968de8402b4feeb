"""A person at a browser, for the browser tests."""

import copy
import os
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tools.browser import find_chromium, point_at, settle

expect.set_options(timeout=30_000)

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
_PIXEL = """(plot, [x, y]) => {
    const axes = Paretoscope.plotlyInternals.geometry(plot), box = plot.getBoundingClientRect();
    return [box.x + axes.x.toPixel(x), box.y + axes.y.toPixel(y)];
}"""


def require_chromium():
    """Skip the test if there is no browser, or fail it if the environment says that there must be."""
    if find_chromium() is None:
        reason = "Chromium is not on PATH, and PARETOSCOPE_CHROMIUM does not name it"
        if os.environ.get("PARETOSCOPE_REQUIRE_BROWSER"):
            pytest.fail(reason)
        pytest.skip(reason)


class Visitor:
    def __init__(self, browser, url, width=1366, height=768, **options):
        self.url, self.faults = url, []
        self.context = browser.new_context(viewport={"width": width, "height": height}, **options)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.context.route(lambda address: not address.startswith(url), self._refuse)

    def _refuse(self, route):
        self.faults.append(f"outside request: {route.request.url}")
        route.abort()

    def open(self, address):
        self.page.goto(self.url + address)
        return self.settle()

    def settle(self):
        settle(self.page)
        return self

    def new_tab(self):
        tab = copy.copy(self)
        tab.page = self.context.new_page()
        tab.page.on("pageerror", lambda error: self.faults.append(error.stack))
        return tab

    def reconnect(self):
        """Wait until a restarted server has drawn the page anew."""
        self.page.locator("[data-test-connection-state=CONNECTED]").wait_for(timeout=90_000)
        self.page.wait_for_timeout(500)
        return self.kept()

    def kept(self):
        """Wait until the browser has stored her work as it stands."""
        self.settle().page.wait_for_timeout(100)
        expect(self.page.locator(".ps-work")).to_have_attribute(
            "data-state", "kept", timeout=90_000
        )
        return self.settle()

    def leave(self):
        self.faults += self.page.get_by_test_id("stException").all_inner_texts()
        self.context.close()
        return self.faults

    def go_to(self, title):
        """Switch pages by the menu."""
        self.page.locator(".ps-live").evaluate_all("all => all.forEach(e => e.dataset.old = 1)")
        self.page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click()
        expect(self.page.locator(".ps-live[data-old]")).to_have_count(0)
        return self.settle()

    def upload(self, content, name="table.csv", zone=".st-key-upload"):
        """Drop a file, and wait until the page has taken it: the drop zone is then a new one."""
        shown = f"{zone} [data-testid=stFileUploader]:visible input"
        field = self.page.locator(shown)
        field.evaluate("e => e.dataset.old = 1")
        data = content.encode() if isinstance(content, str) else content
        field.set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
        expect(self.page.locator(f"{shown}:not([data-old])")).to_have_count(1)
        return self.settle()

    def commands(self):
        """The command lines at the foot of /benchmarks."""
        if not self.page.locator(".st-key-commands details[open]").count():
            self.page.locator(".st-key-commands summary").click()
        return self.page.locator(".st-key-commands pre code")

    def slider(self, key):
        return self.page.locator(f'[data-key="{key}"] input[type=range]')

    def value(self, key):
        return self.slider(key).get_attribute("aria-valuetext")

    def type(self, key, text):
        field = self.page.locator(f'[data-key="{key}"] .ps-value')
        field.fill(str(text))
        field.press("Enter")
        return self.settle()

    def point_at(self, key, share):
        point_at(self.page, key, share)

    @property
    def headline(self):
        return self.page.locator(".ps-headline").first

    @property
    def query(self):
        return parse_qs(urlsplit(self.page.evaluate("location.href")).query)

    def panel(self, name):
        return self.page.locator(f'[data-panel="{name}"]')

    def pixel(self, panel, x, y):
        """Where in the window a panel's figure has the point (x, y)."""
        return self.panel(panel).locator(".ps-plot").evaluate(_PIXEL, [x, y])

    def download(self, button):
        with self.page.expect_download() as started:
            button.click()
        return started.value.path().read_bytes()
