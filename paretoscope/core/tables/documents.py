"""The tables of Markdown, HTML and LaTeX documents."""

import re
from bisect import bisect_left
from dataclasses import replace
from itertools import islice
from typing import Any

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import named

from .files import Limit
from .grid import RawTable, Span, fill_spans
from .markup import BOUNDARY, GROUP, TAG_TEXTS, Commands, latex_text, markdown_text, resolve_markers

# Tell a document with tables from delimited text that only mentions their markup.

QUOTED_CELL = re.compile(r'(?<![^,;\t\n])"[^"]*+(?:""[^"]*+)*+"(?![^,;\t\n])')
# The commands at the top of a code fence are no part of its code. An open one runs to the end.
FENCED = re.compile(
    r"^ *+(```++|~~~++(?!.*&)) *+(?P<language>\w*+)[^`\n]*+\n(?:\$ .*+\n)*+"
    r"(?P<code>(?>(?:(?! *+\1).*+(?:\n|\Z))*))(?: *+\1|\Z)",
    re.MULTILINE,
)
_AFTER_A_CELL = re.compile(r"\s*+[^\\<{$\s][^,;\t]*+[,;\t]")


def document_tables(text: str) -> list[RawTable]:
    """The tables outside code fences, or those inside if there are no others; none for delimited text."""
    prose = _without_fences(text)
    return _tables_in(prose) or (_tables_in(text) if prose != text else [])


def has_fences(text: str) -> bool:
    """Whether `text` has a code fence outside quoted cells. In LaTeX, a tilde is a space."""
    # Python finds one character far faster than three.
    marks = "`" if "\\" in text and "\\begin" in text else "`~"
    is_marked = any(mark in text and 3 * mark in text for mark in marks)
    return is_marked and bool(FENCED.search(QUOTED_CELL.sub("x", text)))


def _without_fences(text: str) -> str:
    return FENCED.sub(lambda fence: "\n" * fence[0].count("\n"), text) if has_fences(text) else text


def _tables_in(text: str) -> list[RawTable]:
    readers = [
        (_markdown_tables, "|", _MARKDOWN_RULE),
        (_latex_tables, "\\", _LATEX_TABLE),
        (_html_tables, "<", _HTML_TABLE),
    ]
    tables = []
    for read, sign, pattern in readers:
        if sign in text and pattern.search(text) and _stands_outside_cells(pattern, text):
            tables += read(text)
    if not tables and _is_latex_rows(text):
        return _latex_tables(text)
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
    rows = sum("&" in line and bool(_LATEX_ROW_END.search(line)) for line in lines)
    others = sum("&" not in line and line.lstrip()[0] not in "\\%" for line in lines)
    return rows > others and bool(re.match(r"\s*[\\%]|.*&", lines[0]))


# Find the pipe tables of a Markdown document.
#
# markdown-it reads what is inside a cell, but its table rule was tried here and is worse. It drops
# the extra cells of a row without a word, so that a stray pipe shifts scores in silence. It misses
# tables whose rule is a cell short or drawn as `---+---`, and it was 22 times slower on 10,000 rows.

_DASHES = r"[ \t]*+:?+[-–—]++:?+[ \t]*+"
# The line of dashes below a table's header.
_MARKDOWN_RULE = re.compile(
    rf"^(?=[^|+\n]*+[|+])[ \t>]*+\|?+{_DASHES}(?:[|+]{_DASHES})*+\|?+[ \t]*+$", re.MULTILINE
)
_HEADING = re.compile(r" {0,3}#{1,6} (.*)|\s*+(?:<details>\s*+)?<(?:summary|h\d)\b[^>]*+>(.*)")
_UNESCAPED_PIPE = re.compile(r"(?<!\\)\|")


def _markdown_tables(text: str) -> list[RawTable]:
    """Every pipe table outside comments."""
    Limit.CELLS.check(text.count("|"))
    if "<!--" in text:
        text = re.sub(
            r"(?ms)^ *<!--.*?(?:-->|\Z)", lambda found: "\0" + "\n\0" * found[0].count("\n"), text
        )
    lines = text.split("\n")
    tables, stop = [], 0
    for start, line in enumerate(lines[:-1]):
        if start >= stop and "|" in line and _starts_table(lines, start):
            stop = start + 2
            while stop < len(lines) and _is_row(lines[stop], line):
                stop += 1
            Limit.ROWS.check(stop - start - 1)  # The rule is no row.
            tables.append(_pipe_table(lines, start, stop))
            Limit.SHEETS.check(len(tables))
    return under_headings(tables, text)


def under_headings(tables: list[RawTable], text: str) -> list[RawTable]:
    """Give each table the nearest heading above it in the `text`, and the last line before it."""
    lines, titled, heading, start = _without_fences(text).split("\n"), [], "", 0
    for table in tables:
        above = [line for line in lines[start : table.lines[0] - 1] if line.strip()]
        for title in filter(None, map(_HEADING.match, above)):
            heading = markdown_text((title[1] or title[2] or "").strip(" #"))
        lead = markdown_text(above[-1].strip(" #")) if above and "|" not in above[-1] else ""
        titled.append(replace(table, name=heading, lead=lead))
        start = table.lines[-1]
    return titled


def _starts_table(lines: list[str], i: int) -> bool:
    """Whether a rule follows. In the midst of piped rows, `-|-` is a row of missing marks."""
    rule = lines[i + 1]
    return bool(_MARKDOWN_RULE.match(rule)) and ("--" in rule or i == 0 or "|" not in lines[i - 1])


def _is_row(line: str, header: str) -> bool:
    """Whether a line continues a table. A heading does not, though "# layers | 12" does."""
    pipes = len(_UNESCAPED_PIPE.findall(line)) if "\\" in line else line.count("|")
    if _HEADING.match(line):
        return line.startswith("# ") and pipes == header.count("|") and header[0] != "|"
    return pipes > 0 or line == "\0"  # That stands for a comment.


def _pipe_table(lines: list[str], start: int, stop: int) -> RawTable:
    rule, below = lines[start + 1], range(start + 2, stop)
    kept = [start, *(i for i in below if lines[i] != "\0" and not _MARKDOWN_RULE.match(lines[i]))]
    rows = [[markdown_text(cell) for cell in split_at_pipes(lines[i], rule)] for i in kept]
    return RawTable("markdown", "", rows, [i + 1 for i in kept])


def split_at_pipes(line: str, rule: str = "|") -> list[str]:
    """Split a row at its pipes. The table's `rule` shows if it is quoted and has outer pipes."""
    Limit.COLUMNS.check(line.count("|") - 1)
    is_quoted = ">" in rule[:8]
    row = (line.lstrip(" \t>") if is_quoted else line).strip()
    cells = _UNESCAPED_PIPE.split(row) if "\\" in row else row.split("|")
    # Where the rule has no outer pipes, a pipe after spaces follows an empty first cell.
    starts_empty = line[0] == " " and not rule.lstrip(" \t>").startswith("|")
    start = 0 if cells[0] or starts_empty else 1
    return cells[start:] if cells[-1] else cells[start:-1]


# Find the <table> elements of a README or a web page.

_HTML_TABLE = re.compile(r"<table[\s>]", re.IGNORECASE)
_CELL_TAGS = ("tr", "td", "th")
_TITLE_TAGS = ("summary", "h1", "h2", "h3", "h4", "h5", "h6")
# To HTML, all that follows <title> or the like is text, and nothing follows </html>. In a README,
# `--name <title>` is just prose. Likewise, the “<k” of “n<k” would swallow the next real tag.
_NO_TAG = re.compile(
    r"<(?=(?:title|textarea|xmp|iframe|noembed|noframes|plaintext|/html|/body)\b|[a-z/?][^<>]*+<)",
    re.I,
)
_DIGITS = re.compile(r"[\s0]*+(\d{1,6})")
_MAX_DEPTH = 512


def _html_tables(text: str) -> list[RawTable]:
    """Every table with two columns or more, named by its caption or the heading above it."""
    from lxml import etree  # It is slow to import, and most files never need it.

    Limit.CELLS.check(text.count("<") // 2)
    Limit.ROWS.check(text.count("<tr") + text.count("<TR"))
    text = re.sub(r"(?m)^#{1,6} (.*)", r"<h6>\1</h6>", _NO_TAG.sub("&lt;", text))
    # The parser fetches nothing, and HTML cannot define entities of its own.
    parser = etree.HTMLParser(
        encoding="utf-8", no_network=True, huge_tree=True, remove_comments=True
    )
    root = etree.fromstring(text.encode(), parser)
    if root is not None and root.xpath(f"boolean({'/*' * (_MAX_DEPTH + 1)})"):
        raise InputError(f"The HTML is nested more than {_MAX_DEPTH} levels deep; close its tags.")
    tables, heading = [], ""
    for element in () if root is None else root.iter("table", *_TITLE_TAGS):
        if element.tag == "table":
            table = _html_table(element, heading)
            tables += [table] if any(len(row) > 1 for row in table.rows) else []
            Limit.SHEETS.check(len(tables))
        elif not element.xpath("ancestor::table"):
            heading = resolve_markers(_html_text(element))
    return tables


def _html_text(element: Any) -> str:
    """The text in an element, with markers for its tags. A table in it is one of its own."""
    parts = [element.text or ""]
    for child in element:
        # The parser leaves the next cells inside a tag that was not closed.
        if child.tag in _CELL_TAGS:
            break
        inner = "" if child.tag in ("script", "style", "table") else _html_text(child)
        opening, closing = (TAG_TEXTS.get(tag, BOUNDARY) for tag in (child.tag, f"/{child.tag}"))
        parts += [opening, inner, closing, child.tail or ""]
    return "".join(parts)


def _html_table(table: Any, heading: str) -> RawTable:
    rows: list[list[str]] = []
    lines, spans, area = [], [], 0
    first_free_row: dict[int, int] = {}
    inner = {part for nested in table.iterdescendants("table") for part in nested.iter(_CELL_TAGS)}
    for cell in (part for part in table.iter(_CELL_TAGS) if part not in inner):
        if cell.tag == "tr" or not rows:
            rows.append([])
            lines.append(cell.sourceline)
        if cell.tag == "tr":
            continue
        row, top = rows[-1], len(rows) - 1
        while first_free_row.get(len(row), 0) > top:
            row.append("")
        stated = (_DIGITS.match(cell.get(name, "")) for name in ("colspan", "rowspan"))
        across, down = (int(size[1]) if size else 1 for size in stated) if cell.attrib else (1, 1)
        if across * down > 1:
            Limit.COLUMNS.check(len(row) + across)
            Limit.MERGED.check(area := area + across * down)
            spans.append(Span(top, len(row), down, across))
            first_free_row |= dict.fromkeys(range(len(row), len(row) + across), top + down)
        row += [resolve_markers(_html_text(cell)), *[""] * (across - 1)]
    caption = table.find("caption")
    name = heading if caption is None else resolve_markers(_html_text(caption))
    return RawTable("html", name, rows, lines, fill_spans(rows, lines, spans))


# The tabular environments of a LaTeX document.

_NAMES = r"(?:tabular[*xy]?|xltabular|(?:long|super)tab(?:le|ular)|array|(?:long)?tblr|tabu|NiceTabular\*?)"
_LATEX_TABLE = re.compile(rf"\\begin ?\{{{_NAMES}\}}")
_LATEX_ROW_END = re.compile(r"\\\\ *+(?:\\\w++ *+)?$", re.MULTILINE)
# After its name, an environment states its columns, and some their width before that.
# Before Python 3.11.5, (?:…)?+ loses its place when it fails half way. (?>…|) means the same.
_ARGUMENT = rf"(?>\s*+(?>\[[^\]]{{0,200}}+\]|)\s*+{GROUP}|)"
_EDGE = re.compile(
    rf"\\end ?\{{{_NAMES}\}}|(?P<begin>{_LATEX_TABLE.pattern}"
    rf"(?>(?:(?<=[*xy]\}})|(?<=xltabular\}})){_ARGUMENT}|){_ARGUMENT})"
)
_FLOAT = re.compile(r"\\(?:begin|end)\{(?:(?:sideways|wrap|sub)?table\*?|minipage)\}")
_CAPTION = re.compile(rf"\\caption(?:of\{{table\}})?+\*?+(?:\[[^\]]{{0,200}}+\])?+\s*+({GROUP})")
_SECTION = re.compile(rf"\\(?:sub)*+section\*?+\s*+({GROUP})")
# Scripts leave the sign unescaped in "Acc (%)" and "85% &", where nobody starts a comment.
_COMMENT = re.compile(
    r"(\\[\\%]|\\(?:url|href)\{[^{}\n]{0,500}+|[(\[]%|%[)\]]|\d%(?= *+(?:[&}]|\\\\)))|%.*"
)
_STRUCTURE = re.compile(
    r"(?P<row>\\\\\*?+(?: ?\[ ?-?[\d.]*+ ?[\\a-z]{2,20}+\])?+|\\tabularnewline|\\cr\b"
    r"|(?<= )\\(?=\r?\n))"  # A script that forgot to escape it ends each row in one backslash.
    r"|(?P<open>\{|\\begin\b)|(?P<close>\}|\\end\b)|(?P<cell>&)|\\."
)
_RULE = re.compile(
    r"\s*+\\(?:(?:hline|hdashline|(?:top|mid|bottom)rule|addlinespace|morecmidrules|pagebreak"
    r"|newpage|end(?:first)?head|end(?:last)?foot)\b(?:\[[^\]]{0,40}+\])?+"
    r"|(?:cmidrule|cline|cdashline|hhline|specialrule|Xhline|Xcline|noalign|rowcolor|label|rule"
    r"|arrayrulecolor|rowfont|vspace)\b"
    rf"(?: ?(?:\[[^\]]{{0,40}}+\]|\([^)]{{0,40}}+\)))*+ ?{GROUP}(?:(?<=[mtx]\}}){GROUP}){{0,2}})"
)
_ACROSS = re.compile(r"\\multicolumn\s*+\{?\s*+(\d{1,6})")
_DOWN = re.compile(r"\\multirow\s*+(?:\[\w\])?\{?\s*+(-?\d{1,6})")


def _latex_tables(text: str) -> list[RawTable]:
    """Every table with two columns or more. Bare rows count as one if there is no environment."""
    if not _LATEX_TABLE.search(text):
        text = "\\begin{tabular}{}" + text
    text = _COMMENT.sub(r"\1", text) if "%" in text else text
    Limit.CELLS.check(text.count("&"))
    # An environment that only stacks lines in a cell has no `&`. The last may have been cut short.
    bodies, opened = [], []
    for edge in _EDGE.finditer(text):
        if edge["begin"]:
            opened.append(edge.end())
        elif (
            opened and text.find("&", start := opened.pop(), edge.start()) >= 0 and len(opened) < 3
        ):
            bodies.append((start, edge.start()))
            Limit.SHEETS.check(len(bodies))
    commands, floats = Commands(text), [0, *(match.end() for match in _FLOAT.finditer(text))]
    tables = []
    for start, stop in sorted([*bodies, *((start, len(text)) for start in opened[:1])]):
        commands.unknown.clear()
        table = _read_body(text[start:stop], 1 + text.count("\n", 0, start), commands)
        if commands.unknown:
            said = f"LaTeX commands that the file does not define: {named(commands.unknown)}"
            table.notes.add("format", f"{said}; check the cells that use them.")
        # It is named by the nearest caption in it or in its float, or else by its section.
        at = bisect_left(floats, start)
        captions = _CAPTION.finditer(
            text, *(floats[at - 1 : at + 1] if 1 < at < len(floats) else (start, stop))
        )
        titles = sorted(
            captions, key=lambda caption: -max(start - caption.end(), caption.end() - stop)
        )
        name = "".join(title[1] for title in (titles or [*_SECTION.finditer(text, 0, start)])[-1:])
        if any(len(row) > 1 for row in table.rows):
            tables.append(replace(table, name=latex_text(name, commands)))
    return tables


def _split_body(body: str, line: int) -> list[list[str]]:
    """The rows of raw cells in an environment that starts on `line`."""
    rows: list[list[str]] = [[]]
    depth = start = 0
    for match in _STRUCTURE.finditer(body):
        kind = match.lastgroup
        if kind in ("open", "close"):
            depth = depth + 1 if kind == "open" else max(depth - 1, 0)
        elif kind and not depth:
            rows[-1].append(body[start : match.start()])
            start = match.end()
            rows += [[]] if kind == "row" else []
    if depth and "&" in body[start:]:
        line += body.count("\n", 0, len(body) - len(body[start:].lstrip()))
        raise InputError(f"A brace in the table is never closed, from line {line} on; close it.")
    rows[-1].append(body[start:])
    return rows


def _read_body(body: str, line: int, commands: Commands) -> RawTable:
    """Read the rows of an environment that starts on `line`, as a table without a name."""
    Limit.ROWS.check(body.count("\\\\"))
    rows: list[list[str]] = []
    lines, spans, area = [], [], 0
    for cells in _split_body(body, line):
        Limit.COLUMNS.check(len(cells))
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
                Limit.COLUMNS.check(len(row) + columns)
                Limit.MERGED.check(area := area + columns)
                spans.append(Span(len(rows), len(row), int(down[1]) if down else 1, columns))
            row += [latex_text(cell, commands), *[""] * (columns - 1)]
        rows.append(row)
        lines.append(begins)
    spans = [_within_block(span, rows) for span in spans]
    return RawTable("latex", "", rows, lines, fill_spans(rows, lines, spans))


def _within_block(span: Span, rows: list[list[str]]) -> Span:
    r"""Authors stretch a \multirow to centre it, so it ends at the next cell that has text."""
    step = -1 if span.rows < 0 else 1
    for count in range(1, abs(span.rows)):
        row = span.row + step * count
        if not 0 <= row < len(rows) or rows[row][span.column : span.column + 1] != [""]:
            return span._replace(rows=step * count)
    return span
