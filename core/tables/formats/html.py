"""The <table> elements of a README or a web page."""

import html
import re
from dataclasses import dataclass, field

from paretoscope.core.tables.cells import END, LOWERED, RAISED, settle_scripts

from .limits import check_cells, check_sheet_rows, check_sheets, check_width
from .sheets import RawTable
from .spans import Span, check_area, fill_spans

BEGINNING = re.compile(r"<table[\s>]", re.IGNORECASE)
# Tags are scanned by a pattern because html.parser takes quadratic time on unclosed ones.
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|<(/?[a-z][a-z\d]*+)([^<>]*+)>",
    re.IGNORECASE | re.DOTALL,
)
_HEADING = re.compile(r"^#{1,6} (.*)", re.MULTILINE)
_SPAN = re.compile(r"(col|row)span ?= ?[\"']?(\d{1,6})", re.IGNORECASE)
_STYLE = re.compile(
    r"/?(a|b|i|u|em|strong|span|font|ins|mark|small|big|code|tt|kbd|abbr|img|nobr|center|summary"
    r"|details|h\d)"
)
_TEXT_OF = {"sup": RAISED, "sub": LOWERED, "/sup": END, "/sub": END}
_TEXT_OF |= dict.fromkeys(["br", "/br", "p", "/p", "div", "/div", "li"], " ")
_TEXT_OF |= dict.fromkeys(["s", "/s", "del", "/del"], "~~")
_TITLES = ("caption", "summary", "h1", "h2", "h3", "h4", "h5", "h6")


def tag_text(tag: str) -> str:
    """What stands for a tag in plain text. An unknown one, such as <unk>, is part of a name."""
    match = _TAG.match(tag)
    name = (match[2] or "").lower() if match else tag
    return _TEXT_OF.get(name, "" if not name or _STYLE.fullmatch(name) else tag)


@dataclass
class _Table:
    name: str
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    covered_until: dict[int, int] = field(default_factory=dict)
    area: int = 0
    cell: tuple[int, list[str]] | None = None

    def open_cell(self, attributes: str) -> None:
        row, top = self.rows[-1], len(self.rows) - 1
        while self.covered_until.get(len(row), 0) > top:
            row.append("")
        sizes = {kind.lower(): max(int(size), 1) for kind, size in _SPAN.findall(attributes)}
        across, down, left = sizes.get("col", 1), sizes.get("row", 1), len(row)
        check_width(left + across)
        if across * down > 1:
            self.area += across * down
            check_area(self.area)
            self.spans.append(Span(top, left, down, across))
            self.covered_until |= dict.fromkeys(range(left, left + across), top + down)
        row += [""] * across
        self.cell = left, []

    def close_cell(self) -> None:
        if self.cell:
            self.rows[-1][self.cell[0]] = _text(self.cell[1])
        self.cell = None


def html_tables(text: str) -> list[RawTable]:
    """Every table with two columns or more, named by its caption or the heading above it."""
    check_cells(text.count("<") // 2)
    check_sheet_rows(text.count("<tr") + text.count("<TR"))
    tables: list[_Table] = []
    opened: list[_Table] = []
    title: list[str] = []
    heading, line, seen, is_title = "", 1, 0, False
    for tag in _TAG.finditer(text):
        between, name = text[seen : tag.start()], (tag[2] or "").lower()
        line, seen = line + between.count("\n") + tag[0].count("\n"), tag.end()
        table = opened[-1] if opened else None
        if table and table.cell:
            table.cell[1].extend([between, _TEXT_OF.get(name, "")])
        elif is_title:
            title.append(between)
        elif not table:
            heading = (_HEADING.findall(between) or [heading])[-1]
        if name == "table":
            tables.append(_Table(heading))
            opened.append(tables[-1])
            check_sheets(len(tables))
        elif name.lstrip("/") in _TITLES and not (table and table.cell):
            is_title = name in _TITLES
            if table and name == "/caption":
                table.name = _text(title)
            elif not is_title:
                heading = _text(title)
            title = []
        elif table and name in ("tr", "td", "th", "/tr", "/td", "/th", "/table"):
            table.close_cell()
            if name == "tr" or not table.rows:
                table.rows.append([])
                table.lines.append(line)
            if name in ("td", "th"):
                table.open_cell(tag[3])
            elif name == "/table":
                opened.pop()
    found = []
    for table in tables:
        table.close_cell()
        notes = fill_spans(table.rows, table.lines, table.spans)
        if any(table is other for other in opened):
            notes.append("The table has no </table>; check that it was not cut short.")
        if any(len(row) > 1 for row in table.rows):
            found.append(RawTable("html", table.name, table.rows, table.lines, notes))
    return found


def _text(parts: list[str]) -> str:
    return settle_scripts(html.unescape(re.sub(r"&#\d{9,}", "\ufffd", "".join(parts))))
