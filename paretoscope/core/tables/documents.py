"""The tables of Markdown, HTML and LaTeX documents."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named

from .files import check_cells, check_sheet_rows, check_sheets, check_width
from .grid import RawTable, Span, check_area, fill_spans
from .markup import (
    Commands,
    find_commands,
    group_end,
    latex_text,
    markdown_text,
    resolve_markers,
    tag_text,
)

# Find the pipe tables of a Markdown document.
#
# markdown-it reads what is inside a cell, but its table rule was tried here and is worse. It drops
# the extra cells of a row without a word, so that a stray pipe shifts scores in silence. It misses
# tables whose rule is a cell short or drawn as `---+---`, and it was 22 times slower on 10,000 rows.

_DASHES = r"[ \t]*+:?+[-–—]++:?+[ \t]*+"
MARKDOWN_RULE = re.compile(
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
    return [_pipe_table(lines, block) for block in unfenced or fenced]


def _starts_table(lines: list[str], i: int) -> bool:
    """Whether a rule follows. In the midst of piped rows, `-|-` is a row of missing marks."""
    rule = lines[i + 1]
    return bool(MARKDOWN_RULE.match(rule)) and ("--" in rule or i == 0 or "|" not in lines[i - 1])


def _is_row(line: str, header: str) -> bool:
    """Whether a line continues a table. A heading does not, though "# layers | 12" does."""
    pipes = len(_UNESCAPED_PIPE.findall(line)) if "\\" in line else line.count("|")
    if _HEADING.match(line):
        return line.startswith("# ") and pipes == header.count("|") and header[0] != "|"
    return pipes > 0


def _pipe_table(lines: list[str], block: _Block) -> RawTable:
    kept = [
        i
        for i in range(block.start, block.stop)
        if not MARKDOWN_RULE.match(lines[i]) and not lines[i].lstrip().startswith("<!--")
    ] or [block.start]
    rule = lines[block.start + 1]
    rows = [[markdown_text(cell) for cell in _split_at_pipes(lines[i], rule)] for i in kept]
    name = markdown_text(block.heading.strip(" #"))
    above = [line for line in lines[max(block.start - 2, 0) : block.start] if line.strip()]
    lead = markdown_text(above[-1].strip(" #")) if above and "|" not in above[-1] else ""
    return RawTable("markdown", name, rows, [i + 1 for i in kept], lead=lead)


def _split_at_pipes(line: str, rule: str) -> list[str]:
    """Split a row at its pipes. The table's `rule` shows if it is quoted and has outer pipes."""
    check_width(line.count("|") - 1)
    is_quoted = ">" in rule[:8]
    row = (line.lstrip(" \t>") if is_quoted else line).strip()
    cells = _UNESCAPED_PIPE.split(row) if "\\" in row else row.split("|")
    # Where the rule has no outer pipes, a pipe after spaces follows an empty first cell.
    starts_empty = line[0] == " " and not rule.lstrip(" \t>").startswith("|")
    start = 0 if cells[0] or starts_empty else 1
    return cells[start:] if cells[-1] else cells[start:-1]


# Find the <table> elements of a README or a web page.

HTML_TABLE = re.compile(r"<table[\s>]", re.IGNORECASE)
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


# The tabular environments of a LaTeX document.

# The number of arguments that each takes before its first row.
_ENVIRONMENTS = {
    **dict.fromkeys(["tabular", "longtable", "supertabular", "array", "tblr", "longtblr"], 1),
    **dict.fromkeys(["NiceTabular", "tabu"], 1),
    **dict.fromkeys(["tabular*", "tabularx", "tabulary", "xltabular", "NiceTabular*"], 2),
}
_NAMES = "|".join(map(re.escape, _ENVIRONMENTS))
LATEX_TABLE = re.compile(rf"\\begin ?\{{(?:{_NAMES})\}}")
LATEX_ROW_END = re.compile(r"\\\\ *+(?:\\\w++ *+)?$", re.MULTILINE)
_EDGE = re.compile(rf"\\(begin|end) ?\{{({_NAMES})\}}")
_FLOAT = re.compile(r"\\(?:begin|end)\{(?:(?:sideways|wrap|sub)?table\*?|minipage)\}")
_CAPTION = re.compile(r"\\caption(?:of\{table\})?+\*?+(?:\[[^\]]{0,200}+\])?+\s*+(?=\{)")
_SECTION = re.compile(r"\\(?:sub)*+section\*?+\s*+(?=\{)")
_COMMENT = re.compile(r"(\\[\\%]|\\(?:url|href)\{[^{}\n]{0,500}+)|%.*")
_OPTION = re.compile(r"\s*+(?:\[[^\]]{0,200}+\]\s*+)?")
_STRUCTURE = re.compile(
    r"(?P<row>\\\\\*?+(?: ?\[ ?-?[\d.]*+ ?[\\a-z]{2,20}+\])?+|\\tabularnewline|\\cr\b)"
    r"|(?P<open>\{|\\begin\b)|(?P<close>\}|\\end\b)|(?P<cell>&)|\\."
)
_GROUP = r"\{(?:[^{}]|\{[^{}]{0,80}+\}){0,200}+\}"
_RULE = re.compile(
    r"\s*+\\(?:(?:hline|hdashline|(?:top|mid|bottom)rule|addlinespace|morecmidrules|pagebreak"
    r"|newpage|end(?:first)?head|end(?:last)?foot)\b(?:\[[^\]]{0,40}+\])?+"
    r"|(?:cmidrule|cline|cdashline|hhline|specialrule|Xhline|Xcline|noalign|rowcolor|label|rule"
    r"|arrayrulecolor|rowfont|vspace)\b"
    rf"(?: ?(?:\[[^\]]{{0,40}}+\]|\([^)]{{0,40}}+\)))*+ ?{_GROUP}(?:(?<=[mtx]\}}){_GROUP}){{0,2}})"
)
_ACROSS = re.compile(r"\\multicolumn\s*+\{?\s*+(\d{1,6})")
_DOWN = re.compile(r"\\multirow\s*+(?:\[\w\])?\{?\s*+(-?\d{1,6})")


class _Body(NamedTuple):
    """Where the rows of an environment start and stop in the text, and whether it has its end."""

    start: int
    stop: int
    is_closed: bool


def latex_tables(text: str) -> list[RawTable]:
    """Every table with two columns or more. Bare rows count as one if there is no environment."""
    if not LATEX_TABLE.search(text):
        text = "\\begin{tabular}{}" + text + "\\end{tabular}"
    text = _COMMENT.sub(r"\1", text) if "%" in text else text
    check_cells(text.count("&"))
    bodies = _bodies(text)
    check_sheets(len(bodies))
    defined = find_commands(text)
    floats, captions, sections = (
        [match.end() for match in pattern.finditer(text)]
        for pattern in (_FLOAT, _CAPTION, _SECTION)
    )
    tables, line, seen = [], 1, 0
    for start, stop, is_closed in bodies:
        line, seen = line + text.count("\n", seen, start), start
        commands = Commands(defined)
        table = _read_body(text[start:stop], line, commands)
        if not is_closed:
            table.notes.add("format", "The table has no \\end; check that it was not cut short.")
        if commands.unknown:
            table.notes.add(
                "format",
                f"LaTeX commands that the file does not define: {named(commands.unknown)}; "
                "check the cells that use them.",
            )
        at = _title_start(start, stop, floats, captions, sections)
        name = latex_text(text[at : group_end(text, at)], Commands(defined)) if at else ""
        if any(len(row) > 1 for row in table.rows):
            tables.append(replace(table, name=name))
    return tables


def _bodies(text: str) -> list[_Body]:
    """Find the environments that hold rows. One that only stacks lines in a cell has no `&`."""
    bodies, opened = [], []
    for edge in _EDGE.finditer(text):
        if edge[1] == "begin":
            opened.append(edge)
        elif opened:
            begin = opened.pop()
            if len(opened) < 3 and text.find("&", begin.end(), edge.start()) >= 0:
                bodies.append(_Body(_after_arguments(text, begin), edge.start(), is_closed=True))
                check_sheets(len(bodies))
    if opened:
        bodies.append(_Body(_after_arguments(text, opened[0]), len(text), is_closed=False))
    return sorted(bodies)


def _after_arguments(text: str, begin: re.Match[str]) -> int:
    at = begin.end()
    for _ in range(_ENVIRONMENTS[begin[2]]):
        option = _OPTION.match(text, at)
        if option and text.startswith("{", option.end()):
            at = group_end(text, option.end())
    return at


def _title_start(
    start: int, stop: int, floats: list[int], captions: list[int], sections: list[int]
) -> int:
    """The caption in the table or in its float, or else the section's title; 0 if none."""
    index = bisect_left(floats, start)
    low, high = (floats[index - 1], floats[index]) if 0 < index < len(floats) else (start, stop)
    if near := captions[bisect_left(captions, low) : bisect_left(captions, high)]:
        return min(near, key=lambda at: max(start - at, at - stop))
    index = bisect_left(sections, start)
    return sections[index - 1] if index else 0


def _split_body(body: str, *, heed_braces: bool) -> list[list[str]] | None:
    """Rows of raw cells, or None if the braces do not balance."""
    rows: list[list[str]] = [[]]
    depth = start = 0
    for match in _STRUCTURE.finditer(body):
        kind = match.lastgroup
        if kind == "open":
            if heed_braces:
                depth += 1
        elif kind == "close":
            depth = max(depth - 1, 0)
        elif kind and not depth:
            rows[-1].append(body[start : match.start()])
            start = match.end()
            if kind == "row":
                rows.append([])
    rows[-1].append(body[start:])
    return None if depth else rows


def _read_body(body: str, line: int, commands: Commands) -> RawTable:
    """Read the rows of an environment that starts on `line`, as a table without a name."""
    check_sheet_rows(body.count("\\\\"))
    notes = Notes()
    raw = _split_body(body, heed_braces=True)
    if raw is None:
        raw = _split_body(body, heed_braces=False) or []
        notes.add(
            "format", "A brace in the table is never closed; check the cells against the source."
        )
    rows: list[list[str]] = []
    lines, spans, area = [], [], 0
    for cells in raw:
        check_width(len(cells))
        # Rules such as \hline stand before the row's first cell, which then starts at `at`.
        first, at = cells[0], 0
        while rule := _RULE.match(first, at):
            at = rule.end()
        at = len(first) - len(first[at:].lstrip())
        begins = line + first.count("\n", 0, at)
        line += sum(cell.count("\n") for cell in cells)
        if _CAPTION.match(first, at) or (len(cells) == 1 and at == len(first)):
            continue
        row: list[str] = []
        for cell in (first[at:], *cells[1:]):
            columns = 1
            if "\\multi" in cell:
                across, down = _ACROSS.search(cell), _DOWN.search(cell)
                columns = max(int(across[1]), 1) if across else 1
                check_width(len(row) + columns)
                area += columns
                check_area(area)
                spans.append(Span(len(rows), len(row), int(down[1]) if down else 1, columns))
            row += [latex_text(cell, commands), *[""] * (columns - 1)]
        rows.append(row)
        lines.append(begins)
    spans = [_within_block(span, rows) for span in spans]
    notes += fill_spans(rows, lines, spans)
    return RawTable("latex", "", rows, lines, notes)


def _within_block(span: Span, rows: list[list[str]]) -> Span:
    r"""Authors stretch a \multirow to centre it, so it ends at the next cell that has text."""
    step = -1 if span.rows < 0 else 1
    for count in range(1, abs(span.rows)):
        row = span.row + step * count
        if not 0 <= row < len(rows) or rows[row][span.column : span.column + 1] != [""]:
            return span._replace(rows=step * count)
    return span
