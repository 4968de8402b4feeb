"""The verdict on the user's own items, and how far each model is from the pick."""

import numpy as np

from paretoscope.core.advice import describe
from paretoscope.core.advice.pick import Entry, Pick
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Trace
from paretoscope.ui.markup import plain
from paretoscope.ui.scene import Scene

KEY = "pick"
_MAX_COMPETITORS = 8
_MAX_OUTSIDERS = 2


def pick_scene(result: Pick) -> Scene:
    """A scene without settings: the result is made outside it, from the uploaded file."""
    return Scene(KEY, (), lambda values, quick: pick_frame(result), answer_first=True)


def pick_frame(result: Pick) -> Frame:
    """The verdict, and each model against the pick."""
    verdict = [
        f"<b>{plain(describe.pick.headline(result))}</b>",
        plain(describe.pick.more_items(result)),
    ]
    return Frame({"gaps": _figure(result)}, headline=" ".join(verdict).strip())


def _figure(result: Pick) -> Figure:
    competitors = result.competitors[:_MAX_COMPETITORS]
    shown = [*competitors, *result.did_better[:_MAX_OUTSIDERS]]
    lead = -np.array([entry.behind for entry in shown], dtype=float)
    margin = np.array([entry.margin or 0.0 for entry in shown])
    rows = np.arange(len(shown))
    hover = [_hover(entry) for entry in shown]
    ends = (len(shown) - 0.4, -0.6)
    data: list[Trace] = [plot.line([0, 0], ends, theme.MUTED, width=1, dash="dot")]
    groups = [
        (rows[:1], "the pick", theme.COVER, theme.COVER_SYMBOL),
        (rows[1 : len(competitors)], "its rivals", theme.COVER, f"{theme.COVER_SYMBOL}-open"),
        (rows[len(competitors) :], "did better, not competing", theme.MUTED, "circle"),
    ]
    for at, name, colour, symbol in groups:
        if len(at):
            xs = plot.strokes(np.column_stack([lead[at] - margin[at], lead[at] + margin[at]]))
            texts = [hover[row] for row in at]
            data += [
                plot.line(xs, plot.strokes(np.column_stack([at, at])), colour, width=2),
                plot.points(lead[at], at, colour, name=name, size=12, symbol=symbol, hover=texts),
            ]
    across = plot.axis(
        "← worse · mean score against the pick's · better →",
        plot.padded([*(lead - margin), *(lead + margin)]),
    )
    names = [plain(entry.name, 30) for entry in shown]
    down = plot.axis("", ends, tickvals=rows, ticktext=names, automargin=True, showgrid=False)
    more = " The table has the other models." if len(shown) < len(result.models) else ""
    return Figure(
        f"Each model against the pick, on {count(result.n_items, 'item')}",
        data,
        plot.plane(across, down),
        caption="Lines are paired 95% intervals: a model whose line crosses zero may be as good as "
        f"the pick.{more}",
    )


def _hover(entry: Entry) -> str:
    lines = [f"<b>{plain(entry.name, 80)}</b>", f"mean score {number(entry.score or 0.0)}"]
    if entry.weight is not None:
        lines.append(plain(f"chance to be best {describe.pick.share(entry.chance_best)}"))
        lines.append(plain(f"exponential weight {describe.pick.share(entry.weight)}"))
    return "<br>".join(lines)
