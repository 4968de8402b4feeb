"""Read the Markdown and the HTML tags in one cell as plain text."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING

from .latex import Commands, marked_latex_text
from .scripts import BOUNDARY, BREAK, END, LOWERED, RAISED, resolve_markers

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MAX_LENGTH = 2_000
_MARKUP = re.compile(r"[*`\[<&\\$]|~~|(?<![^\W_])_")
_BOLD_WORD = re.compile(r"\*\*([\w.%]++)\*\*")
# Two dollar signs enclose a formula only if it looks like one: "$5 / $10" holds two prices.
_FORMULA = re.compile(r"\$(?=[^$]*?[\\^_{])[^$]++\$|^\$[^$]++\$$")
_FOOTNOTE_OR_REFERENCE = re.compile(r"\[\^[^\[\]]++\]|\[([^\[\]]++)\]\[[^\[\]]*+\]")
_TAG_NAME = re.compile(r"<(/?[a-z][a-z\d]*+)", re.IGNORECASE)
_STYLE_TAG = re.compile(
    r"/?(a|b|i|u|em|strong|span|font|ins|mark|small|big|code|tt|kbd|abbr|img|nobr|center|summary"
    r"|details|h\d)"
)
_TAG_TEXTS = {
    "sup": RAISED,
    "/sup": END,
    "sub": LOWERED,
    "/sub": END,
    **dict.fromkeys(["br", "/br", "p", "/p", "div", "/div", "li"], BREAK),
    # A number that is struck out is no score.
    **dict.fromkeys(["s", "/s", "del", "/del", "strike", "/strike"], "~~"),
}


def tag_text(name: str) -> str:
    """What to pass to `resolve_markers` for the HTML tag with this `name`, such as "/sup"."""
    return _TAG_TEXTS.get(name, BOUNDARY)


def markdown_text(cell: str, *, keep_unknown_tags: bool = True) -> str:
    """Return what a reader of the rendered `cell` would see.

    With `keep_unknown_tags`, a tag such as <unk> is taken for part of a name.

    >>> markdown_text("[**GPT_4**](https://example.org)<br>mini")
    'GPT_4 mini'
    """
    cell = cell.strip()
    if len(cell) > _MAX_LENGTH or not _MARKUP.search(cell):
        return cell
    if bold := _BOLD_WORD.fullmatch(cell):  # The commonest markup is spared the parser.
        return bold[1]
    cell = _FOOTNOTE_OR_REFERENCE.sub(lambda match: match[1] or "", cell.replace("\\|", "|"))
    cell = _FORMULA.sub(lambda match: html.escape(marked_latex_text(match[0], Commands())), cell)
    parts, image_texts = [], []
    for token in _parser().parseInline(cell)[0].children or []:
        if token.type == "image":
            image_texts.append(token.content)
        elif token.type == "html_inline":
            parts.append(_inline_tag_text(token.content, keep_unknown_tags))
        elif token.type == "text":
            parts.append(token.content)
        else:
            parts += [BOUNDARY, token.content, BOUNDARY]
    return resolve_markers("".join(parts)) or " ".join(image_texts)


def _inline_tag_text(tag: str, keep_unknown: bool) -> str:
    if tag.startswith("<!--"):
        return BOUNDARY
    match = _TAG_NAME.match(tag)
    name = match[1].lower() if match else ""
    is_known = name in _TAG_TEXTS or _STYLE_TAG.fullmatch(name)
    return tag if keep_unknown and not is_known else tag_text(name)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # It is slow to import, and most files never need it.

    return MarkdownIt("commonmark")
