"""Find what the columns measure where their headers do not say: in a corner, a caption or a units row."""

import re
from dataclasses import replace

from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import lines_named, quoted
from paretoscope.core.tables.cells import is_missing_mark, standard_unit
from paretoscope.core.tables.columns import read_hint, words_of

from .frame import TypedFrame, with_rows
from .reshape import WideFrame
from .rows import section_lines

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
