"""Text in a frame is markup (<b>, <i>, <sub>, <sup>, <br>, a coloured <span>), as Plotly reads it.

Anything that a user wrote passes through `plain` on its way in.
"""

import re

# Plotly would expand %{…} in a hover text, and may read $…$ as LaTeX.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "%": "&#37;", "$": "&#36;"})


def plain(text: object, limit: int | None = None) -> str:
    """Markup that shows `text` as typed, cut in the middle to `limit` characters."""
    shown = str(text)
    if limit is not None and len(shown) > limit:
        head = (limit - 1) // 3
        tail = limit - 1 - head
        shown = f"{shown[:head]}…{shown[-tail:]}"
    return shown.translate(_ENTITIES)


def coloured(markup: str, colour: str) -> str:
    """Words in the colour of what they name."""
    return f'<span style="color:{colour}"><b>{markup}</b></span>'


def invitation(markup: str) -> str:
    """Words that ask for a click or a drag in a figure. Slides and saved pages leave them out."""
    return f"<small>{markup}</small>"


def without_invitations(markup: str) -> str:
    return re.sub(r" ?<small>.*?</small>", "", markup).strip()


def mathml(latex: str, *, display: bool = False) -> str:
    """A formula of ours as MathML, which browsers draw without a script or a font of ours."""
    # Imported late: it reads a large table of symbols, and most pages have no formula.
    from latex2mathml.converter import convert

    return convert(latex, display="block" if display else "inline")


def literal(text: object) -> str:
    """Markdown that shows `text` as typed. Only a code span also stops links and emoji codes."""
    shown = " ".join(str(text).splitlines())
    longest_run = max((len(run) for run in re.findall("`+", shown)), default=0)
    fence = "`" * (longest_run + 1)
    return f"{fence} {shown} {fence}"
