"""Decide which columns of item results hold the models, the items and the results."""

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named, quoted
from paretoscope.core.tables.columns import naming_strength, read_hint
from paretoscope.core.tables.layout import TypedFrame, guess_name_column, name_candidates

from .results import name_key
from .vocabulary import BOOKKEEPING, FAULT, ITEM, SCORE, says

_SAMPLE_HEADERS = 25
_MAX_LONG_VALUES = 3


def model_column(frame: TypedFrame, known: set[str], groups: list[str]) -> str | None:
    """The column of `frame` that names the models, or None if the headers do.

    `known` has the keys of names that are models, and `groups` the headers of clusters.
    """
    candidates = [header for header in name_candidates(frame) if header not in groups]
    hits = {
        header: len(known.intersection(map(name_key, frame.text[header].unique().tolist())))
        for header in dict.fromkeys([*candidates, frame.text.columns[0]])
    }
    most = max(hits.values())
    if known and len(known.intersection(map(name_key, frame.numbers.columns.tolist()))) > most:
        return None
    if most:
        return max(hits, key=lambda header: (hits[header], naming_strength(header)))
    column = guess_name_column(frame, candidates)
    if column is None and not groups and not any(says(ITEM, h) for h in frame.text.columns):
        raise InputError(
            "No column or header of the results names a model of the table. Add a column “model”."
        )
    return None if column is None or says(ITEM, column) else column


def item_columns(frame: TypedFrame, column: str, groups: list[str]) -> list[str]:
    """The columns that name the item in a long `frame`; none if it is wide.

    `column` names the models, and `groups` are the headers of clusters.
    """
    others = [header for header in frame.text.columns if header != column]
    keys = [header for header in others if says(ITEM, header) and header not in groups]
    taken = {column, *keys, *groups}
    values = [header for header in frame.numbers.columns.tolist() if header not in taken]
    if not values:
        return []
    values = [header for header in values if header != "column 1"] or values
    if frame.text[column].is_unique:
        is_one_result = len(values) == 1 or (bool(keys) and any(says(SCORE, h) for h in values[:9]))
        return keys if is_one_result else []
    # A number that is new on every line counts the lines: it cannot pair the models' results.
    keys = [header for header in keys if not frame.text[header].is_unique] or keys
    if keys or len(values) > _MAX_LONG_VALUES:
        return keys
    # No header announces items, so take the column that forms most pairs with the models.
    n_models = frame.text[column].nunique()
    texts = [header for header in others if header not in frame.numbers or header in groups]
    if len(values) == 2 and says(SCORE, values[1]) and not set(texts) - set(groups):
        texts += [header for header in values[:1] if header in frame.text]
    pairs = {header: len(frame.text[[column, header]].drop_duplicates()) for header in texts}
    return [max(pairs, key=pairs.__getitem__)] if max(pairs.values(), default=0) > n_models else []


def score_column(frame: TypedFrame, taken: list[str], notes: Notes) -> str:
    """Choose the column of results in a long `frame`, among those that are not `taken`."""
    filled = frame.numbers.notna().any()

    def preference(header: str) -> tuple[bool, ...]:
        hint = read_hint(header)
        is_result = not (says(BOOKKEEPING, header) or says(ITEM, header))
        is_called_score, is_score = says(SCORE, header), hint.role == "benchmark"
        is_named = is_called_score or (is_score and hint.higher is not None)
        has_values = bool(filled[header])
        return is_result, is_named and has_values, is_called_score, is_score, is_named, has_values

    headers = [header for header in frame.numbers.columns if header not in taken]
    best = max(headers, key=preference)
    if others := [h for h in headers if h != best and filled[h] and preference(h)[0]]:
        notes.doubt(
            "value-column",
            f"The results were taken from {quoted(best)}, not from {named(others)}. "
            "To use another column, call it “score”.",
            [best, *others],
        )
    return best


def direction(headers: list[str]) -> tuple[bool | None, str]:
    """Lower is better if most `headers` say so: among many items, one may well be called "loss"."""
    sample = headers[:: len(headers) // _SAMPLE_HEADERS + 1]
    lower = [h for h in sample if read_hint(h).higher is False or says(FAULT, h)]
    if 2 * len(lower) > len(sample):
        return False, f"guessed from the header {quoted(lower[0])}"
    return None, "a guess: the headers do not say otherwise"
