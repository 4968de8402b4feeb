"""The sentence for each kind of note.

This is apart from `describe`, which needs a finished study, because errors quote notes too.
"""

from typing import assert_never

from paretoscope.core.phrases import count, listed, named, number, quoted

from .notes import (
    Categories,
    ColumnNote,
    FewTargetRows,
    Finding,
    Logarithms,
    Note,
    ReadingNote,
    RowsWithGaps,
    RowsWithoutEnvironment,
    Screening,
    SummaryRows,
    UnreadableCells,
    UntestedSources,
    WildValues,
)

_FINDINGS = {
    Finding.IN_ONE_FILE: "Left out, as numbers in one of the two files only: {}.",
    Finding.NOT_NUMBERS: "Left out, as neither numbers nor a few categories: {}.",
    Finding.IDENTIFIERS: "Left out, as identifiers or row numbers: {}.",
    Finding.NAMES_ENVIRONMENTS: "Left out, though it could be chosen to name the environments: {}.",
    Finding.OTHER_CATEGORIES: "Left out, as the target has other categories than the source: {}.",
    Finding.MOSTLY_GAPS: "Left out, as mostly gaps in the source or the target: {}.",
    Finding.CONSTANT_IN_SOURCE: "Left out, as constant in the source: {}.",
    Finding.COLLINEAR: "Left out, as collinear with earlier features in the source: {}.",
    Finding.UNITS_DIFFER: "The files write {} with different signs; check the units.",
    Finding.SKEWED: "Strongly skewed, so logarithms may fit better: {}.",
    Finding.CONSTANT_IN_TARGET: "Constant in the target, whose rows say nothing of the slope: {}.",
    Finding.EXACT_IN_TARGET: (
        "In the target, {} is constant or an exact function of the features. Check that its values "
        "there were measured."
    ),
}


def note_text(note: Note) -> str:
    match note:
        case ColumnNote(finding, columns):
            return _FINDINGS[finding].format(named(columns))
        case UnreadableCells(columns, cells, example):
            return (
                f"Text among the numbers of {named(columns)} counts as a gap "
                f"({cells:,} in all, such as {quoted(example)})."
            )
        case Logarithms(columns, includes_response):
            text = f"Natural logarithms are taken of {named(columns)}."
            return f"{text} Errors are on the logarithm's scale." if includes_response else text
        case RowsWithGaps(columns, rows, total, in_target):
            return (
                f"Rows with a gap in {named(columns)} are left out: {rows:,} of {total:,}, "
                f"{in_target:,} of them in the target."
            )
        case RowsWithoutEnvironment(rows):
            return f"Rows that name no environment are left out: {rows:,}."
        case Screening(kept, total):
            return (
                f"Subsets are formed from {len(kept)} of the {total} features, those that forward "
                f"selection on the source picks: {named(kept, limit=12)}. That can miss an "
                "invariant subset. The set of all features is a candidate too."
            )
        case UntestedSources(names):
            return f"Used for fitting, but too small to be tested: {named(names)}."
        case FewTargetRows(rows):
            return f"The target has only {rows} rows, so the errors are rough."
        case SummaryRows(labels, rows):
            return f"Left out as a summary of other rows: {named(labels)} ({count(rows, 'row')})."
        case WildValues():
            return _wild_values(note)
        case Categories(column, baseline, rare):
            text = f"{quoted(column)} holds categories, each measured against {quoted(baseline)}."
            if rare:
                text += f" Too rare in the source, and so counted as that one: {named(rare)}."
            return text
        case ReadingNote(text):
            return text
        case _:
            assert_never(note)


def _wild_values(note: WildValues) -> str:
    values = listed([number(value, 6) for value in note.values])
    fate = "kept" if note.is_kept else "left out"
    return (
        f"{quoted(note.column)} is {values} in {count(note.count, 'row')}, far from its other "
        f"values ({number(note.low)} to {number(note.high)}). "
        f"{'That row is' if note.count == 1 else 'Those rows are'} {fate}."
    )
