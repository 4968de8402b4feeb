"""The models to try first, and what trying only those may cost. See docs/reference/recommend.md."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from os import PathLike
from typing import Any, Literal

import numpy as np
import pandas as pd

from paretoscope.core.arguments import as_choice
from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import cached_property
from paretoscope.core.defaults import DEFAULT_SIZE, Effort, Missing
from paretoscope.core.errors import InputError
from paretoscope.core.notebook import result_html
from paretoscope.core.pareto.dominance import (
    as_effort,
    as_size,
    as_t,
    by_mean,
    nearest_members,
    nearest_rows,
)
from paretoscope.core.phrases import suggestion
from paretoscope.core.tables import TableSource

from . import bound, describe, report
from .comparison import Comparison, Weights, compare_source
from .costs import mean_quality
from .folds import Columns, Groups, families_of
from .methods import METHODS, Request, Selection, by_mean_then_name, select
from .standings import Profile, Standing, marked_table, profile, standing, with_scores


@dataclass(frozen=True)
class Member:
    """A listed model, with its `strength` and its largest `deficit` in words.

    `stands_for` counts the other models of the front, not themselves listed, to which it is
    the closest member. `filled` says that it was added only to fill the list up.
    """

    name: str
    strength: str
    deficit: str
    stands_for: int
    filled: bool


@dataclass(frozen=True)
class Reason:
    """Why a model has its place in the list.

    A model that "adds" does so most on `benchmark`, where it is `gain` ahead of those before it, in
    that benchmark's own units. A first model is "best overall" if its
    mean is not the best, as when a cost counts. A "backup" is ahead of them nowhere that has weight.
    """

    kind: Literal["kept", "best mean", "tied", "best overall", "adds", "backup"]
    benchmark: str = ""
    gain: float = 0.0
    is_estimated: bool = False
    is_within_noise: bool = False


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Recommendation(Selection):
    """The models to try, in order, and what trying only those may cost.

    Attributes
    ----------
    models
        The names, in the order to try them. `indices` are their rows in the `comparison`.
    loss_bound, confidence
        On the share `confidence` of tasks like the benchmarks, the best of the list is within
        `loss_bound` of the best model. With one benchmark they are None and 0.
    expected_loss
        The same loss on average. Both are in the units of t.
    radius
        The least t such that every model has a member at most t behind it on all benchmarks. It is
        a certificate only if no score is `estimated`.
    is_optimal
        Whether it is proved that no list of `size` models has a smaller radius or, given t, that
        no shorter list reaches t.
    size_bound, radius_bound
        A cover's proved lower bounds: on the size, given t, and on the radius, given a size.
    thinned
        Whether only a part of a very large front was searched. The radius counts every model.
    method, size, t, effort
        As they were asked for. If `t` is given, it decides and `size` does not.
    families
        For each benchmark in one of the user's groups, that group.
    """

    comparison: Comparison
    method: str
    size: int
    t: float | None
    effort: Effort
    families: dict[str, Columns]

    def __repr__(self) -> str:
        bound = "None" if self.loss_bound is None else f"{self.loss_bound:g}"
        return (
            f"Recommendation({self.models}, loss_bound={bound}, confidence={self.confidence:.2g})"
        )

    @property
    def request(self) -> Request:
        return Request(self.method, self.size, self.t, self.effort)

    @property
    def method_label(self) -> str:
        """The method's name for people."""
        return METHODS[self.method].label

    @property
    def is_about_radius(self) -> bool:
        """Whether a t or another method was asked for, so that the radius is what the user compares."""
        return self.t is not None or self.method != "portfolio"

    @property
    def headline(self) -> str:
        """The answer in words."""
        return describe.recommendation.headline(self)

    @property
    def warnings(self) -> list[str]:
        """What may have been misread, and what the answer rests on."""
        return [*self.comparison.doubts, *describe.recommendation.limits(self)]

    @property
    def models(self) -> list[str]:
        return self._named(self.indices)

    @cached_property
    def hidden(self) -> bound.LossBound:
        """What lists that were chosen this way lost on hidden benchmarks."""
        if len(self.indices) == len(self.comparison.names):
            return bound.LossBound({}, expected=0.0, bound=0.0, confidence=1.0, n_families=0)
        return bound.loss_bound(self.comparison, self.request, self.families)

    @property
    def has_quick_bound(self) -> bool:
        """Whether `hidden` costs so little that it can follow a slider."""
        return bound.is_quick(self.comparison, self.request)

    @property
    def expected_loss(self) -> float | None:
        return self.hidden.expected

    @property
    def loss_bound(self) -> float | None:
        return self.hidden.bound

    @property
    def confidence(self) -> float:
        return self.hidden.confidence

    @cached_property
    def estimated(self) -> dict[tuple[str, str], float]:
        """The cells that were filled in: the estimate, by (model, benchmark)."""
        comparison = self.comparison
        return {
            (comparison.names[row], comparison.benchmarks[column]): float(
                comparison.scores[row, column]
            )
            for row, column in np.argwhere(comparison.is_estimated).tolist()
        }

    @property
    def chance_on_front(self) -> dict[str, float] | None:
        """Each model's chance of being on the Pareto front, if the table has error bars."""
        chances = self.comparison.chance_on_front
        if chances is None:
            return None
        return dict(zip(self.comparison.names, chances.tolist(), strict=True))

    @cached_property
    def reasons(self) -> list[Reason]:
        """Why each of the `models` has its place."""
        return [self._reason(place) for place in range(len(self.indices))]

    @cached_property
    def quality(self) -> list[float]:
        """Each of the `models`' weighted mean. See `quality_is_a_score`."""
        return self._means[0][self.indices].tolist()

    @property
    def quality_is_a_score(self) -> bool:
        """False if the mean is of scores put on a scale from 0 (worst model) to 100 (best)."""
        return self._means[1]

    @cached_property
    def costs(self) -> pd.DataFrame:
        """The `models`' cost, latency and size, as far as the table has such columns."""
        return self.comparison.table.scores.loc[self.models, self.comparison.cost_columns]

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
        """The members that were added only to fill a cover up to `size`."""
        return self._named(row for row in self.indices if row in self.filled_rows)

    @property
    def promises_nothing(self) -> bool:
        """Whether the radius is at least half of the median benchmark's range.

        A model that is middling on every benchmark would promise as much by itself.
        """
        ranges = self.comparison.ranges
        return self.radius > 0 and bool(self.radius >= np.median(ranges[ranges > 0]) / 2)

    def profile(self, place: int) -> Profile:
        """The strengths and weaknesses of the model at this place in the list."""
        return profile(self.comparison, int(self.indices[place]))

    @cached_property
    def members(self) -> list[Member]:
        """Each listed model's strength, largest deficit and share of the front."""
        comparison, n_members = self.comparison, len(self.indices)
        _, closest = self._closest_members
        shares = np.bincount(closest[n_members:], minlength=n_members).tolist()
        profiles = map(self.profile, range(n_members))
        return [
            Member(
                name=comparison.names[row],
                strength=describe.models.strength(comparison, its_profile),
                deficit=describe.models.deficit(comparison, its_profile),
                stands_for=share,
                filled=row in self.filled_rows,
            )
            for row, its_profile, share in zip(self.indices.tolist(), profiles, shares, strict=True)
        ]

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

    def why(self, name: str) -> str:
        """Say why the model of this `name` is in the list, or why it is not."""
        return describe.models.explain(self, name)

    @cached_property
    def own_gaps(self) -> dict[str, float]:
        """The radius in each benchmark's own units.

        Places have no fixed size, so on the rank scale this is what the closest member loses.
        """
        comparison = self.comparison
        if comparison.scale != "rank":
            return comparison.own_gaps(self.radius)
        rows, closest = self._closest_members
        lost = (comparison.losses[rows[closest]] - comparison.losses[rows]).max(axis=0)
        return dict(zip(comparison.benchmarks, lost.clip(min=0).tolist(), strict=True))

    def to_frame(self) -> pd.DataFrame:
        """One row for each model, in the order to try: why, its mean, its costs and its scores."""
        marks: dict[str, Any] = {
            "model": self.models,
            **describe.recommendation.why_columns(self, len(self.indices)),
            describe.recommendation.quality_header(self): self.quality,
            "radius of the list": float(f"{self.radius:.12g}"),
        }
        return with_scores(self.comparison, pd.DataFrame(marks), costs=self.comparison.cost_columns)

    def write_report(self, path: str | PathLike[str], *, task: str = "") -> None:
        """Write the list as a page of HTML to pass on, under the name of your `task`."""
        report.write_report(path, report.report_file(self, None, task=task))

    def marked_table(self) -> pd.DataFrame:
        """One row for every model of the table, with who beats it and which member stands for it."""
        return marked_table(self.comparison, self.indices)

    def to_dict(self) -> dict[str, Any]:
        """The result in plain Python values, as the command prints it with `--json`."""
        comparison = self.comparison
        costs = self.costs.astype(object).where(self.costs.notna(), None)
        return {
            "models": self.models,
            "expected_loss": self.expected_loss,
            "loss_bound": self.loss_bound,
            "confidence": self.confidence,
            "hidden_losses": self.hidden.losses,
            "radius": self.radius,
            "radius_is_certificate": not self.estimated,
            "radius_by_benchmark": self.own_gaps,
            "is_optimal": self.is_optimal,
            "size_bound": self.size_bound,
            "radius_bound": self.radius_bound,
            "thinned": self.thinned,
            "promises_nothing": self.promises_nothing,
            "filled": self.filled,
            "members": [asdict(member) for member in self.members],
            "estimated": [
                {"model": model, "benchmark": benchmark, "value": value}
                for (model, benchmark), value in self.estimated.items()
            ],
            "chance_on_front": self.chance_on_front,
            "costs": costs.to_dict(orient="index"),
            "n_models": len(comparison.names),
            "pareto": list(self.pareto),
            "left_out": self.left_out,
            "ruled_out": dict(comparison.ruled_out),
            "kept": list(comparison.constraints.keep),
            "log": sorted(comparison.logged),
            "method": self.method,
            "size": self.size if self.t is None else None,
            "t": self.t,
            "effort": self.effort,
            "benchmarks": list(comparison.benchmarks),
            "weights": dict(comparison.weights),
            "higher_is_better": dict(
                zip(comparison.benchmarks, comparison.higher_is_better, strict=True)
            ),
            "scale": comparison.scale,
            "unit": comparison.unit_sentence,
            "headline": self.headline,
            "caveats": describe.recommendation.caveats(self),
            "warnings": self.warnings,
            "doubts": comparison.doubts,
            "questions": [question.to_dict() for question in comparison.questions],
            "notes": comparison.all_notes,
        }

    def _repr_html_(self) -> str:
        notes = [*self.comparison.doubts, *describe.recommendation.caveats(self)]
        return result_html(self.headline, self.to_frame(), notes)

    def _reason(self, place: int) -> Reason:
        comparison = self.comparison
        row, earlier = int(self.indices[place]), self.indices[:place]
        if row in comparison.kept:
            return Reason("kept")
        is_top = self._has_best_mean
        if not place:
            if not is_top[row]:
                return Reason("best overall")
            return Reason("tied" if is_top.sum() > 1 else "best mean")
        gains = (
            comparison.risks[earlier].min(axis=0) - comparison.risks[row]
        ) * comparison.weight_array
        column = int(gains.argmax())
        if gains[column] <= 0:
            return Reason("tied" if is_top[row] and is_top[earlier].any() else "backup")
        rival = earlier[comparison.risks[earlier, column].argmin()]
        return Reason(
            "adds",
            comparison.benchmarks[column],
            gain=float(comparison.losses[rival, column] - comparison.losses[row, column]),
            is_estimated=bool(comparison.is_estimated[[row, rival], column].any()),
            is_within_noise=not comparison.is_surely_as_good(row, np.array([rival]))[0, column],
        )

    @cached_property
    def _means(self) -> tuple[Floats, bool]:
        return mean_quality(self.comparison)

    @cached_property
    def _has_best_mean(self) -> Mask:
        quality = self._means[0]
        return np.asarray(quality >= quality.max() - 1e-9 * np.ptp(quality))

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


def recommend(
    table: TableSource,
    size: int = DEFAULT_SIZE,
    *,
    method: str | None = None,
    t: float | None = None,
    weights: Weights | None = None,
    missing: Missing = "estimate",
    groups: Groups | None = None,
    benchmarks: Iterable[str] | None = None,
    higher: Iterable[str] = (),
    lower: Iterable[str] = (),
    scale: str = "auto",
    effort: Effort = "normal",
    limit: Iterable[str] = (),
    keep: Iterable[str] = (),
    exclude: Iterable[str] = (),
    log: Iterable[str] = (),
    tolerance: Mapping[str, object] | Iterable[str] = (),
) -> Recommendation:
    """Recommend the models to try first on a new task, and say what skipping the rest may cost.

    Parameters
    ----------
    table
        A DataFrame, a table from `read_table`, or a file's path or bytes.
    size
        How many models to list. It is ignored if `t` is given.
    method
        "portfolio" takes the best model on average, then each time the one that adds most to those
        before it. "cover" has the smallest radius, and "mean" the best mean scores. The default is
        "portfolio" or, if `t` is given, "cover".
    t
        List as few models as keep the radius within this, in the units that `scale` sets.
    weights
        How much each benchmark resembles the task, as in {"GSM8K": 3}. The others have weight 1.
    missing
        "estimate" to fill in missing scores, or "drop" to leave out the models that lack one.
    groups
        Lists of related benchmarks. The bound hides each list together and counts it as one task.
    benchmarks
        The columns to compare on. By default, those that the reader took for benchmarks.
    higher, lower
        Columns in which higher, or lower, is better, whatever was guessed.
    scale
        The unit of t: "raw" (the scores' own), "range" (a column's range), "rank" (its ranking),
        or "auto", which is raw if the columns share a unit and range otherwise.
    effort
        How hard to search for a cover on three or more benchmarks: "quick", "normal" or "thorough".
    limit
        Rules that a model must meet to be compared, such as "size<=13" or "licence=MIT".
    keep, exclude
        Models that the list must hold, and models to rule out.
    log
        Columns to compare by ratio, as suits a cost.
    tolerance
        What t = 1 means on each benchmark, as in {"accuracy": 1, "cost": "10%"}.

    Returns
    -------
    Recommendation
        The models in the order to try them, a bound on the loss with its confidence, and the radius.

    Examples
    --------
    >>> file = b"model,a,b,c\\nA,90,60,70\\nB,60,85,65\\nC,70,70,72\\nD,50,50,50\\n"
    >>> recommend(file, 2)
    Recommendation(['A', 'B'], loss_bound=20, confidence=0.75)
    >>> recommend(file, t=20).models
    ['C']
    """
    comparison = compare_source(
        table,
        benchmarks=benchmarks,
        higher=higher,
        lower=lower,
        scale=scale,
        weights=weights,
        missing=missing,
        limit=limit,
        keep=keep,
        exclude=exclude,
        log=log,
        tolerance=tolerance,
    )
    return recommend_from(comparison, size, method=method, t=t, effort=effort, groups=groups)


def recommend_from(
    comparison: Comparison,
    size: int = DEFAULT_SIZE,
    *,
    method: str | None = None,
    t: float | None = None,
    effort: Effort = "normal",
    groups: Groups | None = None,
) -> Recommendation:
    """Recommend from a comparison, which keeps its front between calls. See `recommend`."""
    if method is None:
        method = "portfolio" if t is None else "cover"
    request = Request(
        as_choice(method, METHODS, "method"),
        as_size(size) if t is None else DEFAULT_SIZE,
        None if t is None else as_t(t),
        as_effort(effort),
    )
    families = families_of(comparison.table, groups)
    selection = select(comparison, request)
    return Recommendation(
        **vars(selection), **vars(request), comparison=comparison, families=families
    )
