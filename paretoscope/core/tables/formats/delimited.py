"""Read CSV and other delimited text: find the separator and split the lines."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import lines_named
from paretoscope.core.tables.cells import looks_like_number

from .grid import Grid, grid_from_rows
from .limits import check_width

# On a tie the first wins: commas stand inside cells more often than the others do.
_SEPARATORS = "\t;|,"
_DECIMAL_HINTS = {";": ",", ",": "."}
_DECLARATION = re.compile(r'"?sep=([^\n"])"?[,;\t ]*\n', re.IGNORECASE)
QUOTED_CELL = re.compile(r'(?<![^,;\t\n])"[^"]*+(?:""[^"]*+)*+"(?![^,;\t\n])')
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_LINES = 60


def read_delimited(text: str) -> Grid:
    r"""Split CSV, TSV and their kin into cells.

    >>> read_delimited("model;a\nA;0,5\n").head(2)
    [['model', 'a'], ['A', '0,5']]
    """
    sample = text[:_SAMPLE_CHARACTERS]
    first_line = 1
    if declared := _DECLARATION.match(text):
        separator, text, first_line = declared[1], text[declared.end() :], 2
    else:
        separator = _find_separator(sample)
    grid = _split_with_arrow(text, separator) or _split_with_csv(text, separator, first_line)
    return replace(
        grid,
        lines=grid.lines + first_line - 1,
        decimal_hint=_DECIMAL_HINTS.get(separator, ""),
    )


def _find_separator(sample: str) -> str:
    """Choose the separator that gives rows of one length with most numbers in them.

    CleverCSV 0.8.5 was tried instead. It agreed on real files, but chose wrongly for 92 of 2,000
    generated tables (with titles, decimal commas or commas in names), against 45 here, and it took
    7 to 20 times as long.
    """
    sample = QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), sample)
    lines = [line for line in sample.split("\n") if line.strip() and not line.startswith("#")]
    lines = lines[:_SAMPLE_LINES] or sample.split("\n")[:_SAMPLE_LINES]

    def score(separator: str) -> float:
        rows = [_split_line(line, separator) for line in lines]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            return 0.0
        cells = [cell for row in rows for cell in row[:50] if cell.strip()]
        numbers = sum(map(looks_like_number, cells)) / max(len(cells), 1)
        # A row counts once for being split at all, and again for having the commonest length.
        regularity = (widths.total() + max(widths.values())) / len(rows)
        return regularity * (0.1 + numbers)

    present = [separator for separator in _SEPARATORS if any(separator in line for line in lines)]
    if present == [","]:
        return ","
    # Decimal commas can give the rows one length too, but not the header.
    widths = {
        separator: {len(_split_line(line, separator)) for line in lines} for separator in present
    }
    if len(widths.get(";", ())) == 1 and len(widths.get(",", ())) > 1 and "," not in lines[0]:
        present.remove(",")
    scores = {separator: score(separator) for separator in present}
    return max(scores, key=scores.__getitem__) if any(scores.values()) else ","


def _split_line(line: str, separator: str) -> list[str]:
    """Split one line; a quotation mark that it never closes is an ordinary character."""
    if line.count('"') % 2 or '"' not in line:
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=separator != " "))


def _split_with_arrow(text: str, separator: str) -> Grid | None:
    """Split six times as fast as `csv` does, if each line is a row and nearly all have one length.

    Arrow counts no lines, and takes no spaces before a quoted cell.
    """
    data = text.encode().rstrip(b"\n") + b"\n"
    has_odd_quotes = '"' in text and (f'{separator} "' in text or text.count('"') % 2)
    if has_odd_quotes or not separator.isascii():
        return None
    sample = text[:_SAMPLE_CHARACTERS].split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    width = max(len(_split_line(line, separator)) for line in sample)
    check_width(width)
    names = [str(position) for position in range(width)]
    short: dict[int, list[str]] = {}  # Titles and remarks, by their lines.

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        if row.actual_columns > width or len(short) > _SAMPLE_LINES or '"' in row.text:
            return "error"
        short[row.number] = row.text.split(separator)
        return "skip"

    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(data),
            arrow_csv.ReadOptions(column_names=names, use_threads=False),
            arrow_csv.ParseOptions(
                delimiter=separator, ignore_empty_lines=False, invalid_row_handler=set_aside
            ),
            arrow_csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), check_utf8=False
            ),
        )
    except pa.ArrowInvalid:
        return None
    count = table.num_rows + len(short)
    if count != np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")):
        return None
    widths = np.full(count, width)
    for line, cells in short.items():
        widths[line - 1] = len(cells)
        row = pa.table([[cell] for cell in cells + [""] * (width - len(cells))], names)
        table = pa.concat_tables([table[: line - 1], row, table[line - 1 :]])
    columns = [column.combine_chunks() for column in table.columns]
    return Grid(columns, widths, np.arange(1, count + 1))


def _split_with_csv(text: str, separator: str, first_line: int) -> Grid:
    """Split text with rows of any length, or with line breaks in its cells."""
    reader = csv.reader(
        io.StringIO(text.rstrip("\n")),
        delimiter=separator,
        skipinitialspace=separator != " ",
        strict=True,
    )
    rows, lines, multiline, line = [], [], [], 1
    try:
        for row in reader:
            check_width(len(row))
            rows.append(row)
            lines.append(line)
            if reader.line_num > line and any("\n" in c and separator in c for c in row):
                multiline.append(line + first_line - 1)
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"A cell on line {line + first_line - 1} opens a quotation mark that does not close at its "
            "end, or is far too long for a table; correct that cell."
        ) from None
    notes = Notes()
    if multiline:
        notes.add(
            "format",
            f"A quoted cell runs over several lines from {lines_named(multiline)}; "
            "if those are separate rows, remove the quotation marks.",
        )
    return replace(grid_from_rows(rows, lines), notes=notes)
