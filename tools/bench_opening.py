"""How long a page takes to its first picture, and a large table to its answer."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import moocore
import numpy as np
import pandas as pd
from playwright.sync_api import Browser, BrowserContext

from paretoscope.core import read_table
from paretoscope.ui.registry import PAGES_WITH_SCENES
from tools.bench_drag import SCREEN
from tools.bench_report import seconds, table, verdict
from tools.browser import chromium, serve, settle

_FIRST_PICTURE, _LARGE_TABLE = 1.3, 1.5
_ROUNDS = 3
_SHAPE = (100_000, 20)
_KEPT_SHAPES = ((200, 12), (5_000, 50), (100_000, 82))
_NOTE_FIRST_FRAME = """document.addEventListener("paretoscope-frame",
  () => { window.firstPicture = performance.now(); }, { once: true })"""


def _first_picture(browser: Browser | BrowserContext, url: str) -> float:
    """Seconds from navigation to the first drawn frame. A `Browser` starts with an empty cache."""
    with closing(browser.new_page()) as page:
        page.set_viewport_size(SCREEN)
        page.add_init_script(_NOTE_FIRST_FRAME)
        page.goto(url)
        page.wait_for_function("window.firstPicture", timeout=90_000)
        return page.evaluate("window.firstPicture") / 1000


def _scores(shape: tuple[int, int]) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    scores = 50 + 10 * rng.normal(size=(shape[0], 1)) + 4 * rng.normal(size=shape)
    return (
        pd.DataFrame(scores.round(2)).add_prefix("accuracy ", axis=1).add_prefix("model ", axis=0)
    )


def restoring() -> Iterator[str]:
    """The first picture in browsers that have kept a table, beside one that has kept nothing."""
    with serve() as app, chromium() as browser, tempfile.TemporaryDirectory() as folder:
        visitors = {"nothing": (browser.new_context(), "")}
        for shape in _KEPT_SHAPES:
            path, context = Path(folder) / "kept.csv", browser.new_context()
            _scores(shape).to_csv(path, index_label="model")
            with closing(context.new_page()) as page:
                page.goto(f"{app.url}/benchmarks")
                settle(page)
                start = time.perf_counter()
                page.locator(".st-key-upload input").first.set_input_files(path)
                page.locator(".ps-headline", has_text=f"{shape[0]:,}").wait_for(timeout=120_000)
                answered = time.perf_counter()
                page.locator(".ps-work[data-state=kept]").wait_for(timeout=120_000)
                took = f"{answered - start:.1f} + {time.perf_counter() - answered:.1f}"
            visitors[f"{shape[0]:,} × {shape[1]}, {path.stat().st_size / 1e6:.2g} MB"] = (
                context,
                took,
            )
        urls = [app.url + address for address in ("/covers", "/benchmarks")]
        _, *rounds = (
            [[_first_picture(one, url) for url in urls] for one, _ in visitors.values()]
            for _ in range(2 * _ROUNDS)
        )
    times = np.median(rounds, axis=0)
    yield from table(
        ["kept", "`/covers`, s", "`/benchmarks`, s", "upload to answer + to kept, s"],
        (
            [
                name,
                *(
                    f"{one:.2f} ({one / base:.2f} ×)"
                    for one, base in zip(row, times[0], strict=True)
                ),
                took,
            ]
            for (name, (_, took)), row in zip(visitors.items(), times, strict=True)
        ),
    )


def _large_table(browser: Browser, url: str) -> list[object]:
    frame = _scores(_SHAPE)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(browser.new_page(viewport=SCREEN)) as page,
    ):
        path = Path(folder) / "large.csv"
        frame.to_csv(path, index_label="model")
        reference = seconds(lambda: read_table(path))
        reference += seconds(lambda: moocore.is_nondominated(-frame.to_numpy(), keep_weakly=True))
        page.goto(f"{url}/benchmarks")
        settle(page)
        start = time.perf_counter()
        page.locator(".st-key-upload input").first.set_input_files(path)
        page.locator(".ps-headline", has_text=f"{_SHAPE[0]:,}").wait_for(timeout=120_000)
        answer = time.perf_counter() - start
        settle(page)
        rest = time.perf_counter() - start
    ratio = verdict(f"{answer / reference:.1f}", answer <= _LARGE_TABLE * reference)
    return [
        f"{_SHAPE[0]:,} × {_SHAPE[1]}",
        f"{reference:.1f}",
        f"{answer:.1f}",
        ratio,
        f"{rest:.1f}",
    ]


def report() -> Iterator[str]:
    with serve() as app, serve("tools/baseline_app.py") as trivial, chromium() as browser:
        urls = {"base": trivial.url} | {
            f"/{page.path}": f"{app.url}/{page.path}" for page in PAGES_WITH_SCENES
        }
        # The first round only warms the servers.
        _, *rounds = (
            [_first_picture(browser, url) for url in urls.values()] for _ in range(_ROUNDS + 1)
        )
        large = _large_table(browser, app.url)
    times = dict(zip(urls, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    base = times.pop("base")
    lessons = [times.pop(f"/{page.path}") for page in PAGES_WITH_SCENES if page.lesson]
    times = {"the slowest lesson": max(lessons)} | {f"`{key}`": took for key, took in times.items()}
    yield f"The one-line scene's first picture takes {base:.2f} s.\n"
    yield from table(
        ["page", "first picture, s", f"× base (target {_FIRST_PICTURE})"],
        (
            [name, f"{took:.2f}", verdict(f"{took / base:.2f}", took <= _FIRST_PICTURE * base)]
            for name, took in times.items()
        ),
    )
    header = ["table", "reading it and moocore's front, s", "upload to answer, s"]
    yield from table([*header, f"ratio (target {_LARGE_TABLE})", "whole page, s"], [large])
