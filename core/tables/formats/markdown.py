"""The pipe tables of a Markdown document."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING

from paretoscope.core.tables.cells import Commands, latex_text, settle_scripts

from .html import tag_text
from .limits import check_cells, check_sheet_rows, check_sheets, check_width
from .sheets import RawTable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_DASHES = r"[ \t]*+:?+[-–—]++:?+[ \t]*+"
RULE = re.compile(
    rf"^(?=[^|+\n]*+[|+])[ \t>]*+\|?+{_DASHES}(?:[|+]{_DASHES})*+\|?+[ \t]*+$", re.MULTILINE
)
_FENCE = re.compile(r"[ \t>]*+(```++|~~~++)([^`]*+)$")
_HEADING = re.compile(r" {0,3}#{1,6} (.*)|\s*+(?:<details>\s*+)?<(?:summary|h\d)\b[^>]*+>(.*)")
_PIPE = re.compile(r"(?<!\\)\|")
_MARKUP = re.compile(r"[*`\[<&\\$]|(?<![^\W_])_")
_BOLD = re.compile(r"\*\*([\w.%]++)\*\*")
_MATH = re.compile(r"\$(?=[^$]*?[\\^_{])[^$]++\$|^\$[^$]++\$$")
_REFERENCE = re.compile(r"\[\^[^\[\]]++\]|\[([^\[\]]++)\]\[[^\[\]]*+\]")
_LONGEST = 2_000


def markdown_tables(text: str) -> list[RawTable]:
    """The tables outside code fences, or those inside them if there are no others."""
    check_cells(text.count("|"))
    lines = text.split("\n")
    blocks: dict[bool, list[tuple[str, int, int]]] = {False: [], True: []}
    heading = fence = ""
    is_comment, stop = False, 0
    for i, line in enumerate(lines):
        if i < stop or not line:
            continue
        if is_comment or (not fence and line.lstrip().startswith("<!--")):
            is_comment = "-->" not in line
        elif mark := _FENCE.match(line):
            if not fence:
                fence = mark[1]
            elif mark[1].startswith(fence) and not mark[2].strip():
                fence = ""
        elif i + 1 < len(lines) and "|" in line and _starts_table(lines, i):
            stop = i + 2
            while stop < len(lines) and _continues(lines, stop):
                stop += 1
                check_sheet_rows(stop - i)
            blocks[bool(fence)].append((heading, i, stop))
            check_sheets(len(blocks[bool(fence)]))
        elif not fence and (title := _HEADING.match(line)):
            heading = title[1] or title[2] or ""
    return [_table(lines, *block) for block in blocks[False] or blocks[True]]


def _starts_table(lines: list[str], i: int) -> bool:
    """Whether a rule follows. In the midst of piped rows, `-|-` is a row of missing marks."""
    rule = lines[i + 1]
    return bool(RULE.match(rule)) and ("--" in rule or i == 0 or "|" not in lines[i - 1])


def _continues(lines: list[str], i: int) -> bool:
    return "|" in lines[i] and not lines[i].startswith("## ")


def _table(lines: list[str], heading: str, start: int, stop: int) -> RawTable:
    kept = [
        i
        for i in range(start, stop)
        if not RULE.match(lines[i]) and not lines[i].lstrip().startswith("<!--")
    ] or [start]
    rows = [[markdown_text(cell) for cell in _split(lines[i], lines[start + 1])] for i in kept]
    return RawTable("markdown", markdown_text(heading.strip(" #")), rows, [i + 1 for i in kept])


def _split(line: str, rule: str) -> list[str]:
    check_width(line.count("|") - 1)
    row = (line.lstrip(" \t>") if ">" in rule[:8] else line).strip()
    cells = _PIPE.split(row) if "\\" in row else row.split("|")
    # Where the rule has no outer pipes, a pipe after spaces follows an empty first cell.
    is_open = "|" not in rule[:1] and rule.lstrip(" \t>")[:1] != "|" and line[0] == " "
    return cells[(not cells[0] and not is_open) : len(cells) - (not cells[-1])]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # only documents need it

    return MarkdownIt("commonmark")


def markdown_text(cell: str) -> str:
    """What a reader of the rendered cell would see.

    >>> markdown_text("[**GPT_4**](https://example.org)<br>mini")
    'GPT_4 mini'
    """
    cell = cell.strip()
    if len(cell) > _LONGEST or not _MARKUP.search(cell):
        return cell
    if bold := _BOLD.fullmatch(cell):
        return bold[1]
    cell = _REFERENCE.sub(lambda match: match[1] or "", cell.replace("\\|", "|"))
    cell = _MATH.sub(lambda match: html.escape(latex_text(match[0], Commands())), cell)
    parts, pictures = [], []
    for token in _parser().parseInline(cell)[0].children or []:
        if token.type == "image":
            pictures.append(token.content)
        else:
            parts.append(tag_text(token.content) if token.type == "html_inline" else token.content)
    return settle_scripts("".join(parts)) or " ".join(pictures)
