"""What every picture of /explore starts from: the models on show, and the one that is lit."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core import InputError
from paretoscope.core.advice import describe
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.exploring import Exploration, Explorations, find_model
from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.caching import cached_property
from paretoscope.core.pareto.cover import MAX_PAIRWISE_FRONT
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Label, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

LIT = theme.MU
"""The colour of the model that the visitor has chosen, in every picture."""
_NEAR_ROWS = 30
NAME_LENGTH = 26
_NAME_MARGIN = 196
_PADDING = "\N{NO-BREAK SPACE}" * 4


@dataclass(frozen=True, eq=False)
class Shown:
    """`values` has a value for every setting, and `t_stops` are those of the slider t."""

    workspace: Workspace
    explorations: Explorations
    exploration: Exploration
    values: Values
    t_stops: Sequence[float]
    quick: bool

    @property
    def comparison(self) -> Comparison:
        return self.exploration.comparison

    @property
    def t(self) -> float:
        return float(self.values["t"])

    @property
    def first_benchmarks(self) -> Sequence[str]:
        """The K benchmarks, in the order in which they join."""
        is_by_table = self.values["order"] == "table"
        order = self.exploration.table.benchmarks if is_by_table else self.explorations.order
        return order[: self.values["K"]]

    @property
    def axes(self) -> tuple[str, str]:
        """Two of the K benchmarks to draw: `x` and `y`, where those are among them."""
        names = self.comparison.benchmarks
        x, y = self.values["x"], self.values["y"]
        x = x if x in names else names[0]
        return x, y if y in names else next((name for name in names if name != x), x)

    @cached_property
    def behind(self) -> Floats:
        """How far each model is behind the best, on the mixture that w sets."""
        return self.exploration.behind(self.values["on"], self.values["w"])

    @cached_property
    def winners(self) -> Indices:
        """The models that are best on that mixture, those of the front first."""
        ranked = self.exploration.ranked
        return ranked[self.behind[ranked] == 0]

    @property
    def mixture_words(self) -> str:
        """That mixture, as in "20% MMLU and 80% the other benchmarks"."""
        on, percent = self.values["on"], round(100 * self.values["w"], 1)
        others = [name for name in self.comparison.benchmarks if name != on]
        rest = plain(others[0], 40) if len(others) == 1 else "the other benchmarks"
        return f"{percent:g}&#37; {plain(on, 40)} and {100 - percent:g}&#37; {rest}"

    def within(self, radius: float) -> str:
        """What is lost at this `radius`, which is at most t."""
        if not radius:
            return "with no loss on any benchmark"
        amount = describe.amounts.gap(self.comparison, radius, limit=self.t, of="the range")
        return f"to within {plain(amount)} on every benchmark"

    @cached_property
    def matches(self) -> Indices:
        """The rows of the whole table that the search finds, best first. Raises InputError if none."""
        return find_model(self.exploration.table, self.values["model"])

    @cached_property
    def lit(self) -> str | None:
        """The name of the model that the visitor has clicked or searched for."""
        if self.values["model"]:
            with suppress(InputError):
                return self.exploration.table.names[self.matches[0]]
        return None

    def with_small_front(self) -> Comparison:
        """The comparison, for a picture that needs many covers of it."""
        comparison = self.comparison
        if len(comparison.solver.distinct) > MAX_PAIRWISE_FRONT:
            raise InputError(
                f"This front has {len(comparison.front):,} models, and this picture compares covers "
                f"of at most {MAX_PAIRWISE_FRONT:,}. Lower K, or mark a range of scores."
            )
        return comparison


def row_of(names: Sequence[str], name: str | None) -> Indices:
    """The row with this name, or no row."""
    return np.array([names.index(name)] if name in names else [], dtype=np.intp)


def short_name(comparison: Comparison, row: int, limit: int = NAME_LENGTH) -> str:
    """A model's name, with a star if it rests on an estimated score."""
    whole = comparison.names[row]
    name = _shortened(whole, limit)
    if "…" in name:
        # Names are sorted, so those that begin alike stand together.
        near = comparison.names[max(row - _NEAR_ROWS, 0) : row + _NEAR_ROWS]
        if twins := [one for one in near if one != whole and _shortened(one, limit) == name]:
            name = _where_it_differs(whole, twins, limit)
    return f"{name}*" if comparison.is_estimated[row].any() else name


def _where_it_differs(name: str, twins: Sequence[str], limit: int) -> str:
    """The part of `name` around the first letter that tells it from its `twins`."""
    columns = enumerate(zip_longest(name, *twins))
    differs = next(at for at, letters in columns if len(set(letters)) > 1)
    start = max(min(differs - 4, len(name) - limit + 1), 0)
    part = name[start:]
    if len(part) >= limit:
        part = f"{part[: limit - 2]}…"
    return plain(f"…{part}" if start else part)


def row_name(shown: Shown, row: int, limit: int = NAME_LENGTH) -> str:
    """`short_name`, in the colour of the lit model if it is that one."""
    name = short_name(shown.comparison, row, limit)
    return coloured(name, LIT) if shown.comparison.names[row] == shown.lit else name


def _shortened(name: str, limit: int) -> str:
    """In a long name such as "maker/model", the model says more."""
    maker, _, rest = name.partition("/")
    return plain(rest if len(name) > limit and len(rest) > len(maker) else name, limit)


def some_of(n_shown: int, total: int, things: str) -> str:
    """A sentence for a caption, if not all `things` are shown."""
    return f"{n_shown:,} of the {total:,} {things} are shown." if n_shown < total else ""


def sentences(*parts: str) -> str:
    """Join those of the `parts` that are not empty."""
    return " ".join(filter(None, parts))


def model_dots(
    comparison: Comparison,
    rows: Indices,
    x: ArrayLike,
    y: ArrayLike,
    colour: str,
    details: Sequence[str] | None = None,
    **style: Any,
) -> Trace:
    """Models that say their names, and any `details`, and that a click lights."""
    names = [comparison.names[row] for row in rows.tolist()]
    hover = [f"<b>{plain(name, 90)}</b>" for name in names]
    if details is not None:
        hover = [f"{name}<br>{more}" for name, more in zip(hover, details, strict=True)]
    return plot.points(x, y, colour, hover=hover, customdata=names, **style)


def light(
    name: str | None, names: Sequence[str], x: Floats, y: Floats
) -> tuple[Trace, list[Label]]:
    """A ring and a label for the model of this `name`, if it is among the points at `x` and `y`."""
    at = row_of(names, name)
    labels = [Label(x[i], y[i], _shortened(name or "", NAME_LENGTH), LIT, "above") for i in at]
    return plot.rings(x[at], y[at], LIT, size=19), labels


def words(
    x: ArrayLike, y: ArrayLike, texts: Sequence[str], place: str, colour: str = theme.INK
) -> Trace:
    """Texts that may stand outside the axes. Unlike an axis's ticks, they change at little cost."""
    font = {"color": colour, "size": 13}
    style = {"mode": "text", "textposition": place, "textfont": font, "cliponaxis": False}
    return plot.points(x, y, colour, text=list(texts)) | style


@dataclass(frozen=True)
class Rows:
    """A figure with a named row for each of `names`, whose scale runs from 0 to `reach`.

    Its layout is the same whatever it shows, so that a drag only moves its traces. Places across it
    are therefore shares of `reach`.
    """

    names: Sequence[str]
    reach: float
    axis_title: str
    min_rows: int = 5

    @cached_property
    def heights(self) -> Floats:
        return (np.arange(len(self.names)) + 0.5) / max(len(self.names), self.min_rows)

    @property
    def traces(self) -> list[Trace]:
        power = 10.0 ** math.floor(math.log10(self.reach / 2))
        step = next(power * factor for factor in (1, 2, 5) if self.reach / (power * factor) < 5.5)
        ticks = step * np.arange(int(self.reach / step + 1e-9) + 1)
        across, texts = ticks / self.reach, [number(tick) for tick in ticks]
        names = [name + _PADDING for name in self.names]
        return [
            plot.segments(np.c_[across, across], [0, 1], theme.GRID, width=1),
            plot.segments([0, 1], np.c_[self.heights, self.heights], theme.GRID, width=1),
            words(across, np.ones(len(ticks)), texts, "bottom center", theme.MUTED),
            words(np.zeros(len(names)), self.heights, names, "middle left"),
        ]

    @property
    def layout(self) -> dict[str, Any]:
        bare = {**plot.NO_TICKS, "showgrid": False, "fixedrange": True}
        across = plot.axis(self.axis_title, (-0.035, 1.04), **bare)
        return plot.plane(
            across, plot.axis("", (1.06, 0), **bare), margin={"l": _NAME_MARGIN, "b": 24}
        )
