"""Find the pipe tables of a Markdown document.

markdown-it reads what is inside a cell, but its table rule was tried here and is worse. It drops
the extra cells of a row without a word, so that a stray pipe shifts scores in silence. It misses
tables whose rule is a cell short or drawn as `---+---`, and it was 22 times slower on 10,000 rows.
"""

import re
from typing import NamedTuple

from paretoscope.core.tables.cells import markdown_text

from .limits import check_cells, check_sheet_rows, check_sheets, check_width
from .sheets import RawTable

_DASHES = r"[ \t]*+:?+[-–—]++:?+[ \t]*+"
RULE = re.compile(
    rf"^(?=[^|+\n]*+[|+])[ \t>]*+\|?+{_DASHES}(?:[|+]{_DASHES})*+\|?+[ \t]*+$", re.MULTILINE
)
"""The line of dashes below a table's header."""
_FENCE = re.compile(r"[ \t>]*+(```++|~~~++)([^`]*+)$")
_HEADING = re.compile(r" {0,3}#{1,6} (.*)|\s*+(?:<details>\s*+)?<(?:summary|h\d)\b[^>]*+>(.*)")
_UNESCAPED_PIPE = re.compile(r"(?<!\\)\|")


class _Block(NamedTuple):
    """The lines of one table, from `start` up to `stop`, and the last heading above them."""

    heading: str
    start: int
    stop: int


def markdown_tables(text: str) -> list[RawTable]:
    """The tables outside code fences, or those inside them if there are no others."""
    check_cells(text.count("|"))
    lines = text.split("\n")
    unfenced: list[_Block] = []
    fenced: list[_Block] = []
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
            while stop < len(lines) and _is_row(lines[stop], line):
                stop += 1
                check_sheet_rows(stop - i - 1)  # The rule is no row.
            blocks = fenced if fence else unfenced
            blocks.append(_Block(heading, i, stop))
            check_sheets(len(blocks))
        elif not fence and (title := _HEADING.match(line)):
            heading = title[1] or title[2] or ""
    return [_table(lines, block) for block in unfenced or fenced]


def _starts_table(lines: list[str], i: int) -> bool:
    """Whether a rule follows. In the midst of piped rows, `-|-` is a row of missing marks."""
    rule = lines[i + 1]
    return bool(RULE.match(rule)) and ("--" in rule or i == 0 or "|" not in lines[i - 1])


def _is_row(line: str, header: str) -> bool:
    """Whether a line continues a table. A heading does not, though "# layers | 12" does."""
    pipes = len(_UNESCAPED_PIPE.findall(line)) if "\\" in line else line.count("|")
    if _HEADING.match(line):
        return line.startswith("# ") and pipes == header.count("|") and header[0] != "|"
    return pipes > 0


def _table(lines: list[str], block: _Block) -> RawTable:
    kept = [
        i
        for i in range(block.start, block.stop)
        if not RULE.match(lines[i]) and not lines[i].lstrip().startswith("<!--")
    ] or [block.start]
    rule = lines[block.start + 1]
    rows = [[markdown_text(cell) for cell in _split(lines[i], rule)] for i in kept]
    name = markdown_text(block.heading.strip(" #"))
    above = [line for line in lines[max(block.start - 2, 0) : block.start] if line.strip()]
    lead = markdown_text(above[-1].strip(" #")) if above and "|" not in above[-1] else ""
    return RawTable("markdown", name, rows, [i + 1 for i in kept], lead=lead)


def _split(line: str, rule: str) -> list[str]:
    """Split a row at its pipes. The table's `rule` shows if it is quoted and has outer pipes."""
    check_width(line.count("|") - 1)
    is_quoted = ">" in rule[:8]
    row = (line.lstrip(" \t>") if is_quoted else line).strip()
    cells = _UNESCAPED_PIPE.split(row) if "\\" in row else row.split("|")
    # Where the rule has no outer pipes, a pipe after spaces follows an empty first cell.
    starts_empty = line[0] == " " and not rule.lstrip(" \t>").startswith("|")
    start = 0 if cells[0] or starts_empty else 1
    return cells[start:] if cells[-1] else cells[start:-1]
