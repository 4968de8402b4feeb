"""The record of a recommendation."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from paretoscope.core.advice import describe
from paretoscope.core.advice.shortlist import Shortlist, with_scores
from paretoscope.core.caching import cached_property
from paretoscope.core.notebook import result_html

from .bound import LossBound
from .costs import mean_quality


@dataclass(frozen=True)
class Reason:
    """Why a model has its place in the list.

    A model that "adds" does so most on `benchmark`, where it is `gain` ahead of those before it, in
    that benchmark's own units. A "backup" is ahead of them nowhere that has weight.
    """

    kind: Literal["kept", "best mean", "adds", "backup"]
    benchmark: str = ""
    gain: float = 0.0
    is_estimated: bool = False
    is_within_noise: bool = False


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Recommendation(Shortlist):
    """The models to try, in order, and what trying only those may cost on a new task.

    It is a `Shortlist` whose `indices` are in the order to try, so `backtest` and `pick` take it.

    Attributes
    ----------
    models
        The names, in the order to try them.
    loss_bound, confidence
        On the share `confidence` of tasks like the benchmarks, the best of the list is within
        `loss_bound` of the best model. With one benchmark they are None and 0.
    expected_loss
        The same loss on average. Both are in the units of the radius.
    radius
        As a shortlist's. It is a certificate only if no score is `estimated`.
    estimated
        The cells that were filled in: the estimate, by (model, benchmark).
    chance_on_front
        Each model's chance of being on the Pareto front, if the table has error bars.
    """

    hidden: LossBound

    def __repr__(self) -> str:
        bound = "None" if self.loss_bound is None else f"{self.loss_bound:g}"
        return (
            f"Recommendation({self.models}, loss_bound={bound}, confidence={self.confidence:.2g})"
        )

    @property
    def models(self) -> list[str]:
        return self.names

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
        comparison = self.comparison
        return {
            (comparison.names[row], comparison.benchmarks[column]): float(
                comparison.scores[row, column]
            )
            for row, column in np.argwhere(comparison.is_estimated).tolist()
        }

    @property
    def chance_on_front(self) -> dict[str, float] | None:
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
        return mean_quality(self.comparison)[0][self.indices].tolist()

    @property
    def quality_is_a_score(self) -> bool:
        """False if the mean is of scores put on a scale from 0 (worst model) to 100 (best)."""
        return mean_quality(self.comparison)[1]

    @cached_property
    def costs(self) -> pd.DataFrame:
        """The `models`' cost, latency and size, as far as the table has such columns."""
        return self.comparison.table.scores.loc[self.models, self.comparison.cost_columns]

    def to_frame(self) -> pd.DataFrame:
        """One row for each model, in the order to try: why, its mean, its costs and its scores."""
        marks: dict[str, Any] = {
            "model": self.models,
            "why": [describe.recommendation.reason(self, reason) for reason in self.reasons],
            describe.recommendation.quality_header(self): self.quality,
            "radius of the list": float(f"{self.radius:.12g}"),
        }
        return with_scores(self.comparison, pd.DataFrame(marks), costs=self.comparison.cost_columns)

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
            "size": self.size,
            "benchmarks": list(comparison.benchmarks),
            "weights": dict(comparison.weights),
            "higher_is_better": dict(
                zip(comparison.benchmarks, comparison.higher_is_better, strict=True)
            ),
            "scale": comparison.scale,
            "unit": comparison.unit_sentence,
            "headline": describe.recommendation.headline(self),
            "caveats": describe.recommendation.caveats(self),
            "doubts": comparison.doubts,
            "notes": comparison.all_notes,
        }

    def _repr_html_(self) -> str:
        notes = [*self.comparison.doubts, *describe.recommendation.caveats(self)]
        return result_html(describe.recommendation.headline(self), self.to_frame(), notes)

    def _reason(self, place: int) -> Reason:
        comparison = self.comparison
        row, earlier = int(self.indices[place]), self.indices[:place]
        if row in comparison.kept:
            return Reason("kept")
        if not place:
            return Reason("best mean")
        gains = (
            comparison.risks[earlier].min(axis=0) - comparison.risks[row]
        ) * comparison.weight_array
        column = int(gains.argmax())
        if gains[column] <= 0:
            return Reason("backup")
        rival = earlier[comparison.risks[earlier, column].argmin()]
        return Reason(
            "adds",
            comparison.benchmarks[column],
            gain=float(comparison.losses[rival, column] - comparison.losses[row, column]),
            is_estimated=bool(comparison.is_estimated[[row, rival], column].any()),
            is_within_noise=not comparison.is_surely_as_good(row, np.array([rival]))[0, column],
        )
