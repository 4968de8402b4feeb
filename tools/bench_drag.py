"""Updates a second while a slider is dragged in Chromium, as a share of a one-line scene's.

python -m tools.bench_drag [WORD ...] runs the cases whose address holds one of the words.
"""

import argparse
import statistics
import time
from dataclasses import dataclass

from playwright.sync_api import Browser

from tools.browser import chromium, point_at, serve, settle

# Address, slider, and the least share of the base rate that it should reach.
CASES = [
    ("/", "t", 0.7),
    ("/benchmarks", "t", 0.7),
    ("/benchmarks", "size", 0.7),
    ("/benchmarks?view=scatter", "t", 0.7),
    ("/tradeoffs", "p", 0.7),
    ("/tradeoffs?K=3", "p", 0.35),
    ("/monotonicity", "t", 0.7),
    ("/monotonicity", "w", 0.7),
    ("/monotonicity?K=8", "t", 0.35),
    ("/covers", "t", 0.7),
    ("/covers", "p", 0.7),
    ("/covers?K=3", "t", 0.35),
    ("/covers?K=8", "t", 0.35),
    ("/density", "t", 0.7),
    ("/density?K=3", "t", 0.35),
    ("/density?K=8", "t", 0.35),
    ("/rates", "n", 0.35),
    ("/rates", "t", 0.35),
    ("/rates", "w", 0.35),
    ("/invariance", "s", 0.7),
    ("/invariance", "n", 0.7),
    ("/adaptation", "s", 0.35),
    ("/adaptation", "n", 0.35),
    ("/environments", "n", 0.35),
]

# A frame counts when it shows another value than the one before; its lag runs from the moment at
# which the slider last took that value.
_RECORDER = """key => {
  const input = document.querySelector(`[data-key="${key}"] input[type=range]`);
  const movedAt = new Map();
  let last;
  window.lags = [];
  document.addEventListener("input", () =>
    movedAt.set(Number(input.getAttribute("aria-valuetext")), performance.now()));
  document.addEventListener("paretoscope-frame", ({ detail }) => {
    if (detail[key] === last || !movedAt.has(detail[key])) return;
    last = detail[key];
    window.lags.push(performance.now() - movedAt.get(last));
  });
}"""


@dataclass(frozen=True)
class Drag:
    rate: float
    lag_ms: float
    first_picture_s: float


def drag(browser: Browser, url: str, key: str, seconds: float, *, ahead: bool = True) -> Drag:
    """Open a page and sweep one slider from end to end, once a second, with the mouse down."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    opened = time.perf_counter()
    page.goto(url)
    page.wait_for_selector(".ps-live[data-frames]", timeout=90_000)
    first_picture = time.perf_counter() - opened
    settle(page)
    page.evaluate(_RECORDER, key)
    place = point_at(page, key, 0.02)
    if ahead:
        page.wait_for_selector(".ps-live[data-ahead=done]", timeout=90_000)
    page.mouse.down()
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        page.mouse.move(*place(0.02 + 0.96 * abs((elapsed + 1) % 2 - 1)))
        time.sleep(0.008)
    lags = page.evaluate("window.lags")
    page.mouse.up()
    settle(page)
    page.close()
    return Drag(len(lags) / elapsed, statistics.median(lags or [elapsed * 1000]), first_picture)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--seconds", type=float, default=4.0, help="the length of each drag")
    options = parser.parse_args()
    cases = [case for case in CASES if any(word in case[0] for word in options.words or [""])]
    with serve() as app, serve("tools/baseline_app.py") as trivial, chromium() as browser:
        for server in (app, trivial):
            drag(browser, server.url, "t", 0.5)
        base = drag(browser, trivial.url, "t", options.seconds)
        print("| page | slider | updates/s | share of base | target | lag, ms | first picture, s |")
        print("|---|---|---|---|---|---|---|")
        print(_row("one line (base)", "t", base, base, ""))
        for address, key, target in cases:
            result = drag(browser, app.url + address, key, options.seconds)
            verdict = f"{target}{'' if result.rate >= target * base.rate else ' (missed)'}"
            print(_row(f"`{address}`", key, result, base, verdict), flush=True)


def _row(name: str, key: str, result: Drag, base: Drag, verdict: str) -> str:
    return (
        f"| {name} | {key} | {result.rate:.1f} | {result.rate / base.rate:.2f} | {verdict} "
        f"| {result.lag_ms:.0f} | {result.first_picture_s:.1f} |"
    )


if __name__ == "__main__":
    main()
