"""The candidates as a table, and the board on which the user chooses their own."""

from functools import lru_cache

from paretoscope.core.invariance.candidates import MarginStructure, Regime, all_subsets, subset_name
from paretoscope.core.invariance.models import is_invariant, open_path, path_text
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Table
from paretoscope.ui.markup import coloured

from .figures import colour_of
from .model import Study, digits


def table(study: Study, structure: MarginStructure, regime: Regime) -> Table:
    verdicts = _verdicts(study)
    rows = [
        (
            subset_name(study.subsets[at]),
            verdicts[at],
            number(structure.risks[at], 4),
            number(round(structure.margins[at], 12)),
            "accepts" if regime.accepted[at] else "drops",
        )
        for at in structure.ladder
    ]
    twins = len(study.subsets) - len(rows)
    caption = f"Not listed: {twins} more with the same predictor as one above." if twins else ""
    header = ("subset", "open path", "target risk", "margin Δ", "the guard")
    return Table("The candidates, best first", header, rows, caption=caption)


@lru_cache(maxsize=64)
def _verdicts(study: Study) -> list[str]:
    paths = (open_path(study.scm, subset) for subset in study.subsets)
    stable = coloured("none: invariant", theme.INVARIANT)
    return [path_text(study.scm, path) if path else stable for path in paths]


@lru_cache(maxsize=64)
def board(study: Study) -> Figure:
    """Every subset, ticked if it is a candidate. A click puts it in or out; the last one stays."""
    members = set(study.subsets)
    pool = all_subsets({*study.scm.relevant, *(index for each in members for index in each)})
    columns = 2 if len(pool) <= 16 else 3
    height = -(-len(pool) // columns)
    data = []
    for flag, symbol in ((True, "circle"), (False, "square")):
        own = {at: each for at, each in enumerate(pool) if is_invariant(study.scm, each) == flag}
        data.append(
            plot.points(
                [at // height for at in own],
                [-(at % height) for at in own],
                colour_of(flag),
                size=15,
                symbol=[symbol if each in members else f"{symbol}-open" for each in own.values()],
                hover=["Take out" if each in members else "Put in" for each in own.values()],
                customdata=[
                    "-".join(map(digits, sorted(members ^ {each} or members)))
                    for each in own.values()
                ],
                mode="markers+text",
                text=[subset_name(each) for each in own.values()],
                textposition="middle right",
            )
        )
    bare = {"visible": False, "fixedrange": True}
    layout = plot.plane(
        plot.axis("", (-0.15, columns), **bare),
        plot.axis("", (0.4 - height, 0.6), **bare),
        margin=dict.fromkeys("lrtb", 0),
        dragmode=False,
    )
    caption = "Filled: a candidate. Orange circles are invariant."
    return Figure("Click to choose your candidates", data, layout, caption=caption, click="own")
