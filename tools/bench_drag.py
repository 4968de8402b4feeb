"""Pictures a second while a slider is dragged in Chromium, beside a one-line scene's.

python -m tools.bench_drag [WORD ...] runs the cases whose address holds one of the words.
"""

import statistics
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from playwright.sync_api import Browser, Page, ViewportSize

from paretoscope.ui.registry import PAGES, PAGES_WITH_SCENES
from paretoscope.ui.settings import Slider
from tools.bench_report import table, verdict
from tools.browser import Server, chromium, point_at, serve, settle

SCREEN = ViewportSize(width=1366, height=768)
_SECONDS = 2.0
# The targets, as multiples of the one-line scene's rate.
_AT_ONCE, _IDLE_STEP, _IDLE_FULL_VIEW, _MANY_BENCHMARKS = 1.3, 2.0, 1.5, 1.0
# A slider with few stops offers few pictures. Showing this share of them meets any target.
_NEARLY_ALL = 0.9

_LINK = "document.querySelector('.ps-live').parentElement.link"
# The slider moves once a screen refresh, as a mouse would move it; a driver outside the page would
# wait for each move. A picture counts if its headline or a panel differs from the one before.
_SWEEP = f"""([key, seconds, isFresh]) => new Promise((resolve) => {{
  const link = {_LINK}, input = document.querySelector(`[data-key="${{key}}"] input[type=range]`);
  if (isFresh) link.strips.strips.clear();
  const {{ view }} = link;
  const shown = () => [view.frame.headline, ...[...view.panels.values()].map((one) => one.content)];
  const [over, start] = [new AbortController(), performance.now()];
  let [last, pictures, repeats] = [shown(), 0, 0];
  document.addEventListener("paretoscope-frame", () => {{
    const now = shown();
    if (now.some((part, at) => part !== last[at])) pictures += 1;
    else repeats += 1;
    last = now;
  }}, {{ signal: over.signal }});
  const move = () => {{
    const [elapsed, before] = [(performance.now() - start) / 1000, input.value];
    const stops = view.slider.stops.length;
    if (elapsed > seconds) return over.abort(), resolve({{ pictures, repeats, elapsed, stops }});
    input.value = +input.min + (input.max - input.min) * Math.abs((elapsed + 1) % 2 - 1);
    if (input.value !== before) input.dispatchEvent(new Event("input", {{ bubbles: true }}));
    requestAnimationFrame(move);
  }};
  requestAnimationFrame(move);
}})"""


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


@dataclass(frozen=True)
class Result:
    """One slider, dragged with no frames ahead, and again after the page was idle."""

    at_once: Drag
    after_idling: Drag


def drag(page: Page, key: str, name: str, *, is_fresh: bool) -> Drag:
    before = page.evaluate(f"{_LINK}.view.values")
    point_at(page, key, 0)
    page.mouse.down()
    swept = page.evaluate(_SWEEP, [key, _SECONDS, is_fresh])
    page.mouse.up()
    # The sweep may end where other sliders have little to show.
    page.evaluate(f"(values) => {_LINK}.change(values, false)", before)
    settle(page)
    return Drag(
        name,
        swept["pictures"] / swept["elapsed"],
        swept["stops"] - 1 - swept["repeats"] / swept["elapsed"],
    )


def open_page(browser: Browser, server: Server, address: str) -> Page:
    page = browser.new_page(viewport=SCREEN)
    page.goto(server.url + address)
    settle(page)
    return page


def _measure(page: Page, key: str, name: str) -> Result:
    at_once = drag(page, key, name, is_fresh=True)
    page.wait_for_selector(".ps-live[data-ahead=done]", timeout=120_000)
    after_idling = drag(page, key, name, is_fresh=False)
    # Only a drag that has every frame can tell how many stops repeat a picture.
    result = Result(replace(at_once, offered=after_idling.offered), after_idling)
    print(result, file=sys.stderr)
    return result


def base_rate(browser: Browser, server: Server) -> float:
    with closing(open_page(browser, server, "/")) as page:
        return drag(page, "t", "base", is_fresh=True).rate


def _lesson(browser: Browser, server: Server, name: str) -> Iterator[Result]:
    lesson = PAGES[name].lesson
    assert lesson is not None
    with closing(open_page(browser, server, f"/{name}")) as page:
        for number, step in enumerate(lesson.steps):
            page.locator(".ps-dot").nth(number).click()
            page.get_by_role("heading", name=step.title, exact=True).wait_for()
            settle(page)
            for slider in (one for one in step.settings if isinstance(one, Slider)):
                yield _measure(page, slider.key, step.key)


def _full_view(
    browser: Browser, server: Server, address: str, keys: Sequence[str] = ()
) -> Iterator[Result]:
    """The sliders with these keys, or else the first two."""
    with closing(open_page(browser, server, address)) as page:
        for key in keys or page.evaluate(f"{_LINK}.view.sliders.map((one) => one.key)")[:2]:
            yield _measure(page, key, key)


def _worst(drags: Sequence[Drag], base: float, target: float) -> str:
    """The slowest drag, leaving aside those that showed all their slider's stops if there are others."""
    worst = min(drags, key=lambda drag: (drag.is_limited_by_stops(target * base), drag.rate))
    return f"{worst.cell(base, target)} (`{worst.name}`)"


def _table(
    what: str, results: dict[str, list[Result]], base: float, at_once: float, idle: float
) -> Iterator[str]:
    header = [
        what,
        "sliders",
        f"at once, × base (target {at_once:g})",
        f"after idling, × base (target {idle:g})",
    ]
    yield from table(
        header,
        (
            [
                f"`{address}`",
                len(found),
                _worst([one.at_once for one in found], base, at_once),
                _worst([one.after_idling for one in found], base, idle),
            ]
            for address, found in results.items()
            if found
        ),
    )


def report(words: Sequence[str] = ("",)) -> Iterator[str]:
    pages = [page for page in PAGES_WITH_SCENES if any(word in f"/{page.path}" for word in words)]
    with serve() as app, serve("tools/baseline_app.py") as trivial, chromium() as browser:
        base_rate(browser, trivial)  # A browser's first chart is slow, whatever the page.
        rates = [base_rate(browser, trivial)]
        lessons = {
            f"/{one.path}": list(_lesson(browser, app, one.name)) for one in pages if one.lesson
        }
        rates.append(base_rate(browser, trivial))
        full_views = {
            f"/{one.path}": list(
                _full_view(browser, app, f"/{one.path}{'?lesson=all' * bool(one.lesson)}")
            )
            for one in pages
        }
        many = {
            address: list(_full_view(browser, app, address, ("p", "K")))
            for one in pages
            if {"p", "K"} <= {setting.key for setting in one.build_scene().settings}
            for address in (f"/{one.path}?K=3", f"/{one.path}?K=8")
        }
        rates.append(base_rate(browser, trivial))
    base = statistics.mean(rates)
    yield f"The base rate is {base:.1f} pictures a second ({min(rates):.1f} to {max(rates):.1f}).\n"
    yield from _table("lesson", lessons, base, _AT_ONCE, _IDLE_STEP)
    yield from _table("all controls", full_views, base, _AT_ONCE, _IDLE_FULL_VIEW)
    yield from _table("p and K", many, base, _MANY_BENCHMARKS, _MANY_BENCHMARKS)


if __name__ == "__main__":
    print(*report(sys.argv[1:] or [""]), sep="\n")
