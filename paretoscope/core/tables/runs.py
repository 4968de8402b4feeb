"""Rows that are runs: some failed, and the repeats of one experiment are averaged."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Indices
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes, Option
from paretoscope.core.phrases import lines_named, named, quoted

from .frame import TypedFrame, find_column
from .roles import without_minus_one
from .vocabulary import announces, read_hint, words_of

_NO = r"^(?:false|falsch|faux|no|n|f|0|0 0|none|nan)$"
_FAILURE = re.compile(
    r"fail|error|crash|kill|prune|aban|abort|cancel|running|pending|time ?d? ?out|limit|max ?iter|diverg"
    r"|mem ?out|\boom\b|\b(?:un|in|not )(?:solved|conver|comple|success|finish)"
)
_SUCCESS = re.compile(
    r"^(?:true|wahr|vrai|yes|y|t|1|1 0|(?:un)?sat)$"
    r"|\bok\b|optimal|solved|succe|done|complete|finish|converged|pass"
)
_MAX_OUTCOMES = 1_000


@dataclass(frozen=True, eq=False)
class Failures:
    """The `lines` whose runs failed, going by the `words` in the column `header`.

    They count as `treatment`, one of `FAILED_RUNS`. `is_guess` says that the user chose neither.
    """

    header: str
    lines: pd.Index
    words: list[str]
    treatment: str
    is_guess: bool

    def note(self, taken: str, alternatives: dict[str, str]) -> Note:
        """Say what was `taken` of the failed runs, and offer the treatments in `alternatives` by label."""
        found = (
            f"{quoted(self.header)} says {named(self.words, limit=3)} on {lines_named(self.lines)}"
        )
        said = f"{found}. These runs failed, and {taken}."
        if not self.is_guess:
            return Note("failed-runs", said, (self.header,))
        first, *others = alternatives
        options = (
            Option(label, read_options={"failed_runs": alternatives[label]}) for label in others
        )
        text = f"Some runs failed, going by {quoted(self.header)}. How should they count?"
        return Note("failed-runs", text, doubt=said, options=(Option(first), *options))


def find_failures(frame: TypedFrame, wanted: str | None, treatment: str | None) -> Failures | None:
    """The failed runs by the `wanted` column, as NAME or NAME=WORD, or else by one like "status"."""
    is_guess, word = wanted is None and treatment is None, None
    if wanted is None:
        headers = [h for h in frame.label_headers if _may_be_outcome(frame, h)]
    else:
        if (wanted := str(wanted)) not in frame.text and "=" in wanted:
            wanted, _, word = wanted.rpartition("=")
        headers = [find_column(frame, wanted)]
    for header in headers:
        cells = frame.text[header].unique()[:_MAX_OUTCOMES].tolist()
        failed = _failed_words(header, cells, word, is_chosen=wanted is not None)
        if wanted is not None and (failed is None or len(failed) == len(cells)):
            raise InputError(
                f"Nothing in {quoted(header)} was taken for success, among {named(cells)}; "
                f"name the word that means it, as in {quoted(f'{header}={cells[0]}')}."
            )
        if wanted is not None or (failed and len(failed) < len(cells)):
            succeeded = frame.text[header].isin(
                [cell for cell in cells if cell not in (failed or ())]
            )
            lines = frame.text.index[~succeeded.to_numpy(bool)]
            return Failures(header, lines, failed or [], treatment or "worst", is_guess)
    return None


def _may_be_outcome(frame: TypedFrame, header: str) -> bool:
    """A column of numbers may say so by 0 and 1, unless it is named like a score."""
    if not announces(header, "success", "failure"):
        return False
    is_flag = header in frame.numbers and frame.numbers[header].dropna().isin([0, 1]).all()
    return header not in frame.numbers or bool(
        is_flag and read_hint(header).higher is None and not announces(header, "value")
    )


def _failed_words(
    header: str, cells: list[str], word: str | None, *, is_chosen: bool
) -> list[str] | None:
    """Those of the distinct `cells` that mean failure, or None if that cannot be told."""
    if word is not None:
        return [cell for cell in cells if cell.casefold() != word.strip().casefold()]
    words = {cell: words_of(re.sub("(?<=[a-z])(?=[A-Z])", " ", cell)) for cell in cells}
    if announces(header, "failure"):  # Under "error" or "exit code", nothing or 0 is good news.
        return [cell for cell in cells if words[cell] and not re.match(_NO, words[cell])]
    bad = [cell for cell in cells if re.match(_NO, words[cell]) or _FAILURE.search(words[cell])]
    good = [cell for cell in cells if cell not in bad and _SUCCESS.search(words[cell])]
    if good and (bad or is_chosen):
        return [cell for cell in cells if cell and cell not in good]
    return bad or None


def averaged(
    numbers: pd.DataFrame,
    stated: pd.DataFrame,
    groups: Indices,
    scores: Iterable[str],
    notes: Notes,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The mean of each of the `groups` of rows in `numbers`, and for the `scores` its standard error.

    A few runs can agree by luck, so that is never less than their `stated` errors imply.
    """
    numbers, scores = without_minus_one(numbers, notes), list(scores)
    is_known = numbers[scores].notna()
    gaps = (~is_known & is_known.groupby(groups).transform("any")).any(axis=1)
    if gaps.any():
        lines = lines_named(numbers.index[gaps])
        notes.add("runs", f"Left out of an average, for lack of a score: {lines}.")
    with np.errstate(all="ignore"):
        runs = numbers.groupby(groups)
        means, scatter = runs.mean(), runs[scores].sem()
        own = stated.reindex(numbers.index, columns=scores).where(is_known)
        implied = ((own**2).groupby(groups).mean() / runs[scores].count()) ** 0.5
    if scatter.notna().to_numpy().any():
        notes.add("error-bars", "The error bar of an average is the standard error of that mean.")
    errors = pd.DataFrame(np.fmax(scatter.to_numpy(), implied.to_numpy()), means.index, scores)
    return means.where(np.isfinite(means)), errors
