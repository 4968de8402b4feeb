"""The sentence for each kind of note.

This is apart from `describe`, which needs a finished study, because errors quote notes too.
"""

from typing import assert_never

from paretoscope.core.phrases import named, quoted

from .notes import (
    ColumnNote,
    FewHeldOutRows,
    Finding,
    Logarithms,
    Note,
    ReadingNote,
    RowsWithGaps,
    RowsWithoutEnvironment,
    Screening,
    UnreadableCells,
    UntestedSources,
)

_FINDINGS = {
    Finding.IN_ONE_FILE: "Left out, as numbers in one of the two files only: {}.",
    Finding.NOT_NUMBERS: "Left out, since only columns of numbers can be features: {}.",
    Finding.ROW_NUMBERS: "Left out as row numbers: {}.",
    Finding.MOSTLY_GAPS: "Left out, as mostly gaps in the source or the target: {}.",
    Finding.CONSTANT_IN_SOURCE: "Left out, as constant in the source: {}.",
    Finding.COLLINEAR: "Left out, as collinear with earlier features in the source: {}.",
    Finding.UNITS_DIFFER: "The files write {} with different signs; check the units.",
    Finding.SKEWED: "Strongly skewed, so logarithms may fit better: {}.",
    Finding.CONSTANT_IN_TARGET: "Constant in the target, whose rows say nothing of the slope: {}.",
}


def note_text(note: Note) -> str:
    match note:
        case ColumnNote(finding, columns):
            return _FINDINGS[finding].format(named(columns))
        case UnreadableCells(columns, count, example):
            return (
                f"Text among the numbers of {named(columns)} counts as a gap "
                f"({count:,} in all, such as {quoted(example)})."
            )
        case Logarithms(columns, includes_response):
            text = f"Natural logarithms are taken of {named(columns)}."
            return f"{text} Errors are on the logarithm's scale." if includes_response else text
        case RowsWithGaps(columns, count, total, in_target):
            return (
                f"Rows with a gap in {named(columns)} are left out: {count:,} of {total:,}, "
                f"{in_target:,} of them in the target."
            )
        case RowsWithoutEnvironment(count):
            return f"Rows that name no environment are left out: {count:,}."
        case Screening(kept, total):
            return (
                f"Subsets are formed from {len(kept)} of the {total} features, those that forward "
                f"selection on the source picks: {named(kept, limit=12)}. That can miss an "
                "invariant subset. The set of all features is a candidate too."
            )
        case UntestedSources(names):
            return f"Used for fitting, but too small to be tested: {named(names)}."
        case FewHeldOutRows(count):
            return f"Only {count} rows are held out, so the errors are rough."
        case ReadingNote(text):
            return text
        case _:
            assert_never(note)
