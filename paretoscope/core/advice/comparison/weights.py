"""How much each benchmark resembles the user's task: the mixture w."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import pandas as pd

from paretoscope.core.arguments import as_list
from paretoscope.core.errors import InputError
from paretoscope.core.phrases import named, quoted, suggestion

Weights = Mapping[str, Any] | Iterable[str]
"""By benchmark, or as the command line and a link write them: "GSM8K=3"."""
_MAX_WEIGHT = 1e9


def benchmark_weights(weights: Weights | None, benchmarks: tuple[str, ...]) -> dict[str, float]:
    """A weight for each of the `benchmarks`. Those that `weights` does not name get 1.

    >>> benchmark_weights(["b=3"], ("a", "b"))
    {'a': 1.0, 'b': 3.0}
    """
    found = dict.fromkeys(benchmarks, 1.0)
    for name, value in _pairs(weights):
        if name not in found:
            hint = suggestion(name, benchmarks) or f" Choose from {named(benchmarks, limit=12)}."
            raise InputError(f"{quoted(name)} has a weight but is not a compared benchmark.{hint}")
        found[name] = _weight(name, value)
    if not any(found.values()):
        raise InputError("Every weight is 0. Give at least one benchmark a weight above 0.")
    return found


def _pairs(weights: Weights | None) -> list[tuple[str, Any]]:
    if weights is None:
        return []
    if isinstance(weights, Mapping | pd.Series):
        return [(str(name), value) for name, value in weights.items()]
    texts = as_list(weights, "weights", 'numbers by benchmark, such as {"GSM8K": 3}')
    pairs = []
    for text in texts:
        name, equals, value = str(text).rpartition("=")
        if not equals:
            raise InputError(
                f"The weight {quoted(str(text))} needs a benchmark and a number, as in GSM8K=3."
            )
        pairs.append((name.strip(), value))
    return pairs


def _weight(name: str, value: Any) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if 0 <= float(value) <= _MAX_WEIGHT:
            return float(value)
    raise InputError(
        f"The weight of {quoted(name)} is {quoted(str(value))}. Give a number from 0 to a billion, "
        "with a decimal point if it needs one."
    )
