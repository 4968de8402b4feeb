"""Split a column whose cells hold several scores, such as 31.2 / 50.1, into a column for each."""

import re
from collections import Counter
from collections.abc import Sequence

import pyarrow as pa

from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named
from paretoscope.core.tables.cells import split_values
from paretoscope.core.tables.columns import read_hint
from paretoscope.core.tables.formats import MAX_COLUMNS

from .body import Body, number_repeats
from .companions import with_companions
from .frame import TypedFrame, convert_body, shape_notes

_SAMPLE_ROWS = 200
_LABEL = r"[^\s/(),;:]*[^\s/(),;:.]"
_SLASHED = re.compile(rf"{_LABEL}(?: ?/ ?{_LABEL})+")
_BRACKETED = re.compile(r"(?<=\()[^()/]+(?:/[^()/]+)+(?=\))")
_MAX_TEXT_LENGTH = 400


def with_pairs_split(
    frame: TypedFrame, name_column: str | None, captions: Sequence[str]
) -> TypedFrame:
    """Split the columns of `frame`, but not `name_column`, that mostly hold several values a cell.

    The new columns are named from the header or from one of the `captions`, or else numbered.
    """
    sizes = {
        header: size
        for header in frame.text.columns
        if header not in (name_column, *frame.companions)
        and (size := _values_per_cell(frame, header)) > 1
    }
    if not sizes or len(frame.text.columns) + sum(sizes.values()) - len(sizes) > MAX_COLUMNS:
        return frame
    headers: list[str] = []
    made: list[int] = []
    columns = []
    for header in frame.text.columns:
        if header not in sizes:
            headers.append(header)
            columns.append(pa.array(frame.text[header].tolist(), pa.string()))
            continue
        size = sizes[header]
        rows = [_padded(cell, size) for cell in frame.text[header].tolist()]
        made += range(len(headers), len(headers) + size)
        headers += _part_names(header, size, captions)
        columns += [pa.array(cells, pa.string()) for cells in zip(*rows, strict=True)]
    headers = number_repeats(headers)
    notes, new = Notes(shape_notes(frame)), [headers[j] for j in made]
    notes.doubt(
        "split-cells",
        f"Cells with several values divided by “/” were split into {named(new)}; "
        "check that each is a benchmark, and which way is better.",
        new,
    )
    body = Body(
        dict(zip(headers, columns, strict=True)),
        frame.text.index.to_numpy(),
        notes,
        frame.header_row,
        frame.captions,
    )
    return with_companions(convert_body(body, decimal_hint=frame.decimal_hint, with_errors=True))


def _values_per_cell(frame: TypedFrame, header: str) -> int:
    """How many values most cells of a column hold."""
    # Whole numbers, as in 45/50, are a fraction or a date unless the header names two metrics.
    if header not in frame.paired:
        labels = _SLASHED.search(header[:_MAX_TEXT_LENGTH])
        if not labels or any(read_hint(label).higher is None for label in labels[0].split("/")):
            return 1
    cells = frame.text[header].iloc[:_SAMPLE_ROWS].tolist()
    sizes = Counter(len(values) for cell in cells if (values := split_values(cell)))
    size, count = max(sizes.items(), key=lambda item: item[::-1], default=(1, 0))
    return size if 2 * count >= sizes.total() else 1


def _padded(cell: str, size: int) -> list[str]:
    """The `size` values of a cell. One that has fewer gives the first columns theirs."""
    values = split_values(cell)
    if not values or len(values) > size:
        values = [cell]
    return values + [""] * (size - len(values))


def _part_names(header: str, size: int, captions: Sequence[str]) -> list[str]:
    """Name the `size` columns that come from the one with this `header`.

    >>> _part_names("QA (EM / F1)", 2, []), _part_names("QA", 2, ["Each cell is MCC/F1."])
    (['QA (EM)', 'QA (F1)'], ['QA (MCC)', 'QA (F1)'])
    """
    for text in (header, *captions):
        for pattern in (_BRACKETED, _SLASHED):
            for match in pattern.finditer(text[:_MAX_TEXT_LENGTH]):
                labels = [label.strip() for label in match[0].split("/")]
                if len(labels) != size or labels[-1] in ("s", "sec"):
                    continue
                if text is header:
                    return [text[: match.start()] + label + text[match.end() :] for label in labels]
                if any(label.isupper() or read_hint(label).higher is not None for label in labels):
                    return [f"{header} ({label})" for label in labels]
    return [f"{header} ({number})" for number in range(1, size + 1)]
