"""Pictures a second while a slider is dragged at once on a cold server, beside a one-line scene's.

python -m tools.bench_drag [WORD ...] runs the cases whose address holds one of the words.
"""

import statistics
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from playwright.sync_api import Browser, Page, ViewportSize

from paretoscope.ui import registry
from paretoscope.ui.settings import Slider, resolve
from tools.bench_report import table, verdict
from tools.browser import Server, chromium, point_at, serve, settle

SCREEN = ViewportSize(width=1366, height=768)
_SECONDS = 2.0
_KS = (3, 5, 8)
_DELAY_MS = 300
# The targets, as multiples of the one-line scene's rate.
_EVERY_SLIDER, _MANY_BENCHMARKS = 2.0, 1.5
# A slider with few stops offers few pictures. Showing this share of them meets any target.
_NEARLY_ALL = 0.9

_LINK = "document.querySelector('.ps-live').parentElement.link"
# A picture counts if its headline or a panel differs from the one before.
_COUNTING = f"""
  const link = {_LINK}, input = document.querySelector(`[data-key="${{key}}"] input[type=range]`);
  const {{ view }} = link;
  const shown = () => [view.frame.headline, ...[...view.panels.values()].map((one) => one.content)];
  const over = new AbortController();
  let [last, pictures, repeats] = [shown(), 0, 0];
  document.addEventListener("paretoscope-frame", () => {{
    const now = shown();
    if (now.some((part, at) => part !== last[at])) pictures += 1;
    else repeats += 1;
    last = now;
  }}, {{ signal: over.signal }});
  const moveTo = (share) => {{
    const before = input.value;
    input.value = +input.min + (input.max - input.min) * share;
    if (input.value !== before) input.dispatchEvent(new Event("input", {{ bubbles: true }}));
    return new Promise(requestAnimationFrame);
  }};"""
# The slider moves once a screen refresh, as a mouse would move it; a driver outside the page would
# wait for each move.
_SWEEP = f"""async ([key, seconds, isFresh]) => {{ {_COUNTING}
  if (isFresh) link.strips.strips.clear();
  const start = performance.now();
  let elapsed = 0;
  for (; elapsed <= seconds; elapsed = (performance.now() - start) / 1000) {{
    await moveTo(Math.abs((elapsed + 1) % 2 - 1));
  }}
  over.abort();
  return {{ pictures, repeats, elapsed, stops: view.slider.stops.length }};
}}"""
# The pictures of one sweep on a 60 Hz screen, if each move waits for its own.
_PATIENT_SWEEP = f"""async (key) => {{ {_COUNTING}
  for (let refresh = 0; refresh <= 60; refresh += 1) {{
    await moveTo(refresh / 60);
    while (view.scheduled || view.drawnFor[key] !== view.values[key]) await moveTo(refresh / 60);
    if (!refresh) pictures = 0;
  }}
  over.abort();
  return pictures;
}}"""


@dataclass(frozen=True)
class Drag:
    """`offered` is the rate at which the sweep passes stops that show something new."""

    name: str
    rate: float
    offered: float

    def is_limited_by_stops(self, target: float) -> bool:
        return _NEARLY_ALL * self.offered <= self.rate < target

    def cell(self, base: float, target: float) -> str:
        if self.is_limited_by_stops(target * base):
            return f"{self.rate / base:.1f}, every stop"
        return verdict(f"{self.rate / base:.1f}", self.rate >= target * base)


def drag(page: Page, key: str, name: str, *, is_fresh: bool = False) -> Drag:
    """Sweep a slider. With `is_fresh`, the browser first forgets the frames that it has."""
    before = page.evaluate(f"{_LINK}.view.values")
    point_at(page, key, 0)
    page.mouse.down()
    swept = page.evaluate(_SWEEP, [key, _SECONDS, is_fresh])
    # Where some stops show the same picture, the number on offer has to be counted.
    has_repeats = swept["repeats"] > 1
    offered = page.evaluate(_PATIENT_SWEEP, key) if has_repeats else swept["stops"] - 1
    page.mouse.up()
    # The sweep may end where other sliders have little to show.
    page.evaluate(f"(values) => {_LINK}.change(values, false)", before)
    settle(page)
    return Drag(name, swept["pictures"] / swept["elapsed"], offered)


def open_page(browser: Browser, server: Server, address: str) -> Page:
    page = browser.new_page(viewport=SCREEN)
    page.goto(server.url + address)
    settle(page)
    return page


def base_rate(browser: Browser, server: Server) -> float:
    with closing(open_page(browser, server, "/")) as page:
        return drag(page, "t", "base").rate


def _at_once(browser: Browser, server: Server, address: str, key: str, name: str) -> Drag:
    """A new visitor's drag, begun just after her first picture."""
    with closing(browser.new_page(viewport=SCREEN)) as page:
        page.goto(server.url + address)
        page.wait_for_function("document.querySelector('.ps-live[data-frames]')", timeout=90_000)
        page.wait_for_timeout(_DELAY_MS)
        found = drag(page, key, name)
    print(address, found, file=sys.stderr)
    return found


def _lesson(browser: Browser, entry: registry.Page) -> list[Drag]:
    """The steps share a server, which has drawn none of a step's frames when that step opens."""
    assert entry.lesson is not None
    with serve() as server:
        return [
            _at_once(browser, server, f"/{entry.path}?lesson={step.key}", one.key, step.key)
            for step in entry.lesson.steps
            for one in step.settings
            if isinstance(one, Slider)
        ]


def _full_view(browser: Browser, address: str, keys: Sequence[str]) -> Iterator[Drag]:
    """Each slider gets a server of its own, since a visit fetches frames for several."""
    for key in keys:
        with serve() as server:
            yield _at_once(browser, server, address, key, key)


def _sliders(entry: registry.Page) -> list[str]:
    settings = entry.build_scene().settings
    values = resolve(settings, {})
    return [one.key for one in settings if isinstance(one, Slider) and one.is_shown(values)]


def _slowest(drags: list[Drag], base: float, target: float) -> str:
    """Those that showed all their stops count as the slowest only if there are no others."""
    if not drags:
        return ""
    worst = min(drags, key=lambda one: (one.is_limited_by_stops(target * base), one.rate))
    return f"{worst.cell(base, target)} (`{worst.name}`)"


def report(words: Sequence[str] = ("",)) -> Iterator[str]:
    def is_wanted(address: str) -> bool:
        return any(word in address for word in words)

    pages = {f"/{one.path}": one for one in registry.PAGES_WITH_SCENES}
    views = {path + "?lesson=all" * bool(one.lesson): _sliders(one) for path, one in pages.items()}
    with_k = [
        address.partition("?")[0] for address, keys in views.items() if {"p", "K"} <= set(keys)
    ]
    with serve("tools/baseline_app.py") as trivial, chromium() as browser:
        base_rate(browser, trivial)  # A browser's first chart is slow, whatever the page.
        rates = [base_rate(browser, trivial)]
        lessons = {
            path: _lesson(browser, one)
            for path, one in pages.items()
            if one.lesson and is_wanted(path)
        }
        rates.append(base_rate(browser, trivial))
        full_views = {
            address: list(_full_view(browser, address, keys))
            for address, keys in views.items()
            if is_wanted(address)
        }
        many = {
            address: list(_full_view(browser, address, ["p"]))
            for address in (f"{path}?K={k}" for path in with_k for k in _KS)
            if is_wanted(address)
        }
        rates.append(base_rate(browser, trivial))
    base = statistics.mean(rates)
    yield f"The base rate is {base:.1f} pictures a second ({min(rates):.1f} to {max(rates):.1f}).\n"
    rows = [
        [
            f"`{path}`",
            _slowest(lessons.get(path, []), base, _EVERY_SLIDER),
            _slowest(full_views.get(address, []), base, _EVERY_SLIDER),
            "; ".join(
                one.cell(base, _MANY_BENCHMARKS)
                for k in _KS
                for one in many.get(f"{path}?K={k}", [])
            ),
        ]
        for path, address in zip(pages, views, strict=True)
    ]
    sliders = [f"{what}, × base (target {_EVERY_SLIDER:g})" for what in ("lesson", "all controls")]
    shapes = f"p at K = {'; '.join(map(str, _KS))}, × base (target {_MANY_BENCHMARKS:g})"
    yield from table(["page", *sliders, shapes], (row for row in rows if any(row[1:])))


if __name__ == "__main__":
    print(*report(sys.argv[1:] or [""]), sep="\n")
