"""What item results mean: which way is better, their scale, and what a failed attempt scores."""

from dataclasses import replace

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.notes import Note, Notes, Option
from paretoscope.core.phrases import count, listed, named, number, quoted
from paretoscope.core.tables.tools.runs import FAILED

from .results import ItemResults

FAILURES = {"worst": "As the worst result", "gaps": "As not yet run"}
RESCALE = {"yes": "Put them on one scale", "no": "Take them as written"}
# Below this, a top result may be an outlier among fractions.
_MIN_TOP = 5


def open_unless(
    given: str | None, keyword: str, labels: dict[str, str], taken: str, note: Note
) -> Note:
    """Make a question of `note`, with the `labels` of a `keyword` of `read_items` for its answers.

    If a value was `given`, all that remains is a plain note of what was `taken`: the doubt's words.
    """
    if given:
        return Note(note.kind, note.doubt, note.subject)
    values = dict.fromkeys([taken, *labels])
    options = tuple(Option(labels[value], read_options={keyword: value}) for value in values)
    *others, last = labels
    doubt = f"{note.doubt} To settle that, set {keyword} to {', '.join(others)} or {last}."
    return replace(note, doubt=doubt, options=options)


def is_pass_or_fail(values: Floats) -> bool:
    return bool(((values == 0) | (values == 1) | (values == FAILED) | np.isnan(values)).all())


def direction_question(higher: bool, why: str) -> Note:
    """Ask which way is better. `why` ends the sentence that says which was taken."""
    ways = {True: "Higher", False: "Lower"}
    return Note(
        "direction",
        "Is a higher or a lower result better? For an error rate or a loss, it is lower.",
        doubt=f"{ways[higher]} results were taken as better, {why}. If {ways[not higher].lower()} "
        "is better, say so before you act on the plan.",
        options=tuple(
            Option(f"{ways[way]} is better", read_options={"higher_is_better": way})
            for way in (higher, not higher)
        ),
    )


def directed(results: ItemResults, higher: bool | None, *, guess: bool = True) -> ItemResults:
    """The `results` in the direction that the user gives, or else as `guess` has it if that is open."""
    notes = [note for note in results.note_records if note.kind != "direction"]
    if higher is not None:
        reason = "as you said"
    elif results.is_direction_assumed and not guess:
        higher, reason = False, "a guess: lower is better in the table"
        notes.insert(0, direction_question(False, "as in the table, but the file does not say so"))
    else:
        return results
    results = replace(results, higher_is_better=higher, reason=reason, is_direction_assumed=False)
    return with_failures(replace(results, note_records=notes))


def with_failures(results: ItemResults) -> ItemResults:
    """Give each failed attempt the worst result: the end of a scale from 0 to 1, or the worst one seen."""
    if results.failed is None:
        return results
    seen = results.scores[~results.failed & ~np.isnan(results.scores)]
    if ((seen >= 0) & (seen <= 1)).all():
        worst = float(not results.higher_is_better)
    else:
        worst = seen.min() if results.higher_is_better else seen.max()
    scores = np.where(results.failed, worst, results.scores)
    scores.flags.writeable = False
    return replace(results, scores=scores)


def failures_note(counts: dict[str, int], failures: str | None) -> Note:
    """Say how many attempts of each model failed, and ask how they count unless `failures` says."""
    told = [f"{count(n, 'attempt')} of {quoted(model)}" for model, n in counts.items()]
    finding = f"{listed(told, limit=3)} ended in an error or without a result."
    said = f"{finding} They count {FAILURES[failures or 'worst'].lower()}."
    said += (
        "" if failures else " If the model was not at fault, count them as gaps and run them again."
    )
    note = Note("failures", f"{finding} How should they count?", tuple(counts), said)
    return open_unless(failures, "failures", FAILURES, "worst", note)


def on_one_scale(
    scores: Floats, names: list[str], higher: bool | None, rescale: str | None, notes: Notes
) -> Floats:
    """Divide the results of the models that are scored out of 100 or 10, among others out of 1."""
    tops = np.fmax.reduce(scores, axis=1)
    if not (tops > _MIN_TOP).any() or np.nanmin(scores) < 0 or np.nanmax(tops) > 100:
        return scores
    factor = 100 if np.nanmax(tops) > 10 else 10
    is_large = np.broadcast_to((tops > 1)[:, None], scores.shape)
    # One model may have rounds on both scales.
    is_binary = is_pass_or_fail(np.where(scores == factor, 1, scores)) and (scores == 1).any()
    is_split = ((tops > 0) & (tops <= 1)).any() and not ((tops > 1) & (tops <= _MIN_TOP)).any()
    # A single large result among small ones is a slip, and no scale.
    is_split &= 2 * (scores[is_large] > 1).sum() > (scores[is_large] > 0).sum()
    if is_binary:
        is_large = scores == factor
    elif not is_split:
        return scores
    # A large loss may be that of a model that diverged, and dividing it could make it win.
    taken = rescale or ("yes" if is_binary or (higher is not False and factor == 100) else "no")
    models = [names[at] for at in np.flatnonzero(is_large.any(axis=1))]
    found = (
        f"The results of {named(models)} reach {number(np.nanmax(tops))}, where others end at 1."
    )
    done = f"divided by {factor}" if taken == "yes" else "taken as written"
    text = f"{found} Are they on a scale of {factor}?"
    note = Note("scale", text, tuple(models), f"{found} They were {done}.")
    notes.append(open_unless(rescale, "rescale", RESCALE, taken, note))
    return np.where(is_large, scores / factor, scores) if taken == "yes" else scores
