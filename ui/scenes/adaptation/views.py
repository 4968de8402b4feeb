"""The views made of simulated curves, and the work that each needs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from paretoscope.core.invariance.candidates import COLLECTIONS, collection, subset_name
from paretoscope.core.invariance.experiment import Curves, Experiment, peak
from paretoscope.core.invariance.models import default_scm
from paretoscope.core.phrases import count
from paretoscope.ui.frame import Figure, Frame
from paretoscope.ui.settings import Values

from . import figures, words
from .figures import NS, SHIFTS, STYLES, times

FEW, MANY = 30, 400
_SCM = default_scm()
_ON_TRIAL = ("two_stage", "shrinkage", "target_only", "erm")
_SHADE = "Target only wins in the red area. Values below the axis lie along its foot."
_BANDS = "Bands hold the middle half of the runs."


def experiment(kind: str) -> Experiment:
    return Experiment(_SCM, collection(_SCM, kind))


@dataclass(frozen=True)
class Plan:
    """The curves of a view: against the shift for each (collection, n), and perhaps against n."""

    kind: str
    n: int
    s: float
    methods: tuple[str, ...]
    by_shift: tuple[tuple[str, int], ...]
    has_by_n: bool

    @classmethod
    def of(cls, values: Values) -> "Plan":
        view, n = values["view"], values["n"]
        kind = "none_good" if view == "never" else values["collection"]
        methods = {"never": _ON_TRIAL, "trends": _ON_TRIAL[:3], "detection": ()}
        others = [other for other in ("all", "invariant", "none_good") if other != kind][-2:]
        pairs = {
            "collections": tuple((each, n) for each in (kind, *others)),
            "samples": (),
            "never": ((kind, n),),
        }
        return cls(
            kind,
            n,
            values["s"],
            methods.get(view, tuple(values["estimators"])),
            pairs.get(view, ((kind, FEW), (kind, n), (kind, MANY))),
            view in ("samples", "never"),
        )

    def curves(self, quick: bool) -> list[Curves]:
        return [
            experiment(kind).against_shift(n, SHIFTS, self.methods, quick=quick)
            for kind, n in self.by_shift
        ]

    def by_n(self, quick: bool) -> Curves:
        return experiment(self.kind).against_n(NS, self.s, self.methods, quick=quick)

    def here(self, kind: str = "", *, quick: bool = False) -> Curves:
        """The one point that the sliders are on."""
        chosen = experiment(kind or self.kind)
        return chosen.against_shift(self.n, [self.s], self.methods, quick=quick)

    def named(self, curves: Sequence[Curves]) -> dict[int, Curves]:
        return {n: each for (_, n), each in zip(self.by_shift, curves, strict=True)}


def prepare(values: Values) -> Iterator[float]:
    plan = Plan.of(values)
    thirds = [SHIFTS[start::3] for start in range(3)]
    jobs = [(kind, n, shifts) for kind, n in plan.by_shift for shifts in thirds]
    jobs += [(plan.kind, n, (plan.s,)) for n in NS if plan.has_by_n]
    for done, (kind, n, shifts) in enumerate(jobs, start=1):
        experiment(kind).against_shift(n, shifts, plan.methods)
        yield done / len(jobs)


def draw(values: Values, quick: bool) -> Frame:
    plan, is_ratio = Plan.of(values), values["scale"] == "ratio"
    if values["view"] in ("shift", "collections"):
        side_by_side = _three_n if values["view"] == "shift" else _three_collections
        return side_by_side(plan, quick, is_ratio)
    views = {"samples": _by_n, "trends": _trends, "detection": _detection, "never": _never}
    return views[values["view"]](plan, quick)


def _side_by_side(
    plan: Plan, titles: Sequence[str], curves: Sequence[Curves], is_ratio: bool
) -> dict[str, Figure]:
    return {
        name: figures.excess_figure(
            title,
            each,
            plan.methods,
            at=plan.s,
            is_ratio=is_ratio,
            is_named=name == "left",
            points=words.peak_label(each, is_ratio=is_ratio and "two_stage" in plan.methods),
        )
        for name, title, each in zip(("left", "middle", "right"), titles, curves, strict=True)
    }


def _three_n(plan: Plan, quick: bool, is_ratio: bool) -> Frame:
    curves, here = plan.curves(quick), plan.here()
    titles = (f"Few samples: n = {FEW}", f"Your choice: n = {plan.n:,}", f"Many: n = {MANY}")
    return Frame(
        _side_by_side(plan, titles, curves, is_ratio),
        headline=f"{words.standing(here, plan.n, plan.methods)} {words.shape(curves[1])}.",
        readouts=words.trends(plan.named(curves)),
        notes=[words.note(curves, _SHADE * is_ratio)],
    )


def _three_collections(plan: Plan, quick: bool, is_ratio: bool) -> Frame:
    curves, kinds = plan.curves(quick), [kind for kind, _ in plan.by_shift]
    sizes = [count(len(experiment(kind).subsets), "candidate") for kind in kinds]
    names = [COLLECTIONS[kind] for kind in kinds]
    titles = [f"“{name}”: {size}" for name, size in zip(names, sizes, strict=True)]
    worst = [f"<b>{times(peak(each, 'two_stage').ratio)}</b>" for each in curves]
    return Frame(
        _side_by_side(plan, titles, curves, is_ratio),
        headline=f"At n = {plan.n:,}, from left to right, {words.TWO_STAGE} has at worst "
        f"{worst[0]}, {worst[1]} and {worst[2]} target only's excess risk.",
        readouts=[
            words.now(plan.here(kind, quick=quick), "two_stage", f"two-stage's excess: {name}")
            for kind, name in zip(kinds, names, strict=True)
        ],
        notes=[words.note(curves, _SHADE * is_ratio)],
    )


def _by_n(plan: Plan, quick: bool) -> Frame:
    curves, here = plan.by_n(quick), plan.here()
    title = f"Excess risk against n, at s = {plan.s:g}"
    return Frame(
        {
            "excess": figures.excess_figure(title, curves, plan.methods, at=plan.n, is_ratio=False),
            "detection": figures.detection_figure(
                "Detection rate", {"two-stage": curves}, at=plan.n, own="two-stage"
            ),
        },
        headline=words.standing(here, plan.n, plan.methods),
        readouts=[words.now(here, method) for method in plan.methods[:4]],
        notes=[words.note([curves], _BANDS)],
        columns=(2, 1),
    )


def _rates(title: str, plan: Plan, by_n: Mapping[int, Curves]) -> Figure:
    lines = {"your n" if n == plan.n else f"n = {n:,}": by_n[n] for n in sorted(by_n)}
    return figures.detection_figure(title, lines, at=plan.s, own="your n")


def _trends(plan: Plan, quick: bool) -> Frame:
    curves = plan.curves(quick)
    by_n = plan.named(curves)
    first = "never does worse than" if words.is_never_worse(by_n) else "can do worse than"
    title = f"1. Never worse? n = {plan.n:,}"
    return Frame(
        {
            "worse": figures.excess_figure(title, curves[1], plan.methods, at=plan.s),
            "hump": figures.hump_figure("2. Harder, then easier", by_n, at=plan.s, own=plan.n),
            "detection": _rates("3. More samples detect sooner", plan, by_n),
        },
        headline=f"With this collection {words.TWO_STAGE} {first} target only. "
        f"{words.shape(curves[1])} at n = {plan.n:,}.",
        readouts=words.trends(by_n),
        notes=[words.note(curves, "The trends are the talk's; the curves are ours.")],
    )


def _detection(plan: Plan, quick: bool) -> Frame:
    curves = plan.curves(quick)
    by_n = plan.named(curves)
    why = "The guard rejects a perfect candidate 5% of the time."
    return Frame(
        {
            "detection": _rates("Detection rate", plan, by_n),
            "endings": figures.endings_figure(
                f"How the runs end, n = {plan.n:,}", curves[1], at=plan.s
            ),
        },
        headline=words.detection_sentence(by_n),
        readouts=words.endings(plan.here(), plan.n),
        notes=[words.note(curves, why, "Invariant need not mean good.")],
    )


def _never(plan: Plan, quick: bool) -> Frame:
    (curves,), by_n = plan.curves(quick), plan.by_n(quick)
    top, erm = peak(curves, "two_stage"), peak(curves, "erm")
    members = ", ".join(map(subset_name, experiment(plan.kind).subsets))
    return Frame(
        {
            "factor": figures.excess_figure(
                f"Not promised: a factor of at most 1 (n = {plan.n:,})",
                curves,
                plan.methods,
                at=plan.s,
                points=words.peak_label(curves),
            ),
            "rate": figures.excess_figure(
                f"Promised: target only's rate in n (s = {plan.s:g})",
                by_n,
                plan.methods,
                at=plan.n,
                is_ratio=False,
            ),
        },
        headline=f"“Never worse” is a rate, not a factor: with no good candidate {words.TWO_STAGE} "
        f"reaches <b>{times(top.ratio)}</b> target only's excess, and {STYLES['erm'].words} "
        f"<b>{times(erm.ratio)}</b>.",
        readouts=[words.worst({plan.n: curves}, m) for m in plan.methods if m != "target_only"],
        notes=[words.note([curves, by_n], f"The candidates are {members}.", _BANDS)],
    )
