"""Write small tables in each form of file, and read them back as rows."""

import io
import json
import re

import openpyxl
import xlsxwriter

from paretoscope.core.tables.formats import read_grid


def rows_of(content, **options):
    grid = read_grid(content.encode() if isinstance(content, str) else content, **options)
    return grid.head(len(grid.lines))


def saved(book):
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def written(rows, *, at="A1", merged=None):
    """A workbook from XlsxWriter, with `rows` from the cell `at` and a text for each `merged` range."""
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for cells, text in (merged or {}).items():
            sheet.merge_range(cells, text)
        for i, row in enumerate(rows):
            sheet.write_row(f"{at[0]}{int(at[1:]) + i}", row)
    return buffer.getvalue()


def _markdown(rows):
    def bold(cell):
        return "<b>" + re.sub(r"([^\w .]|_)", r"\\\1", cell) + "</b>"

    lines = ["| " + " | ".join(map(bold, row)) + " |" for row in rows]
    return "\n".join(["# Scores, in short", "", lines[0], "|:-:" * len(rows[0]) + "|", *lines[1:]])


def _latex(rows):
    def bold(cell):
        return "\\textbf{" + re.sub(r"([&%_#])", r"\\\1", cell) + "}"

    body = "".join(" & ".join(map(bold, row)) + " \\\\[2pt] % row\n\\hline\n" for row in rows)
    return "\\begin{tabular}{@{}l*{9}{c}@{}}\n\\toprule\n" + body + "\\end{tabular}"


def _html(rows):
    lines = ["<tr>" + "".join(f"<td>{c.replace('&', '&amp;')}</td>" for c in row) for row in rows]
    return "<table>\n" + "\n".join(lines) + "</table>"


def _records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


WRITERS = {
    "xlsx": lambda rows: saved(book_of(Scores=rows)),
    "json": lambda rows: json.dumps({"results": _records(rows)}, indent=1).encode(),
    "jsonl": lambda rows: "\n".join(map(json.dumps, _records(rows))).encode(),
    "markdown": lambda rows: _markdown(rows).encode(),
    "latex": lambda rows: _latex(rows).encode(),
    "html": lambda rows: _html(rows).encode(),
}
