"""What the benchmarks share: a clock, Markdown tables and verdicts."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence


def seconds(work: Callable[[], object], *, runs: int = 3) -> float:
    """The least processor time of some runs. A run of over a second is not repeated."""
    times: list[float] = []
    while len(times) < runs and min(times, default=0) < 1:
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def seconds_in_turn(*works: Callable[[], object]) -> list[float]:
    """The least time of each over 3 to 15 rounds, so that a busy spell slows them all alike."""
    rounds: list[list[float]] = []
    while len(rounds) < 3 or (len(rounds) < 15 and sum(map(sum, rounds)) < 2):
        rounds.append([seconds(work, runs=1) for work in works])
    return [min(times) for times in zip(*rounds, strict=True)]


def row(*cells: object) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """The lines of a table and an empty one, each as soon as it is known."""
    yield row(*header)
    yield "|---" * len(header) + "|"
    for cells in rows:
        yield row(*cells)
    yield ""


def verdict(target: object, is_met: bool) -> str:
    return f"{target}" if is_met else f"{target}, **missed**"
