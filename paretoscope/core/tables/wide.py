"""A table with one row a model, and the metrics and scores that its headers and cells leave implicit."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import pyarrow as pa

from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import lines_named, named, quoted

from .cells import is_missing_mark, split_values
from .error_bars import with_companions
from .files import MAX_COLUMNS
from .frame import Body, TypedFrame, convert_body, shape_notes, with_rows
from .grid import number_repeats
from .layout import WideFrame, count_distinct, filled_down, with_brackets
from .rows import named_like_summaries, section_lines, with_runs_averaged
from .syntax import standard_unit
from .vocabulary import names_repeats, read_hint, splits_models, words_of


def from_wide(frame: TypedFrame, name_column: str | None) -> WideFrame:
    """Give `frame`, whose models are named in `name_column`, one row a model and one score a cell."""
    wide = WideFrame(with_pairs_split(frame, name_column, frame.captions), name_column)
    wide = with_runs_averaged(_with_names_continued(with_units_rows(wide)))
    is_corner = name_column == frame.text.columns[0]
    return with_table_metric(wide, frame, (name_column or "") if is_corner else "")


def _with_names_continued(wide: WideFrame) -> WideFrame:
    """Repeat a name that is written only on the first row of its sizes, variants or runs."""
    frame, column = wide.frame, wide.name_column
    if column is None or not (frame.text[column] == "").any():
        return wide
    has_scores = frame.numbers.notna().any(axis=1)
    text = frame.text[has_scores]
    names = filled_down(text[column])
    continued = ((text[column] == "") & (names != "")).to_numpy(bool)
    if not continued.any():
        return wide
    details = [
        header
        for header in text.columns
        if header != column
        and _may_tell_rows_apart(frame, header)
        and (text[header][continued] != "").all()
    ]
    runs = [header for header in details if names_repeats(header)]
    telling = runs or [h for h in details if count_distinct(names, text[h]) == len(names)]
    if not telling:
        return wide
    detail = max(telling, key=splits_models)
    if detail in frame.numbers and detail not in frame.symbols and not runs:
        names = with_brackets(names, text[detail], header=detail)
    elif not runs:
        names = names.where(named_like_summaries(names), (names + " " + text[detail]).str.strip())
    said = (
        f"An empty name was taken to repeat the one above, with another {quoted(detail)}: "
        f"{lines_named(text.index[continued])}."
    )
    labels = frame.text[column].mask(has_scores, names)
    note = Note("names", said, doubt="" if runs or splits_models(detail) else said)
    frame = replace(frame, text=frame.text.assign(**{column: labels}), notes=[*frame.notes, note])
    return replace(wide, frame=frame)


def _may_tell_rows_apart(frame: TypedFrame, header: str) -> bool:
    if header not in frame.numbers or names_repeats(header):
        return True
    role = read_hint(header, symbol=frame.symbols.get(header, "")).role
    return role == "size" or (role == "other" and splits_models(header))


# Find what the columns measure where their headers do not say: in a corner, a caption or a units row.

_UNITS_LABEL = re.compile(
    r"|units?|metrics?|measures?|directions?|better|goal|einheit|unite|unidad"
)
_ARROWS = {
    **dict.fromkeys(["lower", "low", "min", "minimize", "minimise"], "↓"),
    **dict.fromkeys(["higher", "high", "max", "maximize", "maximise"], "↑"),
}
_MAX_UNITS_ROWS = 2
_STATED = re.compile(r"[↑↓]|\b(?:lower|higher|smaller|larger)(?: \w+){0,3} (?:better|best)\b", re.I)
_NO_METRIC = re.compile(
    r"\b(?:standard|std) err\w*|\berror bars?|\bloss functions?|\b(?:per|der)\b"
)
_COST = re.compile(
    r"(?i)\b(?:latency|runtime|throughput|(?:time|cost|memory|speed) ?\([^()]{1,12}\))"
)
# These words also name what a table varies, as in "Loss" above the names of loss functions.
_UNSURE_METRICS = ("loss", "losses", "risk", "risks", "distance", "entropy", "failure", "failures")
_SCORE_ROLES = ("benchmark", "average")
_QUALIFIERS = ("model", "method", "table", "results", "test", "mean", "top", "word", "rate")
_MAX_CAPTION_LENGTH = 400


def with_units_rows(wide: WideFrame) -> WideFrame:
    """Move the rows of units or metrics right below the header of `wide` into its `metrics`."""
    frame = wide.frame
    scores = [header for header in frame.numbers.columns if header != wide.name_column]
    if wide.name_column is None:
        return wide
    lines: list[int] = []
    metrics, symbols = dict(wide.metrics), dict(frame.symbols)
    for line in frame.text.index[:_MAX_UNITS_ROWS].tolist():
        if frame.numbers.loc[line].notna().any():
            break
        row = frame.text.loc[line]
        cells = {h: row[h].strip("()[] ") for h in scores if not is_missing_mark(row[h])}
        label = words_of(row[wide.name_column])
        is_heading = line in section_lines(frame) and not any(
            standard_unit(cell) or name_metric(cell) for cell in cells.values()
        )
        if not cells or is_heading or not _UNITS_LABEL.fullmatch(label):
            break
        lines.append(line)
        are_directions = all(cell.lower() in _ARROWS for cell in cells.values())
        for header, cell in cells.items():
            if are_directions:
                cell = _ARROWS[cell.lower()]
            elif unit := standard_unit(cell):
                symbols.setdefault(header, unit)
            metrics[header] = f"{metrics.get(header, '')} {cell}".strip()
    if not lines:
        return wide
    note = Note("metric", f"Read as the columns' units or metrics: {lines_named(lines)}.")
    frame = with_rows(frame, ~frame.text.index.isin(lines))
    frame = replace(frame, symbols=symbols, notes=[*frame.notes, note])
    return replace(wide, frame=frame, metrics=metrics)


def with_table_metric(wide: WideFrame, source: TypedFrame, corner: str = "") -> WideFrame:
    """Give the metric of the whole table to those columns of `wide` that name none.

    It is looked for in the `corner` cell, and then in the captions of the `source` frame.
    """
    places = [("corner cell", corner), *(("caption", caption) for caption in source.captions)]
    found = next(((p, text, m) for p, text in places if (m := name_metric(text))), None)
    if found is None:
        return wide
    place, text, metric = found
    frame = wide.frame
    hints = {
        header: read_hint(
            f"{header} {wide.metrics.get(header, '')}", symbol=frame.symbols.get(header, "")
        )
        for header in frame.numbers.columns
        if header != wide.name_column and header not in frame.companions
    }
    bare = [h for h, hint in hints.items() if hint.higher is None and hint.role in _SCORE_ROLES]
    # Where headers have arrows, a caption's “lower is better” only explains them.
    is_legend = _STATED.search(metric) and any(map(_STATED.search, hints))
    if not bare or is_legend:
        return wide
    said = (
        f"The {place} says {quoted(metric)}, which was applied to the columns that name no metric"
    )
    other_words = set(words_of(text).split()) - set(words_of(metric).split())
    is_unsure = metric in _UNSURE_METRICS or not all(
        word.isdecimal() or standard_unit(word) or word in _QUALIFIERS for word in other_words
    )
    notes = Notes(frame.notes)
    if is_unsure and read_hint(metric).higher is False and not _STATED.search(metric):
        said += ", so lower was taken as better; if it is not their metric, set the direction."
        notes.doubt("metric", said, bare)
    else:
        notes.add("metric", f"{said}.", bare)
    frame = replace(frame, notes=notes)
    return replace(wide, frame=frame, metrics=wide.metrics | dict.fromkeys(bare, metric))


def name_metric(text: str) -> str:
    """The words of `text` that name a metric or a direction; "" if there are none, or they disagree.

    >>> [name_metric(text) for text in ("Test perplexity", "Ranking by size", "WER and accuracy")]
    ['perplexity', '', '']
    """
    text = text[:_MAX_CAPTION_LENGTH]
    found = [match[0] for match in _STATED.finditer(text)]
    if not found:
        words = _NO_METRIC.sub("", words_of(text)).split()
        # With the word after it, "error" in "error detection" is no longer taken for a metric.
        pairs = [read_hint(" ".join(words[i : i + 2])) for i in range(len(words))]
        found = [
            word
            for word, pair in zip(words, pairs, strict=True)
            if pair.higher is not None
            and (hint := read_hint(word)).higher is not None
            and hint.role == "benchmark"
            and word not in ("score", "wins")
        ]
        found += [match[0] for match in _COST.finditer(text)]
    directions = {read_hint(words).higher for words in found}
    return found[0] if directions in ({True}, {False}) else ""


# Split a column whose cells hold several scores, such as 31.2 / 50.1, into a column for each.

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
