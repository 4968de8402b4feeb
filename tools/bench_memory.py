"""The server's and the browser's memory over a long drag."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

from tools.bench_client import resident_mb, visit
from tools.bench_report import table, verdict
from tools.browser import chromium, point_at, serve, settle

UPDATES = 2000
_PARTS = 4
_ADDRESS, _SLIDER = "/monotonicity?lesson=all", "t"

_STEP = """([key, count]) => new Promise((resolve) => {
  const input = document.querySelector(`[data-key="${key}"] input[type=range]`);
  const step = () => {
    if (count-- === 0) return resolve();
    document.addEventListener("paretoscope-frame", step, { once: true });
    if (input.value === input.max) input.value = input.min;
    else input.stepUp();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  step();
})"""


def _server_mb(counts: list[int]) -> list[float]:
    with serve() as server, visit(server, _ADDRESS) as client:
        values, sizes = cycle(client.stops(_SLIDER)), []
        for count in counts:
            for value in islice(values, count):
                client.drag_to(_SLIDER, value)
            sizes.append(resident_mb(server))
    return sizes


def _browser_mb(counts: list[int]) -> list[float]:
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(server.url + _ADDRESS)
        settle(page)
        point_at(page, _SLIDER, 0.5)
        page.wait_for_selector(".ps-live[data-ahead=done]", timeout=90_000)
        page.mouse.down()
        devtools, sizes = page.context.new_cdp_session(page), []
        for count in counts:
            page.evaluate(_STEP, [_SLIDER, count])
            devtools.send("HeapProfiler.collectGarbage")
            sizes.append(devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6)
    return sizes


def _row(name: str, sizes: list[float]) -> list[str]:
    growth = sizes[-1] - sizes[1]
    is_flat = growth <= max(0.05 * sizes[1], 2)
    return [name, *(f"{size:.1f}" for size in sizes), f"{growth:+.1f}", verdict("flat", is_flat)]


def report(updates: int = UPDATES) -> Iterator[str]:
    part = updates // _PARTS
    counts = [0, *[part] * (_PARTS + 1)]
    marks = ["opened", "warm", *(f"+{part * (at + 1):,}" for at in range(_PARTS))]
    with ThreadPoolExecutor() as pool:
        runs = {
            "server": pool.submit(_server_mb, counts),
            "browser": pool.submit(_browser_mb, counts),
        }
        yield from table(
            [f"MB, moving {_SLIDER} on `{_ADDRESS}`", *marks, "growth since warm", "target"],
            (_row(name, run.result()) for name, run in runs.items()),
        )
