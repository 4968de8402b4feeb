"""The server's and the browser's memory over a long drag."""

from collections.abc import Iterator
from itertools import cycle, islice

from tools.bench_client import resident_mb, visit
from tools.bench_report import table, verdict
from tools.browser import Server, chromium, point_at, serve, settle

UPDATES = 2000
_PARTS = 4
_ADDRESS, _SLIDER = "/monotonicity", "t"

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


def _server_mb(server: Server, updates: int) -> list[float]:
    with visit(server, _ADDRESS) as client:
        stops = client.stops(_SLIDER)
        values, sizes = cycle(stops), []
        for count in [len(stops), *[updates // _PARTS] * _PARTS]:
            for value in islice(values, count):
                client.drag_to(_SLIDER, value)
            sizes.append(resident_mb(server))
    return sizes


def _browser_mb(server: Server, updates: int) -> list[float]:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(server.url + _ADDRESS)
        settle(page)
        point_at(page, _SLIDER, 0.5)
        page.wait_for_selector(".ps-live[data-ahead=done]", timeout=90_000)
        page.mouse.down()
        devtools, sizes = page.context.new_cdp_session(page), []
        for count in [updates // 10, *[updates // _PARTS] * _PARTS]:
            page.evaluate(_STEP, [_SLIDER, count])
            devtools.send("HeapProfiler.collectGarbage")
            sizes.append(devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6)
    return sizes


def _row(name: str, sizes: list[float]) -> list[str]:
    growth = sizes[-1] - sizes[0]
    is_flat = growth <= max(0.05 * sizes[0], 2)
    return [name, *(f"{size:.1f}" for size in sizes), f"{growth:+.1f}", verdict("flat", is_flat)]


def report(updates: int = UPDATES) -> Iterator[str]:
    marks = [f"{updates // _PARTS * part:,}" for part in range(_PARTS + 1)]
    places = {"server": _server_mb, "browser": _browser_mb}
    with serve() as server:
        yield from table(
            [f"MB after updates of {_SLIDER} on `{_ADDRESS}`", *marks, "growth", "target"],
            (_row(name, measure(server, updates)) for name, measure in places.items()),
        )
