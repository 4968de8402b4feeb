"""Point out the rows that a table of no known tool marks as runs that did not finish."""

from paretoscope.core.notes import Notes
from paretoscope.core.phrases import lines_named, named, quoted

from .columns import words_of
from .layout import TypedFrame

_STATES = "fail|failed|error|crashed|killed|pruned|abandoned|cancell?ed|running"


def unfinished_doubts(frame: TypedFrame) -> Notes:
    """A doubt for each column of `frame` that is headed like "status" and marks such rows."""
    notes = Notes()
    for header in frame.text.columns:
        if words_of(header).rpartition(" ")[2] in ("state", "status"):
            states = frame.text[header]
            marked = states[states.str.fullmatch(_STATES, case=False)]
            if len(marked):
                notes.doubt(
                    "unfinished",
                    f"{quoted(header)} says {named(marked.unique())} in "
                    f"{lines_named(marked.index.tolist())}. Any scores there were counted; "
                    "remove the rows of runs that did not finish.",
                    [header],
                )
    return notes
