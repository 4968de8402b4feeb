"""A class on one server: twenty visitors at once, five of them dragging."""

import statistics
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle
from threading import Barrier

from websockets.exceptions import WebSocketException

from tools.bench_client import Client, PageError, resident_mb, visit
from tools.bench_report import table, verdict
from tools.browser import Server, serve

VISITORS, DRAGGING, ROUNDS = 20, 5, 6
# A page, the slider that each visitor sets by link, and the one that is dragged.
_PAGES = [
    ("/monotonicity", "w", "t"),
    ("/covers", "p", "t"),
    ("/density", "p", "t"),
    ("/invariance", "s", "n"),
    ("/adaptation", "s", "n"),
]


@dataclass
class _Log:
    """One visitor's results. A wrong reply has a value that this visitor had not set."""

    opening: float = 0.0
    waits: list[float] = field(default_factory=list)
    replies: int = 0
    wrong_replies: int = 0
    errors: int = 0

    def check(self, values: dict[str, object], expected: dict[str, object]) -> None:
        self.replies += 1
        self.wrong_replies += values != expected


def _drag(client: Client, key: str, end: float, log: _Log) -> None:
    values = cycle(client.stops(key))
    while (start := time.monotonic()) < end:
        value = next(values)
        reply = client.drag_to(key, value)
        log.waits.append(time.monotonic() - start)
        log.check(reply["values"], {**client.first["values"], key: value})


def _idle(client: Client, key: str, end: float, log: _Log) -> None:
    missing, next_check = client.stops(key), 0.0
    while time.monotonic() < end:
        frames = []
        if missing:
            frames = client.ask(ahead={"key": key, "stops": missing})["ahead"]["frames"]
        missing = missing[len(frames) :]
        if time.monotonic() > next_check:
            log.check(client.ask(changes={}, held=True)["values"], client.first["values"])
            next_check = time.monotonic() + 2
        time.sleep(0 if frames else 0.75)


def _run_visitor(
    server: Server, own: list[float], seconds: float, all_arrived: Barrier, visitor: int
) -> _Log:
    address, linked, moved = _PAGES[visitor % len(_PAGES)]
    behave = _drag if visitor < DRAGGING else _idle
    log = _Log()
    start = time.monotonic()
    try:
        with visit(server, f"{address}?{linked}={own[visitor]}") as client:
            log.opening = time.monotonic() - start
            log.wrong_replies += client.first["values"][linked] != own[visitor]
            all_arrived.wait()
            behave(client, moved, time.monotonic() + seconds, log)
    except (PageError, OSError, WebSocketException) as error:
        print(f"Visitor {visitor}: {error!r}", file=sys.stderr)
        log.errors += 1
        if not log.opening:
            all_arrived.wait()
    return log


def _rounds(server: Server, seconds: float) -> Iterator[list[object]]:
    stops = []
    for address, linked, _ in _PAGES:
        with visit(server, f"{address}?lesson=all") as client:
            stops.append(client.stops(linked))
    before = resident_mb(server)
    for number in range(1, ROUNDS + 1):
        # Each visitor links to a value of its own, so that a mix-up between sessions would show.
        own = [stops[at % len(_PAGES)][10 + 3 * at + number] for at in range(VISITORS)]
        with ThreadPoolExecutor(VISITORS) as pool:
            run_visitor = partial(_run_visitor, server, own, seconds, Barrier(VISITORS))
            logs = list(pool.map(run_visitor, range(VISITORS)))
        waits = [wait for log in logs for wait in log.waits] or [seconds]
        errors = sum(log.errors for log in logs)
        wrong_replies = sum(log.wrong_replies for log in logs)
        after = resident_mb(server)
        yield [
            number,
            f"{max(log.opening for log in logs):.1f}",
            f"{sum(len(log.waits) for log in logs) / DRAGGING / seconds:.1f}",
            f"{1000 * statistics.median(waits):.0f}",
            verdict(errors, not errors),
            verdict(f"{wrong_replies} of {sum(log.replies for log in logs)}", not wrong_replies),
            f"{before:.0f} → {after:.0f}",
            verdict("≤ +5%", after <= 1.05 * before) if number == ROUNDS else "",
        ]
        before = after


def report(seconds: float = 5) -> Iterator[str]:
    speed = ["slowest opening, s", "frames/s for each who drags", "median wait, ms"]
    faults = ["errors (target 0)", "replies with wrong values (target 0)"]
    with serve() as server:
        header = ["round", *speed, *faults, "server, MB", "target"]
        yield from table(header, _rounds(server, seconds))
