"""What the plan of stage 3 is asked: the budget, the prices, the margin and the user's own models."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from paretoscope.core.advice.plan import MAX_BUDGET, MAX_CANDIDATES, MAX_ROUNDS, read_prices
from paretoscope.ui.markup import literal
from paretoscope.ui.sections import panel
from paretoscope.ui.shell import page, session
from paretoscope.ui.workspace import Workspace

_WIDTH = 230
_MAX_LISTED = 2000
_MAX_AMOUNT = 1e12


def show(workspace: Workspace) -> None:
    testing = workspace.testing
    with st.container(horizontal=True):
        if testing.has_prices:
            st.number_input(
                "Money you can spend",
                0.0,
                _MAX_AMOUNT,
                step=1.0,
                format="%g",
                help="In the units of the prices, and with what is spent already. With 0, the page decides "
                "on the results that you have.",
                **bound("money"),
            )
        else:
            st.number_input(
                "Evaluations you can afford",
                0,
                MAX_BUDGET,
                step=100,
                help="One evaluation is one model run on one item of your task. Count those already run. "
                "With 0, the page decides on the results that you have.",
                **bound("budget"),
            )
        st.number_input(
            "Items you have",
            1,
            MAX_BUDGET,
            value=None,
            step=50,
            placeholder="plenty",
            help="No model is asked to run more items than this.",
            **bound("max_items"),
        )
        st.number_input(
            "Models you can set up",
            1,
            MAX_CANDIDATES,
            help="The plan tests at most this many different models.",
            **bound("max_models"),
        )
    is_used = testing.has_prices or testing.good_enough or testing.also or testing.current
    drawer = page.drawer(
        "Prices, your own models, and rounds", "plan-options", expanded=bool(is_used)
    )
    if drawer.open:
        with drawer:
            _money(workspace)
            _own_models(workspace)


def bound(
    name: str, convert: Callable[[Any], Any] = lambda value: value, *, width: int = _WIDTH
) -> dict[str, Any]:
    """A widget's keywords for one field of `Testing`. The stage says so if the options do not fit."""
    value = getattr(session.workspace().testing, name)
    shown = list(value) if isinstance(value, tuple) else value
    return {
        "width": width,
        **panel.bound(f"testing-{name}", shown, lambda new: _set(**{name: convert(new)})),
    }


def _set(**changes: Any) -> None:
    intake = session.table_intake()
    intake.data = replace(intake.data, testing=replace(intake.data.testing, **changes))


def _money(workspace: Workspace) -> None:
    testing, comparison = workspace.testing, workspace.advice()
    others = [name for name in workspace.table.scores if name not in comparison.tasks]
    offered = [n for n in (*comparison.cost_columns, *others) if n not in comparison.speeds]
    columns = dict.fromkeys([*offered, *filter(None, [testing.price_column])])

    def set_column(column: str | None) -> str | None:
        """The money starts at what the evaluations would cost at the median price."""
        if column in workspace.table.scores:
            money = testing.budget * workspace.table.scores[column].median()
            _set(money=float(f"{money:.2g}") if 0 < money < _MAX_AMOUNT else 0.0)
        return column

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Price of one evaluation",
            list(columns),
            index=None,
            placeholder="All cost alike" if columns else "The table has no prices",
            help="A column of your table. The budget is then money, and cheap models get more items.",
            disabled=bool(testing.ignores_table),
            **bound("price_column", set_column),
        )
        st.number_input(
            "Within how many points is good enough?",
            0.0,
            _MAX_AMOUNT,
            step=1.0,
            format="%g",
            help="With prices, the answer is then the cheapest model that comes this close to the best. For "
            "results from 0 to 1 a point is 0.01, and for others it is one of their units.",
            **bound("good_enough", width=310),
        )
        st.number_input(
            "Rounds",
            1,
            MAX_ROUNDS,
            help="More rounds choose better, and fewer mean fewer files to fill in.",
            **bound("rounds", width=150),
        )
        st.number_input(
            "Models to consider",
            1,
            MAX_CANDIDATES,
            help="The plan chooses which models to test from this many of the table's.",
            **bound("size", width=170),
        )


def _own_models(workspace: Workspace) -> None:
    testing, table = workspace.testing, workspace.table
    names = sorted(table.scores.index) if len(table.scores) <= _MAX_LISTED else []
    own = list(dict.fromkeys([*testing.also, *filter(None, [testing.current])]))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "The model that you use now",
            list(dict.fromkeys([*own, *names])),
            index=None,
            accept_new_options=True,
            placeholder="Choose or type",
            help="It is tested too, and the choice is compared with it.",
            **bound("current"),
        )
        st.multiselect(
            "Your own candidates",
            testing.also,
            accept_new_options=True,
            placeholder="Type a name, such as a fine-tune or a prompt",
            help="They need no scores in the table, and are always tested.",
            **bound("also", tuple, width=400),
        )
        changed = panel.bound(
            "own-only", bool(testing.ignores_table), lambda on: _set(ignores_table=int(on))
        )
        st.checkbox(
            "Plan without the table",
            help="The candidates are then yours, and those in your results.",
            **changed,
        )
    if testing.price_column and not testing.ignores_table:
        priced = table.scores.filter([testing.price_column]).dropna().index
        own = [name for name in own if name not in priced]
    elif not testing.ignores_table:
        return
    prices = read_prices(testing.price)

    def set_price(name: str) -> Callable[[float | None], None]:
        return lambda new: _set(
            price=tuple(
                f"{one}={price:.15g}"
                for one, price in (prices | {name: new}).items()
                if price is not None
            )
        )

    with st.container(horizontal=True):
        for name in own:
            changed = panel.bound(f"price-{name}", prices.get(name), set_price(name))
            st.number_input(
                f"Price of {literal(name)}",
                0.0,
                _MAX_AMOUNT,
                None,
                format="%g",
                width=_WIDTH,
                **changed,
            )
