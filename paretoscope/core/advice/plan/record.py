"""The record of a test plan."""

from dataclasses import asdict, dataclass
from os import PathLike
from typing import Any, Literal

import pandas as pd

from paretoscope.core.advice import describe, report
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.methods import mean_order
from paretoscope.core.caching import cached_property
from paretoscope.core.notebook import result_html
from paretoscope.core.notes import Note
from paretoscope.core.tables import ItemResults

from .entrants import Entrants, Oddities
from .learners import Learners, run_learners
from .names import Matching
from .options import Failures, PlanOptions

Stop = Literal["sure", "close", "budget", "items", "alone", "no budget", "outage"]


@dataclass(frozen=True)
class Candidate:
    """One model that could still be chosen, with the `items` that it has run and is to run `next`.

    `chance_best` is its chance of being the best or, with prices and a margin, the cheapest within
    that margin of the best. `chance_within` is that of being within the margin at all.
    `score` is the plain mean of its results. `estimate` also uses the table and the pairing of
    items. `lead` is how far it is estimated to be ahead of the choice, negative if behind, and lies
    from `lead_low` to `lead_high` with 95% probability. All are None before there are results.
    """

    name: str
    items: int
    next: int
    chance_best: float
    chance_within: float
    score: float | None
    estimate: float | None
    lead: float | None
    lead_low: float | None
    lead_high: float | None
    price: float | None


@dataclass(frozen=True, eq=False, kw_only=True)
class Plan:
    """What to run next or, when it is time to stop, which model to use.

    Attributes
    ----------
    next
        How many more items to run each model on. It is empty when it is time to stop.
    choice, chance_best
        The model to use if you stopped now, and its chance of being the best of the candidates or,
        with prices and a margin, the cheapest of those within that margin of the best.
    headline, warnings
        The answer in words, and what to put right or know before acting on it.
    expected_loss
        How far the choice is expected to be behind the best candidate, in the results' units.
    candidates
        Every model that is considered: the choice, then the others by their chance.
    stop
        Why to stop: the choice is "sure", no rival can be more than "close", the "budget" or the
        "items" are used up, the choice is "alone", there is "no budget", or an "outage" ended
        a run. None while there is a next round.
    used, spent
        The evaluations so far, failed ones included, and what they took of the `budget`.
    round, rounds
        The next round's number, and how many there are.
    comparison, options, failures
        The table, if there is one; what was asked for; and what went wrong in `run`.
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

    comparison: Comparison | None
    options: PlanOptions
    failures: Failures
    candidates: tuple[Candidate, ...]
    expected_loss: float | None
    stop: Stop | None
    used: int
    spent: float
    round: int
    rounds: int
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
    def chance_within(self) -> float:
        """The choice's chance of being within the margin of the best."""
        return self.candidates[0].chance_within

    @property
    def budget(self) -> float | None:
        return self.options.budget

    @property
    def seeks_bargain(self) -> bool:
        """Whether the question is for the cheapest model that is good enough, and not for the best."""
        return bool(self.options.margin) and len({one.price for one in self.candidates}) > 1

    @property
    def first_by_mean(self) -> str | None:
        """The model with the table's best weighted mean, if there is a table."""
        if self.comparison is None:
            return None
        return self.comparison.names[mean_order(self.comparison, 1)[0]]

    @property
    def headline(self) -> str:
        return describe.plan.headline(self)

    @property
    def warnings(self) -> list[str]:
        return describe.plan.warnings(self)

    @property
    def doubts(self) -> list[str]:
        """What may have been misread in the table."""
        return self.comparison.doubts if self.comparison else []

    @property
    def not_competing(self) -> tuple[str, ...]:
        """Models with results that are ruled out, or hopelessly far behind."""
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
            "chance_within": "chance to be within the margin",
            "score": "mean result",
            "estimate": "estimate",
            "lead": "lead over the choice",
            "lead_low": "lead, at least",
            "lead_high": "lead, at most",
        }
        frame = pd.DataFrame(map(asdict, self.candidates)).rename(columns=headers)
        frame = frame.drop(columns=[] if self.options.margin else headers["chance_within"])
        frame = frame.drop(columns="price" if self.options.cost is None else [])
        frame["exponential weight"] = frame["model"].map(self.exponential_weights)
        frame = frame.astype(dict.fromkeys(frame.columns[3:], float))
        return frame.assign(**{"Pareto ERM": frame["model"] == self.pareto_erm})

    @property
    def questions(self) -> list[Note]:
        """What is still open in the reading of the table and of the results."""
        return [note for part in (self.comparison, self.results) if part for note in part.questions]

    def to_dict(self) -> dict[str, Any]:
        """The result in plain Python values, as the command prints it with `--json`."""
        return {
            "next": self.next,
            "choice": self.choice,
            "chance_best": self.chance_best,
            "chance_within": self.chance_within,
            "margin": self.options.margin,
            "expected_loss": self.expected_loss,
            "stop": self.stop,
            "budget": self.budget,
            "used": self.used,
            "spent": self.spent,
            "round": None if self.stop else self.round,
            "rounds": self.rounds,
            "candidates": [asdict(candidate) for candidate in self.candidates],
            "pareto_erm": self.pareto_erm,
            "exponential_weights": self.exponential_weights,
            "not_competing": list(self.not_competing),
            "failed": dict(self.failures.evaluations),
            "dropped": list(self.failures.dropped),
            "unmatched": dict(self.matching.unmatched),
            "higher_is_better": self.higher_is_better,
            "pairing": self.pairing,
            "clustering": self.clustering,
            "gaps_favour": self.gaps_favour,
            "headline": self.headline,
            "doubts": self.doubts,
            "questions": [question.to_dict() for question in self.questions],
            "warnings": self.warnings,
            "notes": describe.plan.notes(self),
        }

    def write_report(self, path: str | PathLike[str], *, task: str = "") -> None:
        """Write the decision as a page of HTML to pass on, under the name of your `task`."""
        report.write_report(path, report.report_file(None, self, task=task))

    def _repr_html_(self) -> str:
        frame = self.to_frame().dropna(axis=1, how="all")
        if self.learners is None:
            del frame["Pareto ERM"]
        frame["chance to be best"] = frame["chance to be best"].map(describe.amounts.share)
        is_active = (frame["items run"] + frame["items to run next"] > 0) | (frame.index == 0)
        notes = [*self.doubts, *self.warnings, *describe.plan.notes(self)]
        return result_html(self.headline, frame[is_active], notes)
