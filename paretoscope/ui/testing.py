"""A visitor's tests on their own task: the budget, and the results so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from paretoscope.core import InputError
from paretoscope.core.advice.plan import MAX_BUDGET, MAX_CANDIDATES
from paretoscope.core.defaults import DEFAULT_CANDIDATES
from paretoscope.core.tables import File

from .intake import name_of

DEFAULT_BUDGET = 500
# Each URL parameter, with its field of `Testing` and its least and largest values.
_PARAMETERS = {
    "evaluations": ("budget", 0, MAX_BUDGET),
    "items": ("max_items", 1, MAX_BUDGET),
    "candidates": ("size", 1, MAX_CANDIDATES),
}


@dataclass(frozen=True, eq=False)
class ResultsFiles:
    files: tuple[File, ...]
    is_example: bool = False
    """Whether the app made these results for a built-in table."""

    @property
    def name(self) -> str:
        return name_of(self.files)


@dataclass(frozen=True)
class Testing:
    """The options of `core.plan`. A `budget` of 0 is none."""

    budget: int = DEFAULT_BUDGET
    max_items: int | None = None
    size: int = DEFAULT_CANDIDATES
    results: ResultsFiles | None = None
    higher_is_better: bool | None = None
    scoring: str | None = None

    def link(self) -> dict[str, list[str]]:
        """The URL parameters. A link cannot carry the results."""
        direction = (
            {}
            if self.higher_is_better is None
            else {"results": ["higher" if self.higher_is_better else "lower"]}
        )
        return direction | {
            key: [str(getattr(self, name))]
            for key, (name, _, _) in _PARAMETERS.items()
            if getattr(self, name) != getattr(Testing(), name)
        }

    def following(self, link: Mapping[str, Sequence[str]]) -> "Testing":
        """These options as a link has them."""
        changes: dict[str, Any] = {
            name: _count(key, link[key][-1], least, most)
            for key, (name, least, most) in _PARAMETERS.items()
            if key in link
        }
        if "results" in link:
            if link["results"][-1] not in ("higher", "lower"):
                raise InputError("The link's results must be higher or lower.")
            changes["higher_is_better"] = link["results"][-1] == "higher"
        return replace(self, **changes)

    def without_results(self) -> "Testing":
        return Testing(self.budget, self.max_items, self.size)


def _count(key: str, text: str, least: int, most: int) -> int:
    if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
        raise InputError(f"The link's {key} must be a whole number from {least} to {most:,}.")
    return int(text)
