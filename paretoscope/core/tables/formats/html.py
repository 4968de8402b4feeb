"""Find the <table> elements of a README or a web page."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from paretoscope.core.errors import InputError
from paretoscope.core.tables.cells import resolve_markers, tag_text

from .limits import check_cells, check_sheet_rows, check_sheets, check_width
from .sheets import RawTable
from .spans import Span, check_area, fill_spans

BEGINNING = re.compile(r"<table[\s>]", re.IGNORECASE)
_MARKDOWN_HEADING = re.compile(r"^#{1,6} (.*)", re.MULTILINE)
_SPAN_SIZE = re.compile(r"\s*(\d{1,6})")
_TITLE_TAGS = ("caption", "summary", "h1", "h2", "h3", "h4", "h5", "h6")
# To HTML, all that follows one of these is text. In a README, `--name <title>` is just prose.
_RAW_TEXT_TAG = re.compile(r"<(?=(?:title|textarea|xmp|iframe|noembed|noframes|plaintext)\b)", re.I)
# Likewise, the “<k” of “n<k” would open a tag that swallows the next real one.
_STRAY_BRACKET = re.compile(r"<(?=[a-z/?][^<>]*+<)", re.IGNORECASE)
# lxml compares each closing tag with every open element. Browsers stop at the same depth.
_MAX_DEPTH = 512


def html_tables(text: str) -> list[RawTable]:
    """Every table with two columns or more, named by its caption or the heading above it."""
    from lxml import etree  # It is slow to import, and most files never need it.

    check_cells(text.count("<") // 2)
    check_sheet_rows(text.count("<tr") + text.count("<TR"))
    # The parser's events are used, not its tree, which counts lines only up to 65,535 and omits
    # what follows </html>. It fetches nothing, and HTML cannot define entities of its own.
    collector = _Collector()
    parser = etree.HTMLParser(target=collector, no_network=True)
    text = _RAW_TEXT_TAG.sub("<x-", _STRAY_BRACKET.sub("&lt;", text))
    for line in text.split("\n"):
        collector.line += 1
        parser.feed(line + "\n")
    unclosed = list(collector.open_tables)
    parser.close()
    found = []
    for table in collector.tables:
        notes = fill_spans(table.rows, table.lines, table.spans)
        if table in unclosed:
            notes.add("format", "The table has no </table>; check that it was not cut short.")
        if any(len(row) > 1 for row in table.rows):
            found.append(RawTable("html", table.name, table.rows, table.lines, notes))
    return found


@dataclass(eq=False)
class _Table:
    """A table while it is being read. `cell` has the pieces of the open cell's text, if any."""

    name: str
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    cell: list[str] | None = None
    _cell_column: int = 0
    _first_free_row: dict[int, int] = field(default_factory=dict)
    _merged_area: int = 0

    def open_row(self, line: int) -> None:
        self.close_cell()
        self.rows.append([])
        self.lines.append(line)

    def open_cell(self, attributes: Mapping[str, str]) -> None:
        self.close_cell()
        row, top = self.rows[-1], len(self.rows) - 1
        while self._first_free_row.get(len(row), 0) > top:
            row.append("")
        left, across, down = len(row), 1, 1
        if attributes:
            across, down = _span_size(attributes, "colspan"), _span_size(attributes, "rowspan")
        check_width(left + across)
        if across * down > 1:
            self._merged_area += across * down
            check_area(self._merged_area)
            self.spans.append(Span(top, left, down, across))
            self._first_free_row |= dict.fromkeys(range(left, left + across), top + down)
        row += [""] * across
        self.cell, self._cell_column = [], left

    def close_cell(self) -> None:
        if self.cell is not None:
            self.rows[-1][self._cell_column] = resolve_markers("".join(self.cell))
            self.cell = None


def _span_size(attributes: Mapping[str, str], name: str) -> int:
    size = _SPAN_SIZE.match(attributes.get(name, ""))
    return max(int(size[1]), 1) if size else 1


class _Collector:
    """Builds tables from the events of lxml's parser, which calls `start`, `data` and `end`."""

    def __init__(self) -> None:
        self.line = 0
        self.tables: list[_Table] = []
        self.open_tables: list[_Table] = []
        self._heading = ""
        self._prose: list[str] = []  # The text since the last tag outside a cell.
        self._title: list[str] | None = None  # The text of an open heading or caption.
        self._depth = 0
        self._is_code = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise InputError(
                f"The HTML is nested more than {_MAX_DEPTH} levels deep on line {self.line}; "
                "close its tags, or save the table as CSV."
            )
        self._is_code = tag in ("script", "style")
        self._note_markdown_heading()
        table = self.open_tables[-1] if self.open_tables else None
        if table and tag in ("td", "th"):
            if not table.rows:
                table.open_row(self.line)
            table.open_cell(attributes)
        elif table and tag == "tr":
            table.open_row(self.line)
        elif tag == "table":
            self.tables.append(_Table(self._heading))
            self.open_tables.append(self.tables[-1])
            check_sheets(len(self.tables))
        elif table and table.cell is not None:
            table.cell.append(tag_text(tag))
        elif tag in _TITLE_TAGS:
            self._title = []

    def data(self, text: str) -> None:
        if self._is_code:
            return
        if self.open_tables and self.open_tables[-1].cell is not None:
            self.open_tables[-1].cell.append(text)
        elif self._title is not None:
            self._title.append(text)
        elif not self.open_tables:
            self._prose.append(text)

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._is_code = False
        self._note_markdown_heading()
        table = self.open_tables[-1] if self.open_tables else None
        if table and tag in ("td", "th", "tr", "table"):
            table.close_cell()
            if tag == "table":
                self.open_tables.pop()
        elif table and table.cell is not None:
            table.cell.append(tag_text(f"/{tag}"))
        elif tag in _TITLE_TAGS and self._title is not None:
            title, self._title = resolve_markers("".join(self._title)), None
            if table and tag == "caption":
                table.name = title
            else:
                self._heading = title

    def close(self) -> None:
        """lxml requires this method, and has sent the end of every element by then."""

    def _note_markdown_heading(self) -> None:
        if self._prose:
            headings = _MARKDOWN_HEADING.findall("".join(self._prose))
            self._heading = headings[-1] if headings else self._heading
            self._prose = []
