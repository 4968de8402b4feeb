"""The sliders of /explore on uploaded tables, and its first picture of a large one."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Page

from tools.bench_advice import made_up_table
from tools.bench_drag import base_rate, drag, open_page
from tools.bench_report import table, verdict
from tools.browser import chromium, serve, settle

_TARGETS = {(200, 12): 2.0, (5000, 50): 1.0}
_SLIDERS = {"Who is on the front?": ("t", "K"), "Who wins a mixture?": ("w",)}
_LARGE, _MAX_SECONDS = (100_000, 20), 2.0


def _upload(page: Page, content: bytes) -> float:
    """The seconds from handing the file over to its first picture."""
    # A browser reads a file from the disk. Sending it the bytes would be timed too.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        path.write_bytes(content)
        start = time.perf_counter()
        page.locator(".st-key-upload input").first.set_input_files(path)
        page.locator(".ps-live", has_text="net-").wait_for()
        took = time.perf_counter() - start
    settle(page)
    return took


def report() -> Iterator[str]:
    with serve() as app, serve("tools/baseline_app.py") as trivial, chromium() as browser:
        base = statistics.mean([base_rate(browser, trivial) for _ in range(3)][1:])
        rows = []
        for kind in ("correlated", "independent"):
            cells = []
            for shape, target in _TARGETS.items():
                with closing(open_page(browser, app, "/explore")) as page:
                    _upload(page, made_up_table(kind, *shape))
                    rates = []
                    for question, keys in _SLIDERS.items():
                        page.get_by_role("radio", name=question).click()
                        settle(page)
                        rates += [
                            f"{key} {drag(page, key, key, is_fresh=True).cell(base, target)}"
                            for key in keys
                        ]
                    cells.append("; ".join(rates))
            with closing(open_page(browser, app, "/explore")) as page:
                took = _upload(page, made_up_table(kind, *_LARGE))
            rows.append([kind, *cells, verdict(f"{took:.1f}", took <= _MAX_SECONDS)])
    header = [f"{m:,} × {k}, × base (target {target:g})" for (m, k), target in _TARGETS.items()]
    first = f"{_LARGE[0]:,} × {_LARGE[1]}, upload to picture, s (target {_MAX_SECONDS:g})"
    yield from table(["scores", *header, first], rows)
