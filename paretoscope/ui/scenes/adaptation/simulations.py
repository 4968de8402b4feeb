"""Which simulated curves each view needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from paretoscope.core.invariance.candidates import collection
from paretoscope.core.invariance.experiment import Curves, Experiment
from paretoscope.core.invariance.models import default_scm
from paretoscope.ui.settings import Values

SHIFTS = (0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0)
"""The shifts at which a curve against the shift is simulated."""
SAMPLE_SIZES = (24, 30, 50, 100, 200, 400, 1000)
"""The sizes at which a curve against n is simulated."""
SMALL_N, LARGE_N = 30, 400
"""The sizes that are shown on either side of the slider's n."""

_SCM = default_scm()
_FIXED_METHODS = {
    "never": ("cautious", "two_stage", "shrinkage", "target_only", "erm"),
    "trends": ("cautious", "two_stage", "shrinkage", "target_only"),
    "detection": (),
}
"""The estimators of the views in which the user does not choose them."""


def experiment(kind: str) -> Experiment:
    """The experiment on the default model, with the collection whose key is `kind`."""
    return Experiment(_SCM, collection(_SCM, kind))


class Sweep(NamedTuple):
    """One set of curves against the shift."""

    collection: str
    n: int


@dataclass(frozen=True)
class Plan:
    """The simulations behind one view. With `quick`, those not yet cached use fewer runs."""

    collection: str
    n: int
    shift: float
    methods: tuple[str, ...]
    sweeps: tuple[Sweep, ...]
    has_curves_against_n: bool

    @classmethod
    def of(cls, values: Values) -> "Plan":
        view = values["view"]
        kind = "none_good" if view == "never" else values["collection"]
        return cls(
            collection=kind,
            n=values["n"],
            shift=values["s"],
            methods=_FIXED_METHODS.get(view, tuple(values["estimators"])),
            sweeps=_sweeps(view, kind, values["n"]),
            has_curves_against_n=view in ("samples", "never"),
        )

    @property
    def rivals(self) -> tuple[str, ...]:
        """The estimators on show that are compared with target-only."""
        return tuple(method for method in self.methods if method != "target_only")

    @property
    def lead(self) -> str | None:
        """The estimator that the headline is about, if any rival is on show."""
        return next(iter(self.rivals), None)

    def against_shift(self, quick: bool) -> list[Curves]:
        """The curves of each sweep."""
        return [
            experiment(sweep.collection).against_shift(sweep.n, SHIFTS, self.methods, quick=quick)
            for sweep in self.sweeps
        ]

    def by_n(self, curves: list[Curves]) -> dict[int, Curves]:
        """The result of `against_shift`, under the n of each sweep."""
        return {sweep.n: each for sweep, each in zip(self.sweeps, curves, strict=True)}

    def against_n(self, quick: bool) -> Curves:
        chosen = experiment(self.collection)
        return chosen.against_n(SAMPLE_SIZES, self.shift, self.methods, quick=quick)

    def at_sliders(self, kind: str | None = None, *, quick: bool = False) -> Curves:
        """The single point that the sliders are on, in the chosen collection or in `kind`."""
        chosen = experiment(kind or self.collection)
        return chosen.against_shift(self.n, [self.shift], self.methods, quick=quick)

    def prepare(self) -> Iterator[float]:
        """Simulate the curves in full, and yield the share done after each short step."""
        # A sweep is done in three parts, so that the work can be dropped soon after a slider moves.
        thirds = [SHIFTS[start::3] for start in range(3)]
        jobs = [(sweep, shifts) for sweep in self.sweeps for shifts in thirds]
        if self.has_curves_against_n:
            jobs += [(Sweep(self.collection, n), (self.shift,)) for n in SAMPLE_SIZES]
        for done, (sweep, shifts) in enumerate(jobs, start=1):
            experiment(sweep.collection).against_shift(sweep.n, shifts, self.methods)
            yield done / len(jobs)


def _sweeps(view: str, kind: str, n: int) -> tuple[Sweep, ...]:
    if view == "samples":
        return ()
    if view == "never":
        return (Sweep(kind, n),)
    if view == "collections":
        others = [other for other in ("all", "invariant", "none_good") if other != kind]
        return tuple(Sweep(each, n) for each in (kind, *others[-2:]))
    return Sweep(kind, SMALL_N), Sweep(kind, n), Sweep(kind, LARGE_N)
