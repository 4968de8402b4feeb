"""A class on one server: twenty visitors who open their pages together, and all drag at once."""

import statistics
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import cycle, groupby
from threading import Barrier

from websockets.exceptions import WebSocketException

from paretoscope.ui.registry import page_at
from tools.bench_client import Client, PageError, resident_mb, visit
from tools.bench_report import table, verdict
from tools.browser import Server, serve

VISITORS, ROUNDS = 20, 6
_REFRESH_SECONDS = 1 / 60
# These two are as in assets/web/ahead.js and link.js.
_PICTURES_A_SECOND, _FIRST_ROUND_TRIP_SECONDS = 45, 0.06
# A page, the slider that each visitor sets by link, and the one that is dragged.
_PAGES = [
    ("/monotonicity", "w", "t"),
    ("/covers", "p", "t"),
    ("/density", "p", "t"),
    ("/invariance", "n", "s"),
    ("/adaptation", "n", "s"),
]


@dataclass
class _Log:
    """One visitor's results. A wrong reply has a value that this visitor had not set."""

    opening: float = 0.0
    pictures: int = 0
    replies: int = 0
    wrong_replies: int = 0
    errors: int = 0

    def check(self, values: dict[str, object], expected: dict[str, object]) -> None:
        self.replies += 1
        self.wrong_replies += values != expected


def _drag(client: Client, key: str, seconds: float, log: _Log) -> None:
    """Sweep the slider once a second, and ask for frames and show them as assets/web/link.js does."""
    stops, stored = client.stops(key), set[float]()
    speed, round_trip = len(stops) - 1, _FIRST_ROUND_TRIP_SECONDS
    stride = round(speed / _PICTURES_A_SECOND)

    def fetch(at: int, direction: int) -> None:
        nonlocal round_trip
        gaps = (list(run) for is_in, run in groupby(stops, stored.__contains__) if not is_in)
        if missing := [stop for gap in gaps if len(gap) >= stride for stop in gap]:
            ahead = {"key": key, "stops": missing, "lead": direction * speed * round_trip}
            sent = time.monotonic()
            reply = client.ask(changes={key: stops[at]}, held=True, ahead=ahead)
            round_trip = time.monotonic() - sent
            log.check(reply["values"], {**client.first["values"], key: stops[at]})
            stored.update(stop for stop, _ in reply["ahead"]["frames"])

    start, shown = time.monotonic(), 0
    with ThreadPoolExecutor(1) as connection:
        request = connection.submit(fetch, 0, 1)
        while (elapsed := time.monotonic() - start) < seconds:
            at, direction = round(speed * abs((elapsed + 1) % 2 - 1)), 1 if elapsed % 2 < 1 else -1
            if request.done():
                request.result()
                request = connection.submit(fetch, at, direction)
            passed = range(at, -1 if direction > 0 else len(stops), -direction)
            latest = next((one for one in passed if stops[one] in stored), shown)
            if abs(latest - at) < abs(shown - at):
                log.pictures, shown = log.pictures + 1, latest
            time.sleep(_REFRESH_SECONDS)
        request.result()


def _base_rate(seconds: float) -> float:
    """The round trips a second of one visitor alone, on the one-line scene."""
    with serve("tools/baseline_app.py") as server, visit(server, "/") as client:
        values, end, replies = cycle(client.stops("t")), time.monotonic() + seconds, 0
        while time.monotonic() < end:
            client.drag_to("t", next(values))
            replies += 1
    return replies / seconds


def _run_visitor(
    server: Server, own: list[float], seconds: float, all_arrived: Barrier, visitor: int
) -> _Log:
    address, linked, moved = _PAGES[visitor % len(_PAGES)]
    log = _Log()
    start = time.monotonic()
    try:
        with visit(server, f"{address}?{linked}={own[visitor]}") as client:
            log.opening = time.monotonic() - start
            log.wrong_replies += client.first["values"][linked] != own[visitor]
            all_arrived.wait()
            _drag(client, moved, seconds, log)
    except (PageError, OSError, WebSocketException) as error:
        print(f"Visitor {visitor}: {error!r}", file=sys.stderr)
        log.errors += 1
        if not log.opening:
            all_arrived.wait()
    return log


def _rounds(server: Server, seconds: float, base: float) -> Iterator[list[object]]:
    stops = []
    for address, linked, _ in _PAGES:
        slider = page_at(address).build_scene().slider(linked)
        assert slider is not None
        stops.append(slider.stops)
    before = resident_mb(server)
    for number in range(1, ROUNDS + 1):
        # With a value of her own, a visitor shares no frame, and a mix-up between sessions would show.
        spacing = 0 if number % 2 else 4
        own = [
            stops[at % len(_PAGES)][number + spacing * (at // len(_PAGES))]
            for at in range(VISITORS)
        ]
        with ThreadPoolExecutor(VISITORS) as pool:
            run_visitor = partial(_run_visitor, server, own, seconds, Barrier(VISITORS))
            logs = list(pool.map(run_visitor, range(VISITORS)))
        rates = [log.pictures / seconds / base for log in logs]
        errors = sum(log.errors for log in logs)
        wrong_replies = sum(log.wrong_replies for log in logs)
        after = resident_mb(server)
        yield [
            number,
            "one each" if spacing else "one a page",
            f"{max(log.opening for log in logs):.1f}",
            f"{statistics.median(rates):.1f}",
            verdict(f"{min(rates):.1f}", min(rates) >= 1),
            verdict(errors, not errors),
            verdict(f"{wrong_replies} of {sum(log.replies for log in logs)}", not wrong_replies),
            f"{before:.0f} → {after:.0f}",
            verdict("≤ +5%", after <= 1.05 * before) if number == ROUNDS else "",
        ]
        before = after


def report(seconds: float = 5) -> Iterator[str]:
    base = _base_rate(seconds)
    yield f"The base rate is {base:.1f} pictures a second.\n"
    speed = ["slowest opening, s", "median visitor, × base", "slowest, × base (target 1)"]
    faults = ["errors (target 0)", "replies with wrong values (target 0)"]
    with serve() as server:
        header = ["round", "links", *speed, *faults, "server, MB", "target"]
        yield from table(header, _rounds(server, seconds, base))
