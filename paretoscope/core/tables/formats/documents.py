"""Tell a document with tables from delimited text that only mentions their markup."""

import re
from itertools import islice

from . import html, latex, markdown
from .delimited import QUOTED_CELL
from .sheets import RawTable

_AFTER_A_CELL = re.compile(r"\s*+[^\\<{$\s][^,;\t]*+[,;\t]")


def document_tables(text: str) -> list[RawTable]:
    """The Markdown, LaTeX and HTML tables of a text, in its order; none for delimited text."""
    readers = [
        (markdown.markdown_tables, "|", markdown.RULE),
        (latex.latex_tables, "\\", latex.BEGINNING),
        (html.html_tables, "<", html.BEGINNING),
    ]
    tables = []
    for read, sign, pattern in readers:
        if sign in text and pattern.search(text) and _stands_outside_cells(pattern, text):
            tables += read(text)
    if not tables and _is_latex_rows(text):
        return latex.latex_tables(text)
    return sorted(tables, key=lambda table: table.lines[0])


def _stands_outside_cells(pattern: re.Pattern[str], text: str) -> bool:
    """Whether one of the pattern's first matches is not inside a cell of delimited text."""
    text = QUOTED_CELL.sub("x", text) if '"' in text else text
    for match in islice(pattern.finditer(text), 100):
        before = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
        if not _AFTER_A_CELL.match(before):
            return True
    return False


def _is_latex_rows(text: str) -> bool:
    """Whether the text is rows copied from inside a tabular."""
    lines = [line for line in text[:20_000].split("\n") if line.strip()]
    rows = sum("&" in line and bool(latex.ROW_END.search(line)) for line in lines)
    others = sum("&" not in line and line.lstrip()[0] not in "\\%" for line in lines)
    return rows > others and bool(re.match(r"\s*[\\%]|.*&", lines[0]))
