"""The results of `run`, and the CSV file that keeps them. See docs/reference/run.md.

The file is one of results like any other: a line for each evaluation, whose score is empty if it failed.
"""

import codecs
import csv
import io
import math
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import quoted
from paretoscope.core.spreadsheet import as_text
from paretoscope.core.tables import ItemResults


class Log:
    """Every evaluation so far. An item is known by its place among the `labels`, in the order to run.

    With a `path`, what it holds is read first, and each new evaluation is on the disk before it counts.
    `models` are the names to expect there.
    """

    def __init__(
        self,
        path: Path | None,
        labels: Sequence[str],
        clusters: Sequence[str] | None,
        *,
        higher_is_better: bool,
        models: Iterable[str],
    ) -> None:
        self.scores: dict[str, dict[int, float]] = defaultdict(dict)
        self.failures: dict[str, Counter[int]] = defaultdict(Counter)
        """For each model, how often it has failed on each item."""
        self._path, self._labels, self._clusters = path, labels, clusters
        self._higher_is_better = higher_is_better
        # The header tells the direction to whoever reads the file.
        self._header = ["model", "item", "score" if higher_is_better else "loss"]
        self._header += [] if clusters is None else ["cluster"]
        if path is not None:
            try:
                self._resume(path, {as_text(name): name for name in models})
            except OSError as error:
                raise _unwritable(path, error) from None

    def add(self, model: str, places: Sequence[int], scores: Sequence[float]) -> None:
        """Note one call's scores, with NaN for a failure."""
        lines = []
        for place, score in zip(places, scores, strict=True):
            cluster = [] if self._clusters is None else [as_text(self._clusters[place])]
            lines.append(
                [as_text(model), self._labels[place], "" if math.isnan(score) else score, *cluster]
            )
        self._append(lines)
        for place, score in zip(places, scores, strict=True):
            self._note(model, place, score)

    def results(self) -> ItemResults | None:
        names = sorted(name for name, scores in self.scores.items() if scores)
        if not names:
            return None
        n_items = 1 + max(max(self.scores[name]) for name in names)
        scores = np.full((len(names), n_items), np.nan)
        for row, name in zip(scores, names, strict=True):
            row[list(self.scores[name])] = list(self.scores[name].values())
        items = tuple(self._labels[:n_items])
        return ItemResults(
            names=tuple(names),
            items=items,
            scores=scores,
            higher_is_better=self._higher_is_better,
            reason="as the run was told",
            layout="long",
            clusters=None if self._clusters is None else pd.Series(self._clusters[:n_items], items),
        )

    def _note(self, model: str, place: int, score: float) -> None:
        if math.isnan(score):
            self.failures[model][place] += 1
        else:
            self.scores[model][place] = score

    def _append(self, lines: Iterable[Sequence[object]], *, encoding: str = "utf-8") -> None:
        if self._path is None:
            return
        try:
            with self._path.open("a", encoding=encoding, errors="replace", newline="") as file:
                csv.writer(file).writerows(lines)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise _unwritable(self._path, error) from None

    def _resume(self, path: Path, spellings: dict[str, str]) -> None:
        content = path.read_bytes() if path.exists() else b""
        if not content.removeprefix(codecs.BOM_UTF8):
            self._append([self._header], encoding="utf-8-sig")
            return
        # A crash may have cut the last line short. Its evaluation is then run again.
        whole = content[: content.rfind(b"\n") + 1]
        text = io.StringIO(whole.decode("utf-8-sig", errors="replace"), newline="")
        header, *lines = [line for line in csv.reader(text) if line] or [[]]
        name, remedy = quoted(str(path), limit=200), "Give another log file."
        if header != self._header:
            raise InputError(
                f"{name} is not a log of such a run, which begins with {','.join(self._header)}. "
                f"{remedy} If it is one, give the direction and the clusters that it was made with."
            )
        places = {label: place for place, label in enumerate(self._labels)}
        for number, line in enumerate(lines, start=2):
            try:
                model, label, score = line[0], line[1], float(line[2] or "nan")
            except (IndexError, ValueError):
                raise InputError(
                    f"Line {number:,} of {name} is damaged. Correct it or remove it."
                ) from None
            if label not in places:
                raise InputError(
                    f"{name} was made for other items, or for these in another order. {remedy}"
                )
            self._note(spellings.get(model, model), places[label], score)
        os.truncate(path, len(whole))


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError(
        f"The log {quoted(str(path), limit=200)} cannot be written: {error.strerror}. Give another file."
    )
