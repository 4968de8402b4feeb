"""The record of a shortlist."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from paretoscope.core.advice import describe
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.arrays import Indices
from paretoscope.core.caching import cached_property
from paretoscope.core.errors import InputError
from paretoscope.core.notebook import result_html
from paretoscope.core.pareto.dominance import Effort, by_mean, nearest_members, nearest_rows
from paretoscope.core.phrases import suggestion

from .frames import with_scores
from .methods import METHODS
from .selection import Selector
from .standings import Standing, profile, standing
from .ties import by_mean_then_name


@dataclass(frozen=True)
class Member:
    """A shortlisted model, with its `strength` and its largest `deficit` in words.

    `stands_for` counts the other models of the front, not themselves shortlisted, to which it is
    the closest member. `filled` says that it was added only to use up the budget.
    """

    name: str
    row: int
    strength: str
    deficit: str
    stands_for: int
    filled: bool


@dataclass(frozen=True, eq=False)
class Shortlist:
    """Models such that every other one has a member at most `radius` behind it on all benchmarks.

    Attributes
    ----------
    comparison
        The models and benchmarks that the list was chosen from.
    method, size, t, effort
        As they were asked for. If `t` is given, it decides and `size` does not.
    indices
        The members' rows in the comparison, best mean first. `names` has their names.
    radius
        The least t for which the list is a t-Pareto set.
    is_optimal
        Whether it is proved that no list of `size` models has a smaller radius or, given t, that
        no shorter list reaches t.
    size_bound, radius_bound
        Proved lower bounds on the size, given t, and on the radius, given a size. They are None
        where the method gives none.
    filled_rows
        The members that were added only to use up the budget.
    thinned
        Whether only a part of a very large front was searched. The radius counts every model.
    selector
        What chose the list, if that was not the method's own function.
    """

    comparison: Comparison
    method: str
    size: int
    t: float | None
    effort: Effort
    indices: Indices
    radius: float
    is_optimal: bool
    size_bound: int | None = None
    radius_bound: float | None = None
    filled_rows: frozenset[int] = frozenset()
    thinned: bool = False
    selector: Selector | None = None

    def __repr__(self) -> str:
        return f"Shortlist({self.names}, radius={self.radius:g}, is_optimal={self.is_optimal})"

    @property
    def method_label(self) -> str:
        """The method's name for people."""
        return METHODS[self.method].label

    @property
    def names(self) -> list[str]:
        """The shortlisted models, best mean first."""
        return self._named(self.indices)

    @property
    def shortlist(self) -> list[str]:
        """`names`, under the key that the command's JSON uses."""
        return self.names

    @cached_property
    def pareto(self) -> list[str]:
        """The models that no other beats, by name."""
        return self._named(self.comparison.front)

    @property
    def left_out(self) -> list[str]:
        """The models that lack a chosen score, by name."""
        return list(self.comparison.left_out)

    @property
    def filled(self) -> list[str]:
        """The members that were added only to use up the budget."""
        return self._named(row for row in self.indices if row in self.filled_rows)

    @property
    def promises_nothing(self) -> bool:
        """Whether the radius is at least half of the median benchmark's range.

        A model that is middling on every benchmark would promise as much by itself.
        """
        ranges = self.comparison.ranges
        return self.radius > 0 and bool(self.radius >= np.median(ranges[ranges > 0]) / 2)

    @cached_property
    def members(self) -> list[Member]:
        """Each shortlisted model's strength, largest deficit and share of the front."""
        comparison, n_members = self.comparison, len(self.indices)
        _, closest = self._closest_members
        shares = np.bincount(closest[n_members:], minlength=n_members)
        members = []
        for row, share in zip(self.indices.tolist(), shares.tolist(), strict=True):
            its_profile = profile(comparison, row)
            members.append(
                Member(
                    name=comparison.names[row],
                    row=row,
                    strength=describe.models.strength(comparison, its_profile),
                    deficit=describe.models.deficit(comparison, its_profile),
                    stands_for=share,
                    filled=row in self.filled_rows,
                )
            )
        return members

    @cached_property
    def close_rivals(self) -> list[str]:
        """The other models that no member matches on every benchmark beyond the noise, best first."""
        comparison = self.comparison
        others = np.setdiff1d(np.arange(len(comparison.names)), self.indices)
        for row in self.indices:
            others = others[~comparison.is_surely_as_good(row, others).all(axis=1)]
        return self._named(by_mean_then_name(comparison, others))

    def standing(self, name: str) -> Standing:
        """Which model beats the one of this `name`, and which member stands for it."""
        comparison = self.comparison
        if name not in comparison.names:
            hint = suggestion(name, comparison.table.scores.index) or " Check its spelling."
            raise InputError(f"The table has no model “{name}”.{hint}")
        return standing(comparison, self.indices, comparison.names.index(name))

    @cached_property
    def own_gaps(self) -> dict[str, float]:
        """The promise in each benchmark's own units.

        Places have no fixed size, so on the rank scale this is what the closest member loses.
        """
        comparison = self.comparison
        if comparison.scale != "rank":
            return comparison.own_gaps(self.radius)
        rows, closest = self._closest_members
        lost = (comparison.losses[rows[closest]] - comparison.losses[rows]).max(axis=0)
        return dict(zip(comparison.benchmarks, lost.clip(min=0).tolist(), strict=True))

    @property
    def own_promises(self) -> list[str]:
        """`own_gaps` in words; none if the radius is in the scores' own units already, or 0."""
        return describe.shortlist.own_promises(self)

    def to_frame(self) -> pd.DataFrame:
        """One row for each member, best mean first, with the list's radius and the chosen scores."""
        marks = {
            "model": self.names,
            "strength": [member.strength for member in self.members],
            "largest deficit": [member.deficit for member in self.members],
            "front models stood for": [member.stands_for for member in self.members],
            "radius of the list": float(f"{self.radius:.12g}"),
        }
        return with_scores(self.comparison, pd.DataFrame(marks))

    def _repr_html_(self) -> str:
        notes = [*self.comparison.doubts, *describe.shortlist.caveats(self)]
        return result_html(describe.shortlist.headline(self), self.to_frame(), notes)

    def to_dict(self) -> dict[str, Any]:
        """The result in plain Python values, as the command prints it with `--json`."""
        comparison = self.comparison
        return {
            "shortlist": self.names,
            "radius": self.radius,
            "is_optimal": self.is_optimal,
            "pareto": list(self.pareto),
            "left_out": self.left_out,
            "ruled_out": dict(comparison.ruled_out),
            "kept": list(comparison.constraints.keep),
            "log": sorted(comparison.logged),
            "method": self.method,
            "size": self.size if self.t is None else None,
            "t": self.t,
            "effort": self.effort,
            "size_bound": self.size_bound,
            "radius_bound": self.radius_bound,
            "thinned": self.thinned,
            "filled": self.filled,
            "promises_nothing": self.promises_nothing,
            "benchmarks": list(comparison.benchmarks),
            "higher_is_better": dict(
                zip(comparison.benchmarks, comparison.higher_is_better, strict=True)
            ),
            "scale": comparison.scale,
            "unit": comparison.unit_sentence,
            "radius_by_benchmark": self.own_gaps,
            "members": [
                {
                    "name": member.name,
                    "strength": member.strength,
                    "deficit": member.deficit,
                    "stands_for": member.stands_for,
                    "filled": member.filled,
                }
                for member in self.members
            ],
            "doubts": comparison.doubts,
            "notes": comparison.all_notes,
        }

    @cached_property
    def _closest_members(self) -> tuple[Indices, Indices]:
        """The members followed by the rest of the front, and each one's closest place in the list."""
        places = np.arange(len(self.indices))
        others = np.setdiff1d(self.comparison.front, self.indices)
        rows = np.concatenate([self.indices, others])
        risks = self.comparison.risks[rows]
        if self.comparison.scale == "rank":
            return rows, nearest_members(risks, places).member
        # Only `own_gaps` on ranks asks about the members, which may be nearly all of a large front.
        members = by_mean(risks, places)
        closest = nearest_rows(risks[members], risks[len(places) :]).member
        return rows, np.concatenate([places, members[closest]])

    def _named(self, rows: Iterable[Any]) -> list[str]:
        return [self.comparison.names[row] for row in rows]
