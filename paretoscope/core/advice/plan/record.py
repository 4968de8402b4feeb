"""The record of a test plan."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

import pandas as pd

from paretoscope.core.advice import describe
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.caching import cached_property
from paretoscope.core.notebook import result_html
from paretoscope.core.notes import Note
from paretoscope.core.tables import ItemResults

from .entrants import Entrants, Oddities
from .learners import Learners, run_learners
from .names import Matching

Stop = Literal["sure", "close", "budget", "items", "alone", "no budget"]


@dataclass(frozen=True)
class Candidate:
    """One model that could still be chosen, with the `items` that it has run and is to run `next`.

    `score` is the plain mean of its results. `estimate` also uses the table and the pairing of
    items. `lead` is how far it is estimated to be ahead of the choice, negative if behind, and lies
    from `lead_low` to `lead_high` with 95% probability. All are None before there are results.
    """

    name: str
    items: int
    next: int
    chance_best: float
    score: float | None
    estimate: float | None
    lead: float | None
    lead_low: float | None
    lead_high: float | None


@dataclass(frozen=True, eq=False, kw_only=True)
class Plan:
    """What to run next or, when it is time to stop, which model to use.

    Attributes
    ----------
    next
        How many more items to run each model on. It is empty when it is time to stop.
    choice, chance_best
        The model to use if you stopped now, and its chance of being the best of the candidates.
    expected_loss
        How far the choice is expected to be behind the best candidate, in the results' units.
    candidates
        Every model that is considered: the choice, then the others by their chance.
    stop
        Why to stop: the choice is "sure", no rival can be more than "close", the "budget" or the
        "items" are used up, the choice is "alone", or there is "no budget". None while there is a
        next round.
    budget, used, round, rounds
        The evaluations allowed and those in the results; the next round's number, and how many.
    size, max_rounds, max_items
        The options `size`, `rounds` and `max_items`, as they were asked for.
    results, matching
        The item results, and which of the table's models their names were taken for.
    entrants
        The candidates' results, as arrays.
    higher_is_better
        The results' direction.
    pairing, clustering
        The estimated correlation between two models on one item, and between items of a cluster.
    oddities
        Signs that the results were written or read wrongly.
    gaps_favour
        The model that would be chosen if skipped items counted as failures, if that is another.
    """

    comparison: Comparison
    candidates: tuple[Candidate, ...]
    expected_loss: float | None
    stop: Stop | None
    budget: int | None
    used: int
    round: int
    rounds: int
    size: int
    max_rounds: int
    max_items: int | None
    results: ItemResults | None
    matching: Matching
    entrants: Entrants
    higher_is_better: bool
    pairing: float
    clustering: float
    oddities: Oddities
    gaps_favour: str | None

    def __repr__(self) -> str:
        return f"Plan(next={self.next}, choice={self.choice!r}, chance_best={self.chance_best:.2f})"

    @property
    def next(self) -> dict[str, int]:
        by_size = sorted(self.candidates, key=lambda candidate: -candidate.next)
        return {candidate.name: candidate.next for candidate in by_size if candidate.next}

    @property
    def choice(self) -> str:
        return self.candidates[0].name

    @property
    def chance_best(self) -> float:
        return self.candidates[0].chance_best

    @property
    def not_competing(self) -> tuple[str, ...]:
        """Models with results that are ruled out, or too far behind in a very large file."""
        return self.entrants.not_competing

    @property
    def is_rate(self) -> bool:
        """Whether all results lie between 0 and 1."""
        return self.entrants.is_rate

    @cached_property
    def learners(self) -> Learners | None:
        """What the talk's Pareto ERM and exponential weights make of the results. They decide nothing."""
        return run_learners(self.comparison, self.entrants)

    @property
    def pareto_erm(self) -> str | None:
        return self.learners.erm if self.learners else None

    @property
    def exponential_weights(self) -> dict[str, float]:
        return self.learners.weights if self.learners else {}

    def to_frame(self) -> pd.DataFrame:
        """One row for each candidate, the choice first."""
        headers = {
            "name": "model",
            "items": "items run",
            "next": "items to run next",
            "chance_best": "chance to be best",
            "score": "mean result",
            "estimate": "estimate",
            "lead": "lead over the choice",
            "lead_low": "lead, at least",
            "lead_high": "lead, at most",
        }
        frame = pd.DataFrame(map(asdict, self.candidates)).rename(columns=headers)
        frame["exponential weight"] = frame["model"].map(self.exponential_weights)
        frame = frame.astype(dict.fromkeys(frame.columns[3:], float))
        return frame.assign(**{"Pareto ERM": frame["model"] == self.pareto_erm})

    @property
    def questions(self) -> list[Note]:
        """What is still open in the reading of the table and of the results."""
        return [*self.comparison.questions, *(self.results.questions if self.results else ())]

    def to_dict(self) -> dict[str, Any]:
        """The result in plain Python values, as the command prints it with `--json`."""
        return {
            "next": self.next,
            "choice": self.choice,
            "chance_best": self.chance_best,
            "expected_loss": self.expected_loss,
            "stop": self.stop,
            "budget": self.budget,
            "used": self.used,
            "round": None if self.stop else self.round,
            "rounds": self.rounds,
            "candidates": [asdict(candidate) for candidate in self.candidates],
            "pareto_erm": self.pareto_erm,
            "exponential_weights": self.exponential_weights,
            "not_competing": list(self.not_competing),
            "unmatched": dict(self.matching.unmatched),
            "higher_is_better": self.higher_is_better,
            "pairing": self.pairing,
            "clustering": self.clustering,
            "gaps_favour": self.gaps_favour,
            "headline": describe.plan.headline(self),
            "doubts": self.comparison.doubts,
            "questions": [question.to_dict() for question in self.questions],
            "warnings": describe.plan.warnings(self),
            "notes": describe.plan.notes(self),
        }

    def _repr_html_(self) -> str:
        frame = self.to_frame().dropna(axis=1, how="all")
        if self.learners is None:
            del frame["Pareto ERM"]
        frame["chance to be best"] = frame["chance to be best"].map(describe.amounts.share)
        is_active = (frame["items run"] + frame["items to run next"] > 0) | (frame.index == 0)
        notes = [
            *self.comparison.doubts,
            *describe.plan.warnings(self),
            *describe.plan.notes(self),
        ]
        return result_html(describe.plan.headline(self), frame[is_active], notes)
