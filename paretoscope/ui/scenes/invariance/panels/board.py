"""The board on which users choose their own candidates."""

import math
from functools import lru_cache

from paretoscope.core.invariance.candidates import all_subsets, subset_name
from paretoscope.core.invariance.models import Subset, is_invariant
from paretoscope.ui import plot
from paretoscope.ui.frame import Figure
from paretoscope.ui.markup import invitation
from paretoscope.ui.scenes.invariance.scenario import Scenario
from paretoscope.ui.scenes.invariance.settings import own_subsets_text
from paretoscope.ui.scenes.invariance.styles import MARKS, diagram_layout


@lru_cache(maxsize=64)
def board_figure(scenario: Scenario) -> Figure:
    """Every subset, filled if it is one of the scenario's candidates. A click toggles that."""
    members = set(scenario.subsets)
    offered = all_subsets(set(scenario.scm.relevant).union(*members))
    n_columns = 2 if len(offered) <= 16 else 3
    n_rows = math.ceil(len(offered) / n_columns)
    cells = {subset: divmod(position, n_rows) for position, subset in enumerate(offered)}
    data = []
    for invariant, mark in MARKS.items():
        group = [subset for subset in offered if is_invariant(scenario.scm, subset) == invariant]
        places = [cells[subset] for subset in group]
        data.append(
            plot.points(
                [column for column, _ in places],
                [-row for _, row in places],
                mark.colour,
                size=15,
                symbol=[mark.symbol_if(subset in members) for subset in group],
                hover=["Take out" if subset in members else "Put in" for subset in group],
                customdata=[_after_click(members, subset) for subset in group],
                mode="markers+text",
                text=[subset_name(subset) for subset in group],
                textposition="middle right",
            )
        )
    layout = diagram_layout((-0.15, n_columns), (0.4 - n_rows, 0.6))
    caption = "Filled marks are candidates. Orange circles are invariant subsets. " + invitation(
        "Click one to add or drop it."
    )
    return Figure("Your candidates", data, layout, caption=caption, click="own")


def _after_click(members: set[Subset], clicked: Subset) -> str:
    """The setting's next value. The last candidate cannot be taken out."""
    toggled = members ^ {clicked}
    return own_subsets_text(sorted(toggled or members))
