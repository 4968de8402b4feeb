"""The tabular environments of a LaTeX document."""

import re
from bisect import bisect_left
from dataclasses import replace
from typing import NamedTuple

from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named
from paretoscope.core.tables.cells import Commands, find_commands, group_end, latex_text

from .limits import check_cells, check_sheet_rows, check_sheets, check_width
from .sheets import RawTable
from .spans import Span, check_area, fill_spans

# The number of arguments that each takes before its first row.
_ENVIRONMENTS = {
    **dict.fromkeys(["tabular", "longtable", "supertabular", "array", "tblr", "longtblr"], 1),
    **dict.fromkeys(["NiceTabular", "tabu"], 1),
    **dict.fromkeys(["tabular*", "tabularx", "tabulary", "xltabular", "NiceTabular*"], 2),
}
_NAMES = "|".join(map(re.escape, _ENVIRONMENTS))
BEGINNING = re.compile(rf"\\begin ?\{{(?:{_NAMES})\}}")
ROW_END = re.compile(r"\\\\ *+(?:\\\w++ *+)?$", re.MULTILINE)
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
    if not BEGINNING.search(text):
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


def _split(body: str, *, heed_braces: bool) -> list[list[str]] | None:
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
    raw = _split(body, heed_braces=True)
    if raw is None:
        raw = _split(body, heed_braces=False) or []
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
