"""Updates a second while a slider is dragged in Chromium, beside a one-line scene's.

python -m tools.bench_drag [WORD ...] runs the cases whose address holds one of the words.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from playwright.sync_api import Browser, Page, ViewportSize
from playwright.sync_api import Error as BrowserError

from paretoscope.ui.registry import PAGES_WITH_SCENES
from tools.bench_client import visit
from tools.bench_plain import open_plain, plain_drag
from tools.bench_report import table, verdict
from tools.browser import Server, chromium, point_at, serve, settle

SECONDS = 2.5
# The targets, as multiples of the one-line scene's figures.
_LIGHT = 0.7  # The least rate of round trips, for most scenes.
_HEAVY = 0.35  # The same, for scenes that simulate or search.
_AHEAD = 1.5  # The least rate over frames that were sent ahead.
_FIRST_PICTURE = 1.5  # The longest wait for the first picture.
_SCREEN = ViewportSize(width=1366, height=768)


@dataclass(frozen=True)
class Case:
    """An address and the sliders to drag there, by default its first. `share` is their target."""

    address: str
    sliders: tuple[str, ...] = ()
    share: float = _LIGHT

    def has_ahead_target(self, key: str) -> bool:
        return key in ("t", "w", "s") and "K=" not in self.address


# A page of the registry that is not named here is measured as `Case(address)`.
_SPECIAL = [
    Case("/tradeoffs"),
    Case("/tradeoffs?K=3", share=_HEAVY),
    Case("/monotonicity", ("t", "w")),
    Case("/covers"),
    Case("/density"),
    *(
        Case(f"/{page}?K={k}", share=_HEAVY)
        for page in ("monotonicity", "covers", "density")
        for k in (3, 8)
    ),
    Case("/rates", ("n", "t", "w"), _HEAVY),
    Case("/adaptation", share=_HEAVY),
    Case("/benchmarks", ("t", "size")),
    Case("/environments", share=_HEAVY),
]

_LINK = "document.querySelector('.ps-live').parentElement.link"
_AHEAD_OFF = f"Object.assign({_LINK}.strips, {{ frame: () => undefined, wanted: () => null }}) && 0"
_AHEAD_ON = f"""() => {{
  const link = {_LINK};
  delete link.strips.frame;
  delete link.strips.wanted;
  link.sliderChanged();
}}"""
_FIRST_FRAME = """document.addEventListener("paretoscope-frame",
  () => { window.firstPicture = performance.now(); }, { once: true })"""

# The slider moves once a screen refresh, as a mouse would move it; a driver outside the page would
# wait for each move. A frame counts when it shows another value than the one before, and its lag runs
# from the moment at which the slider last took that value.
_SWEEP = """([key, seconds]) => new Promise((resolve) => {
  const input = document.querySelector(`[data-key="${key}"] input[type=range]`);
  const [movedAt, lags, over, start] = [new Map(), [], new AbortController(), performance.now()];
  let last;
  document.addEventListener("paretoscope-frame", ({ detail }) => {
    if (detail[key] === last || !movedAt.has(detail[key])) return;
    last = detail[key];
    lags.push(performance.now() - movedAt.get(last));
  }, { signal: over.signal });
  const move = () => {
    const [elapsed, before] = [(performance.now() - start) / 1000, input.value];
    if (elapsed > seconds) return over.abort(), resolve({ lags, elapsed });
    input.value = +input.min + (input.max - input.min) * (0.02 + 0.96 * Math.abs((elapsed + 1) % 2 - 1));
    if (input.value !== before) {
      const now = performance.now();
      input.dispatchEvent(new Event("input", { bubbles: true }));
      movedAt.set(Number(input.getAttribute("aria-valuetext")), now);
    }
    requestAnimationFrame(move);
  };
  requestAnimationFrame(move);
})"""


@dataclass(frozen=True)
class Drag:
    rate: float
    lag_ms: float

    def cells(self, base: float, target: float | None) -> list[str]:
        goal = verdict(target, self.rate >= target * base) if target else ""
        return [f"{self.rate:.1f}", f"{self.lag_ms:.0f}", f"{self.rate / base:.2f}", goal]


@dataclass(frozen=True)
class SliderResult:
    """One slider, dragged with a round trip for each frame and then over frames sent ahead."""

    case: Case
    key: str
    round_trip: Drag
    ahead: Drag
    ready_seconds: float

    def cells(self, base: float) -> list[str]:
        ahead_target = _AHEAD if self.case.has_ahead_target(self.key) else None
        return [
            f"`{self.case.address}`",
            self.key,
            *self.round_trip.cells(base, self.case.share),
            *self.ahead.cells(base, ahead_target),
            f"{self.ready_seconds:.1f}",
        ]


def cases() -> Iterator[Case]:
    for page in PAGES_WITH_SCENES:
        address = f"/{page.path}"
        special = [case for case in _SPECIAL if case.address.partition("?")[0] == address]
        yield from special or [Case(address)]


def _open(browser: Browser, server: Server, address: str) -> Page:
    """A page with an empty cache and no frames ahead, from a server that has shown it before."""
    with visit(server, address):
        pass
    page = browser.new_page(viewport=_SCREEN)
    page.add_init_script(_FIRST_FRAME)
    page.goto(server.url + address)
    page.wait_for_function("window.firstPicture", timeout=90_000)
    page.evaluate(_AHEAD_OFF)
    settle(page)
    return page


def _first_picture(page: Page) -> float:
    return page.evaluate("window.firstPicture") / 1000


def _drag(page: Page, key: str, seconds: float) -> Drag:
    point_at(page, key, 0.02)
    page.mouse.down()
    swept = page.evaluate(_SWEEP, [key, seconds])
    page.mouse.up()
    # The sweep may end where other sliders have little to show.
    page.evaluate(f"{_LINK}.view.change({{ {key}: null }}, false)")
    settle(page)
    lags, elapsed = swept["lags"], swept["elapsed"]
    return Drag(len(lags) / elapsed, statistics.median(lags or [elapsed * 1000]))


def _fetch_ahead(page: Page) -> float:
    start = time.perf_counter()
    page.evaluate(_AHEAD_ON)
    page.wait_for_selector(".ps-live[data-ahead=done]", timeout=90_000)
    return time.perf_counter() - start


def _base(browser: Browser, server: Server, seconds: float) -> tuple[Drag, float]:
    with closing(_open(browser, server, "/")) as page:
        return _drag(page, "t", seconds), _first_picture(page)


def _plain_cells(plain: Page, address: str, key: str) -> list[object]:
    try:
        result = plain_drag(plain, address, key)
    except BrowserError as error:
        print(f"The plain page failed on {address}: {error}", file=sys.stderr)
        return ["failed", ""]
    return [result.pictures_while_held, f"{result.release_ms:.0f}"]


def _measure_drags(page: Page, case: Case, seconds: float) -> list[SliderResult]:
    results = []
    keys = case.sliders or page.evaluate(f"{_LINK}.view.sliders.map((s) => s.key)")[:1]
    for key in keys:
        round_trip = _drag(page, key, seconds)
        ready_seconds = _fetch_ahead(page)
        ahead = _drag(page, key, seconds)
        page.evaluate(_AHEAD_OFF)
        print(case.address, key, round_trip, ready_seconds, ahead, file=sys.stderr)
        results.append(SliderResult(case, key, round_trip, ahead, ready_seconds))
    return results


def report(words: Sequence[str] = ("",), seconds: float = SECONDS) -> Iterator[str]:
    drags: list[SliderResult] = []
    openings = []
    chosen = [case for case in cases() if any(word in case.address for word in words)]
    with (
        serve() as app,
        serve("tools/baseline_app.py") as trivial,
        serve("tools/plain_app.py") as plain_app,
        chromium() as browser,
    ):
        plain = browser.new_page(viewport=_SCREEN)
        open_plain(plain, plain_app.url)
        plain.wait_for_selector("[data-testid=stTextInput]")
        plain.set_default_timeout(15_000)
        _open(browser, trivial, "/").close()  # A browser's first chart is slow, whatever the page.
        bases = [_base(browser, trivial, seconds)]
        for case in chosen:
            with closing(_open(browser, app, case.address)) as page:
                results = _measure_drags(page, case, seconds)
                first = _first_picture(page)
            drags += results
            plain_cells: list[object] = ["", "", ""]
            if results:
                key = results[0].key
                plain_cells = [key, *_plain_cells(plain, case.address, key)]
            openings.append((case.address, first, plain_cells))
        bases.append(_base(browser, trivial, seconds))

    rate = statistics.mean(drag.rate for drag, _ in bases)
    opening = statistics.mean(first for _, first in bases)
    yield (
        f"Base: {rate:.1f} updates a second ({bases[0][0].rate:.1f} before, {bases[1][0].rate:.1f} "
        f"after), a lag of {statistics.mean(drag.lag_ms for drag, _ in bases):.0f} ms, "
        f"and the first picture in {opening:.2f} s.\n"
    )
    shared = ["lag, ms", "× base", "target"]
    yield from table(
        ["page", "slider", "round trip, /s", *shared, "frames ahead, /s", *shared, "ready, s"],
        (result.cells(rate) for result in drags),
    )
    plain_header = ["plain: slider", "pictures while held", "release to picture, ms"]
    yield from table(
        ["page", "first picture, s", "× base", "target", *plain_header],
        (
            [
                f"`{address}`",
                f"{first:.2f}",
                f"{first / opening:.2f}",
                verdict(f"≤ {_FIRST_PICTURE}", first <= _FIRST_PICTURE * opening),
                *plain_cells,
            ]
            for address, first, plain_cells in openings
        ),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--seconds", type=float, default=SECONDS, help="the length of each drag")
    options = parser.parse_args()
    print(*report(options.words, options.seconds), sep="\n")


if __name__ == "__main__":
    main()
