"""Rows that sum up the others, as spreadsheets often end in."""

import re
from collections import Counter
from dataclasses import replace

from paretoscope.core.notes import Note
from paretoscope.core.phrases import count, named
from paretoscope.core.tables import TypedFrame

_TOTAL = re.compile(r"\W*(.+\s|sub-?)?totals?\W*|\W*totals?\s+(for|of|all)\b.*", re.I)
_STATISTIC = re.compile(r"\W*(sum|mean|average|avg|median|overall|all)\W*", re.I)
_MAX_TOTAL_SHARE = 0.02


def without_totals(frame: TypedFrame) -> TypedFrame:
    """Leave out the rows with a label such as "Total". A frequent label is a category, and stays."""
    found: dict[int, str] = {}
    for name in frame.text.columns:
        if name in frame.numbers:
            cells = {line: text for (line, at), text in frame.unreadable.items() if at == name}
            labels = _summary_labels(Counter(cells.values()), len(frame.text))
            found |= {line: text for line, text in cells.items() if text in labels}
        else:
            column = frame.text[name]
            labels = _summary_labels(Counter(column.dropna().tolist()), len(column))
            if labels:
                marked = column[column.isin(labels)]
                found |= dict(zip(marked.index, marked.tolist(), strict=True))
    # Where most rows have such a label, it is a name and not a sum.
    if not found or 2 * len(found) > len(frame.text):
        return frame
    keep = ~frame.text.index.isin(list(found))
    labels = sorted(set(found.values()))
    said = f"Left out as a summary of other rows: {named(labels)} ({count(len(found), 'row')})."
    return replace(
        frame,
        text=frame.text[keep],
        numbers=frame.numbers[keep],
        unreadable={at: text for at, text in frame.unreadable.items() if at[0] not in found},
        notes=[*frame.notes, Note("summary-rows", said, tuple(labels))],
    )


def _summary_labels(counts: Counter[str], rows: int) -> list[str]:
    return [
        label
        for label, uses in counts.items()
        if (uses == 1 and _STATISTIC.fullmatch(label))
        or (uses <= max(1, _MAX_TOTAL_SHARE * rows) and _TOTAL.fullmatch(label[:100]))
    ]
