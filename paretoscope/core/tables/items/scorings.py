"""Keep apart the ways in which the same answers were scored: they are no repeats to be averaged."""

from collections.abc import Sequence
from dataclasses import replace

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes, Option
from paretoscope.core.phrases import named, quoted
from paretoscope.core.tables.columns import naming_strength
from paretoscope.core.tables.tools import filter_preference

from .results import name_key
from .sheet import Sheet
from .vocabulary import FILTER, ITEM, says


def find_scoring(wanted: str | None, scorings: Sequence[str]) -> str | None:
    """The first of `scorings` that is called `wanted`, in whole or in a part.

    >>> find_scoring("loose", ["exact_match, strict", "exact_match, loose"])
    'exact_match, loose'
    """
    key = None if wanted is None else name_key(str(wanted))
    whole = (name for name in scorings if name_key(name) == key)
    in_part = (name for name in scorings if key in name_key(name).split(","))
    return next(whole, None) or next(in_part, None)


def check_scoring(wanted: str | None, scorings: Sequence[str]) -> None:
    """Refuse a `wanted` scoring that is in no file."""
    if wanted is not None and find_scoring(wanted, scorings) is None:
        remedy = f"choose from {named(scorings, limit=12)}" if scorings else "leave it out"
        raise InputError(f"The results have no scoring {quoted(str(wanted))}; {remedy}.")


def choose_scoring(
    scorings: Sequence[str], wanted: str | None, noun: str, notes: Notes, *, ask: bool = True
) -> str:
    """The `wanted` one of `scorings`, or else the first, with a note. `noun` says what they are."""
    if found := find_scoring(wanted, scorings):
        notes.add("scoring", f"The results are those of the {noun} {quoted(found)}.")
        return found
    if len(scorings) > 1:
        said = (
            f"The results are those of the {noun} {quoted(scorings[0])}, not of "
            f"{named(scorings[1:])}. To use another, give its name as the scoring."
        )
        options = tuple(Option(name, read_options={"scoring": name}) for name in scorings)
        question = Note("scoring", f"Which {noun} counts?", doubt=said, options=options)
        notes.append(question if ask else Note("scoring", said))
    return scorings[0]


def one_filter(sheet: Sheet, wanted: str | None, notes: Notes) -> tuple[Sheet, list[str]]:
    """Keep the lines of one filter in a long `sheet`, and give the names of all its filters."""
    frame, scorings = sheet.frame, list[str]()
    keys = [h for h in frame.text.columns if says(ITEM, h) or naming_strength(h)]
    columns = [h for h in frame.text.columns if says(FILTER, h) and h not in frame.numbers]
    for column in columns if any(says(ITEM, header) for header in keys) else []:
        labels = frame.text[column]
        names = [name for name in labels.unique().tolist() if name]
        names.sort(key=lambda name: filter_preference(name)[0])
        if not names:
            continue
        chosen = find_scoring(wanted, names)
        order = {name: at for at, name in enumerate(dict.fromkeys([chosen or names[0], *names]))}
        # Tasks may differ in their filters, so each result keeps the first one that it has.
        ranks = labels.map(order).astype(float).fillna(len(order))
        is_kept = ranks == ranks.groupby([frame.text[key] for key in keys]).transform("min")
        scorings += names
        if not is_kept.all():
            dropped = set(labels[~is_kept])
            rivals = [name for name in order if name in dropped]
            is_rivalled = frame.text.duplicated(keys, keep=False) & is_kept
            choose_scoring([labels[is_rivalled].iloc[0], *rivals], wanted, column, notes)
        lines = set(frame.text.index[is_kept]) if frame.unreadable else set()
        frame = replace(
            frame,
            text=frame.text[is_kept].drop(columns=column),
            numbers=frame.numbers[is_kept],
            unreadable={at: cell for at, cell in frame.unreadable.items() if at[0] in lines},
        )
        sheet = Sheet(frame, [header for header in sheet.headers if header != column])
    return sheet, scorings
