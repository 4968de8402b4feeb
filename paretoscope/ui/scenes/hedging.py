"""The page /hedging: the chord and the bulge, beside the rates of selecting and of hedging."""

import numpy as np

from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning.hedging import bulge, dictionary, tie_weight, worst_excess
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.fronts import risk_plane
from paretoscope.ui.settings import Slider, Values, steps
from paretoscope.ui.workspace import Workspace

# All are even. On the flat front an odd n has no tie, and would make the curves zigzag.
NS = (*(m * 10**power for power in range(3) for m in (10, 14, 20, 30, 40, 50, 70)), 10_000)

SHAPE = Slider(
    "p",
    "Shape p",
    (*steps(1.0, 1.2, 0.02), *steps(1.25, 2.0, 0.05), *steps(2.1, 3.0, 0.1)),
    default=2.0,
    help="At 1 the front is flat. A larger p makes it bulge more.",
)
SAMPLES = Slider("n", "Samples n", NS, default=1000)

SELECTING_COLOUR, HEDGING_COLOUR = theme.MUTED, theme.MU
SELECTING = coloured("selecting", SELECTING_COLOUR)
_HEDGING = coloured("hedging", HEDGING_COLOUR)
_NOTE = (
    "The talk only names this result. The example is ours, and proves nothing about other fronts "
    "or losses. Each learner is scored on its own worst target, against the best of the three models."
)

MEMBER_NAMES = ("specialist 1", "all-rounder", "specialist 2")
_RATE_SPAN = (1.5e-5, 0.1)

_FALL_BETWEEN = (100, 10_000)


def hedging_scene(workspace: Workspace) -> Scene:
    return Scene("hedging", [SHAPE, SAMPLES], _draw)


def _draw(values: Values, quick: bool) -> Frame:
    p, n = values["p"], values["n"]
    tie, ends = bulge(p, tie_weight(p)), worst_excess(p, _FALL_BETWEEN)
    between = "from n = {:,} to n = {:,}".format(*_FALL_BETWEEN)
    falls = [
        Readout(f"{name}: the excess falls", f"{number(first / last, 2)}-fold", between, colour)
        for name, (first, last), colour in (
            ("Selecting", ends.selecting, SELECTING_COLOUR),
            ("Hedging", ends.hedging, HEDGING_COLOUR),
        )
    ]
    gain = Readout(
        "The bulge lowers the risk by",
        number(tie.gain, 2),
        f"at w = {tie.w:.2f}, where the models tie",
        HEDGING_COLOUR,
    )
    return Frame(
        {"front": bulge_figure(p), "rates": rates_figure(p, n)},
        headline=rates_headline(p, n),
        readouts=[gain, *falls],
        notes=[*why_it_rose(p, n), _NOTE],
        columns=(1, 1.4),
    )


def bulge_figure(p: float) -> Figure:
    """The chords between the models, the front beyond them, and its best point where two of them tie."""
    found = bulge(p, tie_weight(p))
    members, front = dictionary(p), Shape("lp", p=p).front(201).risks
    front = front[front[:, 0].argsort()]
    best = np.reshape(found.point if found.gain else (), (-1, 2))
    outline, beside_chord = np.r_[front, members[::-1]], members[1:].mean(axis=0) + 0.03
    return Figure(
        "The front bulges past its chords" if p > 1 else "A flat front has no bulge",
        [
            plot.area(outline[:, 0], outline[:, 1], HEDGING_COLOUR, opacity=0.25),
            front_line(p),
            plot.line(members[:, 0], members[:, 1], SELECTING_COLOUR, width=2, dash="dash"),
            member_dots(p),
            plot.points(
                best[:, 0], best[:, 1], HEDGING_COLOUR, size=16, symbol=theme.TARGET_SYMBOL
            ),
        ],
        risk_plane(),
        labels=[
            *(Label(x, y, "best point", HEDGING_COLOUR, "left") for x, y in best),
            Label(beside_chord[0], beside_chord[1], "chord", SELECTING_COLOUR),
            *member_labels(p)[:2],
        ],
    )


def rates_figure(p: float, n: int, *, stop_at_n: bool = False) -> Figure:
    """Both learners' worst excess against the number of samples, with a dot at `n`."""
    found, at = worst_excess(p, NS), NS.index(n)
    end = at + 1 if stop_at_n else len(NS)
    traces, labels = [], []
    # Where the curves coincide, the wide one still shows around the narrow one.
    for name, excess, colour, width, side in (
        ("selecting", found.selecting, SELECTING_COLOUR, 6, "above"),
        ("hedging", found.hedging, HEDGING_COLOUR, 3, "below"),
    ):
        shade = theme.tint(colour, 0.55) if width > 3 else colour
        traces += [
            plot.line(NS[:end], excess[:end], shade, width=width),
            plot.points([n], excess[[at]], colour, size=11, cliponaxis=False),
        ]
        place = min(end - 1, len(NS) - 4)
        height = excess[place] * (1.3 if side == "above" else 0.6)
        labels.append(Label(NS[place], height, name, colour, side))
    return Figure(
        "Each learner on its worst target",
        traces,
        plot.plane(
            plot.axis("target samples n", (8, 1.25 * NS[-1]), log=True, tickformat=","),
            plot.axis("mean excess risk", _RATE_SPAN, log=True, exponentformat="none"),
        ),
        labels=labels,
        caption="Each grid line is a factor of ten. A steeper curve is a faster rate.",
    )


def member_labels(p: float) -> list[Label]:
    sides = ("right", "right", "above")
    return [
        Label(x, y, name, side=side)
        for (x, y), name, side in zip(dictionary(p), MEMBER_NAMES, sides, strict=True)
    ]


def front_line(p: float) -> Trace:
    x, y = Shape("lp", p=p).front(201).risks.T
    return plot.line(x, y, theme.FRONT, width=3)


def member_dots(p: float) -> Trace:
    x, y = dictionary(p).T
    return plot.points(x, y, theme.INK, size=12, hover=MEMBER_NAMES)


def rates_headline(p: float, n: int) -> str:
    found = worst_excess(p, (n,))
    selecting, hedging = (number(one[0], 2) for one in (found.selecting, found.hedging))
    if p == 1:
        return (
            f"On the flat front, {_HEDGING} makes the same choices as {SELECTING}. With {n:,} "
            f"samples, both lose at most {selecting}."
        )
    if selecting == hedging:
        return f"With {n:,} samples, {SELECTING} and {_HEDGING} both lose at most {selecting}."
    return (
        f"With {n:,} samples, {SELECTING} has an excess risk of at most {selecting}, "
        f"and {_HEDGING} of at most {hedging}."
    )


def why_it_rose(p: float, n: int) -> list[str]:
    """A note, if selecting does worse with `n` samples than at the slider's stop before."""
    excess, at = worst_excess(p, NS).selecting, NS.index(n)
    if at == 0 or excess[at] <= excess[at - 1]:
        return []
    return [
        f"Selecting did better with {NS[at - 1]:,} samples. The estimate of w moves in steps of "
        "1/n, and at this n those steps fall badly around the tie."
    ]
