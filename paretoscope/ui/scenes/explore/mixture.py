"""What if my task is this mixture of the benchmarks?"""

import numpy as np

from paretoscope.core.advice import describe
from paretoscope.core.pareto.mixtures import Win
from paretoscope.core.phrases import count, listed
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Button, Figure, Frame, Label, Table
from paretoscope.ui.markup import coloured, plain

from .shown import LIT, Rows, Shown, model_dots, row_name, row_of, sentences, short_name, some_of

_RANKED = 14
_MAX_WINNERS = 10
_MAX_LISTED = 40


def mixture_frame(shown: Shown) -> Frame:
    on, n_benchmarks = shown.values["on"], len(shown.comparison.benchmarks)
    buttons, notes = [], []
    if n_benchmarks > 1 and abs(shown.values["w"] - shown.exploration.share_of(on)) > 1e-6:
        buttons.append(Button("Use as my weights", use="mixture", is_main=True))
    if n_benchmarks > 2:
        weighted = "by your weights" if shown.workspace.choices.weights else "equally"
        notes.append(f"The other benchmarks share the rest {weighted}.")
    return Frame(
        {"ranking": _ranking(shown), "wins": _wins(shown), "never": _never_best(shown)},
        headline=_headline(shown),
        buttons=buttons,
        notes=notes,
        grid=["ranking wins", "ranking never"],
    )


def _headline(shown: Shown) -> str:
    comparison, winners = shown.comparison, shown.winners
    names = [coloured(short_name(comparison, row, 40), theme.TARGET) for row in winners[:3]]
    if len(winners) > len(names):
        names[2:] = [f"{len(winners) - 2:,} more"]
    verdict = f"{listed(names)} {'is the best model' if len(winners) == 1 else 'tie for the lead'}."
    if len(comparison.benchmarks) == 1:
        return f"With one benchmark there is nothing to mix, and {verdict}"
    wins = shown.exploration.wins(shown.values["on"])
    ranges = [f"It is {_range_words(win)}." for win in wins if [win.row] == winners.tolist()]
    return sentences(f"If your task is {shown.mixture_words}, {verdict}", *ranges)


def _range_words(win: Win) -> str:
    if (win.start, win.end) == (0, 1):
        return "best at every w"
    return f"best from w = {round(win.start, 3):g} to {round(win.end, 3):g}"


def _ranking(shown: Shown) -> Figure:
    comparison, behind, on = shown.comparison, shown.behind, shown.values["on"]
    ranked, lit = shown.exploration.ranked, row_of(comparison.names, shown.lit)
    order = ranked[np.argsort(behind[ranked], kind="stable")]
    rows = order[(np.arange(len(order)) < _RANKED) | np.isin(order, lit)]
    places = 1 + np.searchsorted(behind[order], behind[rows])
    names = [
        f"{row_name(shown, row, 24)} · {place:,}" for row, place in zip(rows, places, strict=True)
    ]
    last = min(_RANKED, len(order)) - 1
    # The scale does not depend on w, so that it stands still in a drag.
    reach = (
        max(np.partition(shown.exploration.behind(on, w), last)[last] for w in (0, 0.5, 1)) or 1.0
    )
    factor, unit = describe.amounts.loss_axis(comparison)
    frame = Rows(names, factor * reach, f"behind the best, in {plain(unit)}")
    x, y = np.minimum(behind[rows] / reach, 1.03), frame.heights
    is_front = comparison.solver.front[rows]
    details = np.array(
        [f"{plain(describe.amounts.loss(comparison, gap))} behind" for gap in behind[rows]]
    )
    dots = [
        model_dots(comparison, rows[m], x[m], y[m], colour, details[m].tolist(), name=name, size=11)
        for m, colour, name in (
            (is_front, theme.FRONT, "on the front"),
            (~is_front, theme.BEATEN, "beaten"),
        )
    ]
    stems = plot.segments(np.c_[np.zeros(len(x)), x], np.c_[y, y], theme.BEATEN, width=2)
    ring = plot.rings(x[np.isin(rows, lit)], y[np.isin(rows, lit)], LIT, size=19)
    off_scale = [
        Label(x[i], y[i], f"{details[i]} →", theme.MUTED, "left") for i in np.flatnonzero(x > 1.01)
    ]
    traces = [*frame.traces, stems, *dots, ring]
    return Figure("The ranking at this w", traces, frame.layout, labels=off_scale, click="model")


def _wins(shown: Shown) -> Figure:
    comparison, on, w = shown.comparison, shown.values["on"], shown.values["w"]
    wins = every = shown.exploration.wins(on)
    if len(wins) > _MAX_WINNERS:
        widest = sorted(wins, key=lambda one: (not one.start <= w <= one.end, one.start - one.end))
        wins = sorted(widest[:_MAX_WINNERS], key=lambda one: one.start)
    rows = np.array([one.row for one in wins])
    names = [row_name(shown, row) for row in rows]
    frame = Rows(names, 1.0, f"weight w of {plain(on, 30)}", min_rows=2)
    ends, y = np.array([(one.start, one.end) for one in wins]), frame.heights
    details = [_range_words(one) for one in wins]
    traces = [
        plot.segments(ends, np.c_[y, y], theme.FRONT, width=9),
        model_dots(comparison, rows, ends.mean(axis=1), y, theme.FRONT, details, size=9),
        plot.line([w, w], [0, 1], theme.TARGET, width=2),
    ]
    caption = some_of(len(wins), len(every), "winners")
    return Figure(
        "Who is best at each w",
        [*frame.traces, *traces],
        frame.layout,
        caption=caption,
        click="model",
    )


def _never_best(shown: Shown) -> Table:
    title, header = (
        "On the front, but best for no mixture at all",
        ("Model", "It always loses to one of"),
    )
    # Solving for every model would hold up a drag of K.
    if shown.quick and not shown.exploration.knows_never_best:
        return Table(title, header, [], caption="This is worked out when the slider is released.")
    comparison, found = shown.comparison, shown.exploration.never_best
    rows = [
        (
            row_name(shown, row, 40),
            listed([short_name(comparison, one, 32) for one in blend], limit=3),
        )
        for row, blend in list(found.blends.items())[:_MAX_LISTED]
    ]
    caption = f"That holds for {len(found.blends):,} of the front's {count(len(comparison.front), 'model')}."
    if found.unchecked:
        caption += f" A further {found.unchecked:,} were not checked, for lack of time."
    elif not rows:
        caption = (
            "There is none: each model on the front is best for some mixture of the benchmarks."
        )
    caption = sentences(caption, some_of(len(rows), len(found.blends), "models"))
    return Table(title, header if rows else (), rows, caption=caption)
