"""How a result shows itself in a notebook."""

from collections.abc import Iterable
from html import escape

import pandas as pd

from .phrases import number

_MAX_ROWS = 40
_MAX_COLUMNS = 20


def result_html(headline: str, table: pd.DataFrame, notes: Iterable[str] = ()) -> str:
    """The answer, its table and its notes. Names stay text, also those with $ signs.

    >>> "&lt;b&gt;" in result_html("Try <b>.", pd.DataFrame({"model": ["<b>"]}))
    True
    """
    # Without this, pandas would cut long cells short.
    with pd.option_context("display.max_colwidth", None):
        body = table.to_html(
            index=False,
            na_rep="",
            border=0,
            max_rows=_MAX_ROWS,
            max_cols=_MAX_COLUMNS,
            float_format=lambda value: number(value, 4),
        )
    items = "".join(f"<li>{escape(note)}</li>" for note in notes)
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><strong>{escape(headline)}</strong></p>'
        f"{body}<ul>{items}</ul></div>"
    )
