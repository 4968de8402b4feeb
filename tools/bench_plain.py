"""Drag the slider of tools/plain_app.py, which reports only on release."""

import statistics
from dataclasses import dataclass

from playwright.sync_api import Page

_SHARES = (0.3, 0.6, 0.9)
_SHOWS = """() => {
  const metas = new Set([...document.querySelectorAll("[data-testid=stPlotlyChart]")].map(
    (chart) => chart.querySelector(".js-plotly-plot")?.layout?.meta));
  return metas.size === 1 ? [...metas][0] : undefined;
}"""
_RECORDER = f"""() => {{
  let last, releasedAt = 0, isHeld = false;
  window.shows = {_SHOWS};
  addEventListener("pointerdown", () => {{ isHeld = true; }}, true);
  addEventListener("pointerup", (event) => {{ isHeld = false; releasedAt = event.timeStamp; }}, true);
  setInterval(() => {{
    const shown = shows();
    if (!shown || shown === last) return;
    last = shown;
    window.pictures?.push(isHeld ? null : performance.now() - releasedAt);
  }}, 10);
}}"""
_IS_READY = """(name) => shows()?.startsWith(`${name} `)
  && document.querySelector("[data-test-script-state=notRunning]")"""


@dataclass(frozen=True)
class PlainDrag:
    pictures_while_held: int
    release_ms: float


def open_plain(page: Page, url: str) -> None:
    page.goto(url)
    page.evaluate(_RECORDER)


def plain_drag(page: Page, address: str, key: str) -> PlainDrag:
    """Show a scene on the open page, and make three short drags."""
    name = f"{address}#{key}"
    page.locator("[data-testid=stTextInput] input").fill(name)
    page.keyboard.press("Enter")
    page.wait_for_function(_IS_READY, arg=name)
    box = page.locator("[data-testid=stSlider]").bounding_box()
    thumb = page.locator("[data-testid=stSliderThumbValue]").locator("..").bounding_box()
    assert box is not None
    assert thumb is not None
    left, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2
    page.evaluate("window.pictures = []")
    page.mouse.move(left, y)
    for done, share in enumerate(_SHARES):
        page.mouse.down()
        page.mouse.move(left + share * box["width"], y, steps=15)
        page.mouse.up()
        page.wait_for_function("(done) => pictures.filter(Boolean).length > done", arg=done)
    pictures = page.evaluate("window.pictures")
    return PlainDrag(pictures.count(None), statistics.median(filter(None, pictures)))
