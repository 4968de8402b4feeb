"""The lesson on the two-stage estimator: one run of it, then its means over many runs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from paretoscope.core.invariance.candidates import subset_name
from paretoscope.core.invariance.experiment import (
    DETECTION_LEVEL,
    Curves,
    Experiment,
    detection_point,
    is_never_worse,
    peak,
)
from paretoscope.core.invariance.single_run import one_run, target_only_fits
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.adaptation.curves import (
    CAUTIOUS,
    RED_AREA,
    TWO_STAGE,
    coloured_name,
    excess_figure,
    excess_text,
    experiment,
    name_of,
    shift_axis,
    style_of,
    times,
)
from paretoscope.ui.scenes.adaptation.single_run import (
    EXCESS_SPAN,
    KINDS_LEGEND,
    LEGEND,
    CandidateRows,
    after_first_round,
    after_guard,
    at_end,
    candidates_figure,
    guard_figure,
    round_figure,
)
from paretoscope.ui.settings import Choice, Slider, Values, steps
from paretoscope.ui.study import Exercise, Finding, Lesson, Term, compared, lesson_step

SHIFTS = (*steps(0.0, 3.0, 0.25), *steps(3.5, 6.0, 0.5), *steps(7.0, 10.0, 1.0))
"""Closer together than the full view's, so that a slider can stop at each."""
SIZES = (30, 40, 50, 70, 100, 150, 200, 300, 400, 500, 700, 1000)
N = 100
"""The sample size of the steps that have no control for it."""
HUMP_N = 400
"""A sample size at which the hardest shift stands out."""
_FEW = 50
"""The sample size with which the step on detection opens, and which stays in its picture."""
_N_FITS = 20
_SHIFT = 3.0
"""The shift of the first step, which has no control for it."""
_COLLECTIONS = {"all": "All subsets", "none_good": "Three poor ones"}


@lesson_step(
    "target-only",
    "A fit to few samples is noisy",
    f"""
    We add six useless features to X1 to X4. A model predicts Y by adding up all ten, each times
    its coefficient.

    You could ignore the source, and fit the coefficients to the target's n samples. We call this
    [target only]. Its [excess risk] is measured from the
    {coloured("best coefficients", theme.TARGET)}.

    Each new set of samples gives another fit. Raise n until the dots settle.
    """,
    [Slider("n", "Samples n", SIZES, default=SIZES[0])],
    source="both",
    credit="Training on the target is the talk's baseline. The simulated example is ours.",
)
def noisy_fits(values: Values) -> Frame:
    """Target-only's coefficients on several samples, around the best ones."""
    causal, n = experiment("all"), values["n"]
    fits = target_only_fits(causal, n, _SHIFT, runs=_N_FITS)
    best = causal.best_coef(_SHIFT)
    places = np.arange(1, len(best) + 1)
    spread = places + np.linspace(-0.2, 0.2, _N_FITS)[:, None]
    ends = places[:, None] + [-0.38, 0.38]
    marks = plot.segments(ends, best[:, None], theme.TARGET, width=3, name="best coefficient")
    dots = plot.points(spread.ravel(), fits.ravel(), theme.INK, size=5, name="fitted coefficient")
    features = plot.axis("feature", (0.4, len(best) + 0.6), tickvals=places, showgrid=False)
    figure = Figure(
        f"{_N_FITS} fits, each to its own {n:,} samples",
        [dots | {"opacity": 0.55}, marks],
        plot.plane(features, plot.axis("coefficient", (-1.1, 1.9))),
    )
    excess = excess_text(causal.against_shift(n, [_SHIFT]).mean("target_only")[0])
    return Frame(
        {"fits": figure},
        headline=f"With {n:,} samples, the target-only fit has a mean excess risk of <b>{excess}</b>.",
    )


@lesson_step(
    "candidates",
    "The source offers candidates",
    f"""
    The source has plenty of data, so its fits are free of noise. We fit one for each subset of
    the first four features. These are the [candidates]. Those left of the dashed line beat
    target only.

    Raise the shift. The {coloured("invariant", theme.INVARIANT)} ones never get worse, but the
    [{coloured("shifted", theme.MUTED)}](shifted candidate) ones do. In practice you cannot see
    this picture, so the samples must choose.
    """,
    [Slider("s", "Shift s", SHIFTS, default=2.0)],
    source="both",
    credit="Starting from a collection of subsets is the talk's idea. The example is ours.",
)
def candidate_excess(values: Values) -> Frame:
    """Each candidate's excess risk, beside the mean one of target-only."""
    causal, shift = experiment("all"), values["s"]
    rows, by_shift = CandidateRows(causal), shift_curves("all", N)
    excess = causal.excess(causal.candidates, shift)
    target_only = by_shift.mean("target_only")[by_shift.x.tolist().index(shift)]
    every = np.ones(len(excess), dtype=bool)
    figure = rows.figure(
        "Candidates, named by their features",
        "excess risk in the target",
        EXCESS_SPAN,
        [
            plot.line([target_only] * 2, [-1, rows.top + 1], theme.INK, dash="dash", width=2),
            *rows.marks(excess, EXCESS_SPAN, kept=every, dropped=~every),
        ],
        [
            Label(target_only, rows.top - 0.2, f"target only, n = {N}"),
            *rows.labels_below(excess, EXCESS_SPAN),
        ],
    )
    better = count(int((excess < target_only).sum()), "candidate")
    return Frame(
        {"candidates": figure},
        headline=f"At s = {shift:g}, the target-only fit is beaten by <b>{better}</b> of the "
        f"{len(excess)}. The best is {rows.names[excess.argmin()]}.",
        notes=[f"{KINDS_LEGEND}. The candidate ∅ uses no feature."],
    )


def shift_curves(kind: str, n: int, *methods: str) -> Curves:
    """Two-stage, target-only and any further `methods`, with `n` samples and the collection `kind`."""
    return experiment(kind).against_shift(n, SHIFTS, methods)


@lesson_step(
    "two-stages",
    "Choose in two stages",
    f"""
    The [{TWO_STAGE} estimator](two-stage estimator) splits the samples in half. First, a
    [guard] drops the candidates that are far from a fit to one half. If none is left, it falls
    back to target only.

    Second, it uses the other half to [blend] the rest into a weighted mean, and drops those far
    from the blend. It repeats such rounds until none is dropped.

    Go through the stages, then change the shift.
    """,
    [
        Choice(
            "stage",
            "Stage",
            {"guard": "1. Guard", "blend": "2. Blend", "result": "Result"},
            default="guard",
        ),
        Slider("s", "Shift s", SHIFTS, default=4.0),
    ],
    source="both",
    credit="The talk names a two-stage estimator. Its steps here are our reconstruction.",
)
def two_stages(values: Values) -> Frame:
    """One stage of one run of the two-stage estimator."""
    causal = experiment("all")
    run, rows = one_run(causal, N, values["s"]), CandidateRows(causal)
    if values["stage"] == "guard":
        figure = guard_figure(rows, run, N // 2, is_done=True)
        headline = after_guard(rows, run)
    elif values["stage"] == "blend":
        figure = round_figure(rows, run.rounds[:1], N - N // 2)
        headline = after_first_round(rows, run)
    else:
        figure = candidates_figure(rows, run, run.survivors, show_result=True)
        headline = at_end(rows, run)
    return Frame(
        {"stage": figure},
        headline=headline,
        notes=[f"{LEGEND}. The estimator is not told which candidates are invariant."],
    )


def _worth_of_the_guard(values: Values) -> Finding:
    guarded, plain = _guarded_and_plain(values)
    return Finding(
        compared(guarded, plain, within=0.1),
        f"At s = {values['s']:g}, two-stage has {times(guarded)} the excess risk of target only, "
        f"and the plain blend has {times(plain)}.",
    )


@lesson_step(
    "guard",
    "What is the guard for?",
    f"""
    Why not skip the guard, and blend all candidates on all samples? With a good candidate on
    offer, this [{coloured_name("aggregation")}](plain blend) even beats {TWO_STAGE} here.

    The curves show excess risk divided by that of target only. Below 1, the source helps.
    """,
    [
        Choice("collection", "Candidates", _COLLECTIONS, default="all"),
        Slider("s", "Shift s", SHIFTS, default=6.0),
    ],
    source="both",
    credit="The talk compares with aggregation and with the target. The simulation is ours.",
    exercise=Exercise(
        "Which does better at s = 6 if all the candidates are poor?",
        {"more": "The plain blend", "same": "They are level", "less": "Two-stage"},
        {"collection": "none_good"},
        _worth_of_the_guard,
        "The blend has to use the candidates, however bad. The guard can reject them all, "
        "which pays once a shift has spoiled them.",
    ),
)
def with_and_without_guard(values: Values) -> Frame:
    """The two-stage estimator against a blend of all candidates."""
    found, shift = shift_curves(values["collection"], N, "aggregation"), values["s"]
    figure = _ratio_figure(found, N, ("two_stage", "aggregation"), shift, (0.01, 20), log=True)
    guarded, plain = _guarded_and_plain(values)
    return Frame(
        {"ratio": figure},
        headline=f"At s = {shift:g}, {TWO_STAGE} has <b>{times(guarded)}</b> the excess risk of "
        f"target only, and the {coloured_name('aggregation')} has <b>{times(plain)}</b>.",
        notes=[_note(values["collection"], found)],
    )


def _ratio_figure(
    found: Curves,
    n: int,
    methods: Sequence[str],
    shift: float | None,
    span: tuple[float, float],
    *,
    log: bool = False,
) -> Figure:
    """The estimators' ratios to target-only, with a dot on each at `shift` unless that is None."""
    figure = excess_figure(
        f"Compared with target only, on {n:,} samples",
        found,
        (*methods, "target_only"),
        slider=shift,
        span=span,
        log=log,
    )
    if shift is None:
        return figure
    at = SHIFTS.index(shift)
    dots = [
        plot.points(
            [shift], found.ratio(method)[[at]].clip(*span), style_of(method).colour, size=12
        )
        for method in methods
    ]
    return replace(figure, data=[*figure.data, *dots])


def _guarded_and_plain(values: Values) -> tuple[float, float]:
    found, at = shift_curves(values["collection"], N, "aggregation"), SHIFTS.index(values["s"])
    return found.ratio("two_stage")[at], found.ratio("aggregation")[at]


def _note(kind: str, found: Curves) -> str:
    note = f"{RED_AREA} Each point is a mean of {found.repetitions} runs."
    if kind != "none_good":
        return note
    names = [subset_name(subset) for subset in experiment(kind).subsets]
    best = names[_favourite(experiment(kind))]
    return f"{note} The poor candidates are {', '.join(names)}. {best} is poor only under a shift."


def _favourite(causal: Experiment) -> int:
    """The place of the best candidate in the source."""
    return int(causal.excess(causal.candidates, 0.0).argmin())


@lesson_step(
    "hard-shift",
    "A moderate shift is the hard case",
    """
    A small shift does little harm, so it hardly matters if a shifted candidate is used. A large
    shift does much harm, but the samples expose it.

    In between, a shifted candidate does harm and still passes for a good one. Drag s over the
    hump. Below the picture, the harm rises while the share of runs that are fooled falls.
    """,
    [Slider("s", "Shift s", SHIFTS, default=1.25, plays=(0.0, 6.0))],
    source="both",
    credit="The talk reports this trend. The simulation is ours.",
)
def hard_shift(values: Values) -> Frame:
    """The two-stage estimator's hump, and the two quantities that make it."""
    causal, shift = experiment("all"), values["s"]
    found, at = shift_curves("all", HUMP_N), SHIFTS.index(shift)
    top = peak(found, "two_stage")
    figure = _ratio_figure(found, HUMP_N, ("two_stage",), shift, (0, 1.15))
    hardest = Label(top.x, top.ratio, "hardest", theme.TWO_STAGE, "above")
    favourite = _favourite(causal)
    return Frame(
        {"ratio": replace(figure, labels=[hardest, *figure.labels])},
        headline=f"At s = {shift:g}, {TWO_STAGE} has <b>{times(found.ratio('two_stage')[at])}</b> "
        "the excess risk of target only.",
        readouts=[
            Readout(
                f"Excess risk of {subset_name(causal.subsets[favourite])}",
                excess_text(causal.excess(causal.candidates, shift)[favourite]),
                "the best candidate in the source",
                theme.MUTED,
            ),
            Readout(
                "Runs that use a shifted candidate",
                f"{found.outcomes['two_stage'][at].shifted_share:.0%}",
                f"of {found.repetitions} simulated runs",
                theme.MUTED,
            ),
        ],
    )


def _shift_needed(values: Values) -> Finding:
    before, after = (detection_point(shift_curves("all", n)) for n in (_FEW, values["n"]))
    assert before is not None
    assert after is not None
    return Finding(
        compared(after, before, within=0.1), f"It goes from s = {before:.1f} to s = {after:.1f}."
    )


@lesson_step(
    "detection",
    "How large a shift can you detect?",
    """
    A run [detects](detection rate) the shift if its result uses no shifted candidate. It then
    has only invariant ones, or has fallen back to target only.

    The dot marks the shift from which nine runs in ten detect it.
    """,
    [Slider("n", "Samples n", SIZES, default=_FEW)],
    source="both",
    credit="The talk reports this trend. The way of measuring it and the simulation are ours.",
    exercise=Exercise(
        f"What happens to that shift if n grows from {_FEW} to {HUMP_N}?",
        {"less": "It gets smaller", "same": "It stays", "more": "It gets larger"},
        {"n": HUMP_N},
        _shift_needed,
        "More samples can tell apart candidates with a smaller margin between them.",
    ),
    prepare=lambda values: _prepare("all"),
)
def detection(values: Values) -> Frame:
    """The detection rate for the chosen n, beside that for few samples."""
    n, level = values["n"], 100 * DETECTION_LEVEL
    few, found = shift_curves("all", _FEW), shift_curves("all", n)
    point = detection_point(found)
    reached = [] if point is None else [point]
    labels = [Label(x, level - 4, f"n = {n:,}", theme.TWO_STAGE) for x in reached]
    if n != _FEW:
        at = SHIFTS.index(2.5)
        labels.append(Label(SHIFTS[at], 100 * few.detection[at], f"n = {_FEW}", theme.MUTED))
    figure = Figure(
        "How often two-stage detects the shift",
        [
            plot.line([0, SHIFTS[-1]], [level, level], theme.BEATEN, dash="dot", width=1.5),
            plot.line(SHIFTS, 100 * few.detection, theme.BEATEN, width=2),
            plot.line(SHIFTS, 100 * found.detection, theme.TWO_STAGE, width=3.5),
            plot.points(reached, [level] * len(reached), theme.TWO_STAGE, size=12),
        ],
        plot.plane(shift_axis(), plot.axis("detection rate, %", (-2, 108))),
        labels=[*labels, Label(0.3, level, f"{DETECTION_LEVEL:.0%}", theme.MUTED, "below")],
    )
    where = "at no shift shown" if point is None else f"from <b>s = {point:.1f}</b> upward"
    return Frame(
        {"detection": figure},
        headline=f"With {n:,} samples, at least {DETECTION_LEVEL:.0%} of runs detect the shift "
        f"{where}.",
    )


def _prepare(kind: str, *methods: str) -> Iterator[float]:
    """Simulate the curves for every stop of n."""
    for done, n in enumerate(SIZES, start=1):
        shift_curves(kind, n, *methods)
        yield done / len(SIZES)


@lesson_step(
    "losses",
    "Can the source make things worse?",
    f"""
    Yes. If even the best candidate is a little worse than [target only], the guard may let it
    through, and {TWO_STAGE} loses.

    The [{CAUTIOUS}](cautious two-stage) estimator starts from the target's own fit. It moves
    toward the two-stage result only as far as noise could explain the gap between them.

    Drag n. Then try all subsets, where two-stage loses only with many samples.
    """,
    [
        Choice("collection", "Candidates", _COLLECTIONS, default="none_good"),
        Slider("n", "Samples n", SIZES, default=100),
    ],
    source="ours",
    credit="The talk promises target only's rate in n, which allows a constant factor. "
    "Measuring that factor and adding the cautious step are ours.",
    prepare=lambda values: _prepare(values["collection"], "cautious"),
)
def losses(values: Values) -> Frame:
    """Where the two-stage estimator loses to target-only, and what its cautious form does there."""
    n = values["n"]
    found = shift_curves(values["collection"], n, "cautious")
    verb = "does not lose" if is_never_worse([found], "two_stage") else "can lose"
    top, cautious = peak(found, "two_stage"), found.ratio("cautious")
    figure = _ratio_figure(found, n, ("two_stage", "cautious"), None, (0, 2.9))
    # The curves often meet at large shifts, so two-stage is named at its highest point.
    at = SHIFTS.index(8.0)
    side = "above" if found.ratio("two_stage")[at] < cautious[at] < 0.8 else "below"
    labels = [
        Label(top.x, top.ratio, name_of("two_stage"), theme.TWO_STAGE, "above"),
        Label(SHIFTS[at], cautious[at], name_of("cautious"), theme.CAUTIOUS, side),
        Label(SHIFTS[at], 1, name_of("target_only"), side="above"),
    ]
    return Frame(
        {"ratio": replace(figure, labels=labels)},
        headline=f"On these curves {TWO_STAGE} {verb}: it has up to <b>{times(top.ratio)}</b> the "
        f"excess risk of target only. For {CAUTIOUS} it is up to <b>{times(cautious.max())}</b>.",
        notes=[_note(values["collection"], found)],
    )


_TERMS = [
    Term("Estimator", "", "A rule that turns the target's samples into a predictor."),
    Term(
        "Target only",
        r"\hat\beta",
        "The linear fit with the least squared error on the target's samples. It ignores the source.",
        "lesson=target-only",
    ),
    Term(
        "Shifted candidate",
        "",
        "A model fitted in the source on features that are not invariant, so a shift can spoil it.",
        "lesson=candidates",
    ),
    Term(
        "Two-stage estimator",
        "",
        "A rule that drops implausible candidates on half of the target's samples, and blends the "
        "rest on the other half.",
        "lesson=two-stages",
    ),
    Term(
        "Blend, Q-aggregation",
        "",
        "A weighted mean of the candidates' predictions. The weights are chosen so that both the "
        "mean and its members have small errors on the samples.",
        "lesson=two-stages&stage=blend",
    ),
    Term(
        "Plain blend",
        "",
        "A weighted mean of all the candidates, chosen on all the target's samples, with no test "
        "beforehand. It is also called aggregation.",
        "lesson=guard",
    ),
    Term(
        "Detection rate",
        "",
        "The share of simulated runs in which the two-stage estimator ends with no weight on a "
        "candidate that the shift can spoil.",
        "lesson=detection",
    ),
    Term(
        "Cautious two-stage",
        "",
        "The fit to the target alone, moved toward the two-stage estimator's result: all the way if "
        "noise could explain the gap, and less the larger the gap is.",
        "lesson=losses",
    ),
    Term(
        "Shrinkage",
        "",
        "The fit to the target alone, pulled toward every candidate, most strongly toward the nearest.",
        "lesson=all",
    ),
    Term(
        "Source model",
        "",
        "The source's fit on all the features, used in the target unchanged.",
        "estimators=source-target_only",
    ),
    Term(
        "Oracle",
        "",
        "The candidate that is truly best in the target. Only a simulation can know it.",
        "lesson=all",
    ),
    Term(
        "Never worse",
        "",
        "The promise that excess risk falls with more samples as fast as for a fit to the target "
        "alone. It may still be a few times as large.",
        "view=never",
    ),
]

LESSON = Lesson(
    "adaptation",
    "Adapting with few samples",
    "When do models fitted on the source beat a fit to the target's few samples?",
    [
        noisy_fits,
        candidate_excess,
        two_stages,
        with_and_without_guard,
        hard_shift,
        detection,
        losses,
    ],
    _TERMS,
)
