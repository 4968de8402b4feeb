"""The record of a pick."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd

from paretoscope.core.advice import describe
from paretoscope.core.notebook import result_html
from paretoscope.core.tables import ItemResults

from .evidence import RESAMPLES
from .names import Matching


@dataclass(frozen=True)
class Entry:
    """One tested model. Only those that compete have a `chance_best`, a `prior` and a `weight`.

    `score` is its mean on the items that count, of which it has `items`. `behind` is its gap to
    the choice on those items, negative if it is ahead, give or take `margin`; `clear` says that
    the gap is more than luck. `status` is "shortlisted", "not shortlisted", "ruled out"
    or "not in the table".
    """

    name: str
    status: str
    items: int
    score: float | None
    behind: float | None
    margin: float | None
    clear: bool
    chance_best: float | None
    prior: float | None
    weight: float | None


@dataclass(frozen=True)
class GapsFailed:
    """With every gap counted as the worst result, `winner` has the mean `score` on `n_items`."""

    winner: str
    score: float
    score_of_choice: float
    n_items: int


@dataclass(frozen=True, eq=False)
class Pick:
    """The model with the best mean on the user's items (Pareto ERM), and the evidence for it.

    Attributes
    ----------
    results, matching
        The item results, and which of the table's models their names were taken for.
    models
        Every tested model: those that compete first, best first. `choice` names the first.
    among_shortlist
        False if no shortlisted model had results, so that all tested models competed.
    untested, set_aside
        The shortlisted models without results, and the models with too few to compete.
    higher_is_better, is_rate
        The results' direction, and whether they all lie between 0 and 1.
    n_items, gaps
        How many items counted, and how missing results were treated: "none", "shared" or "worst".
    prior, temperature, seed
        The settings of the exponential weights and of the bootstrap.
    rival, items_needed
        The competitor that is hardest to tell from the choice, if there is still doubt, and a
        rough total of items that would settle it.
    shortlist
        The listed models.
    if_gaps_fail
        The winner if every missing result were the worst possible, if that is another model.
    """

    results: ItemResults
    matching: Matching
    models: tuple[Entry, ...]
    among_shortlist: bool
    untested: tuple[str, ...]
    set_aside: tuple[str, ...]
    higher_is_better: bool
    is_rate: bool
    n_items: int
    gaps: str
    prior: str
    temperature: float
    rival: str | None
    items_needed: int | None
    seed: int
    shortlist: tuple[str, ...] = ()
    if_gaps_fail: GapsFailed | None = None

    def __repr__(self) -> str:
        return f"Pick({self.choice!r}, needs_more_items={self.needs_more_items})"

    @property
    def choice(self) -> str:
        """The competitor with the best mean on the items."""
        return self.models[0].name

    @property
    def competitors(self) -> list[Entry]:
        """The models that were chosen among, best first."""
        return [entry for entry in self.models if entry.weight is not None]

    @property
    def tied(self) -> list[str]:
        """The competitors that scored the same as the choice."""
        return [entry.name for entry in self.competitors[1:] if entry.behind == 0]

    @property
    def did_better(self) -> list[Entry]:
        """The other tested models that beat the choice on the items both have, best first."""
        return [e for e in self.models if e.weight is None and (e.behind or 0) < 0]

    @property
    def clearly_better(self) -> list[Entry]:
        """Those of `did_better` that are not ruled out and whose lead is more than luck."""
        return [entry for entry in self.did_better if entry.clear and entry.status != "ruled out"]

    @property
    def needs_more_items(self) -> bool:
        """Whether some competitor cannot yet be told from the choice, or gaps decide it."""
        return self.rival is not None or self.if_gaps_fail is not None

    def to_frame(self) -> pd.DataFrame:
        """One row for every tested model, those that compete first."""
        models = self.models
        numbers = {
            "mean score": [entry.score for entry in models],
            "behind the pick": [entry.behind for entry in models],
            "± (95%)": [entry.margin for entry in models],
            "chance to be best": [entry.chance_best for entry in models],
            "exponential weight": [entry.weight for entry in models],
        }
        table = pd.DataFrame(
            {
                "model": [entry.name for entry in models],
                "status": [describe.pick.standing(self, entry) for entry in models],
                "items": [entry.items for entry in models],
                **{header: np.array(values, dtype=float) for header, values in numbers.items()},
            }
        )
        if unmatched := self.matching.unmatched:
            table["nearest in the table"] = [unmatched.get(entry.name) or "" for entry in models]
        return table

    def _repr_html_(self) -> str:
        notes = [*describe.pick.warnings(self), *describe.pick.notes(self)]
        return result_html(" ".join(describe.pick.verdict(self)), self.to_frame(), notes)

    def to_dict(self) -> dict[str, Any]:
        """The result in plain Python values, as the command prints it with `--json`."""
        return {
            "choice": self.choice,
            "tied": self.tied,
            "weights": {entry.name: entry.weight for entry in self.competitors},
            "chance_best": {entry.name: entry.chance_best for entry in self.competitors},
            "needs_more_items": self.needs_more_items,
            "rival": self.rival,
            "items_needed": self.items_needed,
            "did_better": [entry.name for entry in self.did_better],
            "among_shortlist": self.among_shortlist,
            "untested": list(self.untested),
            "set_aside": list(self.set_aside),
            "unmatched": dict(self.matching.unmatched),
            "respelled": dict(self.matching.respelled),
            "models": [asdict(entry) for entry in self.models],
            "n_items": self.n_items,
            "gaps": self.gaps,
            "layout": self.results.layout,
            "higher_is_better": self.higher_is_better,
            "prior": self.prior,
            "temperature": self.temperature,
            "resamples": RESAMPLES,
            "seed": self.seed,
            "clearly_better": [entry.name for entry in self.clearly_better],
            "if_gaps_fail": self.if_gaps_fail and asdict(self.if_gaps_fail),
            "shortlist": list(self.shortlist),
            "headline": " ".join(describe.pick.verdict(self)),
            "warnings": describe.pick.warnings(self),
            "notes": describe.pick.notes(self),
        }
