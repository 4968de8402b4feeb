"""Stops of an earlier version of the format, rewritten so that they show what they showed."""

from dataclasses import replace
from urllib.parse import urlencode

from paretoscope.core.examples import example_table
from paretoscope.ui.inputs import Link

from .record import Stop

# The parameters of version 1 whose values begin with the name of a column or a model.
_NAMING = (
    *("benchmarks", "higher", "lower", "weight", "x", "y", "z"),
    *("limit", "keep", "exclude", "log", "tolerance"),
)


def from_version_1(stop: Stop) -> Stop:
    """Write down what version 1 guessed from a stop's words, and from a link to /benchmarks."""
    if stop.step and stop.step.on_table:
        return replace(stop, upload=bool(stop.say.strip()))
    if stop.page.name != "benchmarks":
        return stop
    link = stop.parameters
    if "t" in link or "method" in link:
        link.setdefault("missing", ["drop"])
    if "t" in link or link.get("method", ["portfolio"])[-1] != "portfolio":
        link.pop("weight", None)  # Weights steered only a portfolio of a given size.
    if link != stop.parameters:
        stop = replace(stop, link=f"/benchmarks?{urlencode(link, doseq=True)}")
    names_its_table = stop.table or "table" in link or "example" in link
    return replace(stop, example="digits") if not names_its_table and _meant_digits(link) else stop


def _meant_digits(link: Link) -> bool:
    digits = example_table()
    names = (*digits.scores.columns, *digits.details.columns, *digits.scores.index)
    texts = (text.strip() for key in _NAMING for text in link.get(key, ()))
    return "t" in link or "method" in link or any(text.startswith(names) for text in texts)
