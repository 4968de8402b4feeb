"""The items and the results of `run`, and the CSV file that keeps them. See docs/reference/run.md.

The file is one of results like any other: a line for each evaluation, with "error" if it failed.
"""

import codecs
import csv
import hashlib
import io
import json
import math
import os
import pickle
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from paretoscope.core.arguments import as_list, wrong
from paretoscope.core.errors import InputError
from paretoscope.core.phrases import quoted
from paretoscope.core.spreadsheet import as_text
from paretoscope.core.tables import ItemResults

from .options import MAX_BUDGET

_FAILED = "error"


class Items:
    """The user's items in one fixed random order."""

    def __init__(self, items: Iterable[Any]) -> None:
        if isinstance(items, str):
            raise wrong("items", "a list of your task's items", items)
        self._items: Any = items
        if not (isinstance(items, pd.DataFrame | pd.Series | np.ndarray) and items.ndim):
            self._items = as_list(items, "items", "a list of your task's items")
        if not len(self._items):
            raise InputError("There are no items. Give at least one.")
        # NumPy promises that this generator's numbers never change, so an old log still fits.
        self.order = np.random.RandomState(0).permutation(len(self._items))[:MAX_BUDGET]

    def at(self, places: Sequence[int]) -> Any:
        rows = self.order[places]
        if isinstance(self._items, list):
            return [self._items[row] for row in rows]
        return self._items.take(rows, axis=0)

    def labels(self, *, with_fingerprint: bool) -> list[str]:
        """Each item's number in the user's order, with a mark that tells these items from any others."""
        mark = ""
        if with_fingerprint:
            parts = self._items if isinstance(self._items, list) else [self._items]
            digest = hashlib.sha256(b"\n".join(map(_as_bytes, parts))).hexdigest()
            mark = f" of set {digest[:10]}"
        return [f"item {row + 1}{mark}" for row in self.order.tolist()]

    def aligned(self, clusters: Iterable[Any]) -> list[str]:
        names = as_list(clusters, "clusters", "a list with a name for each item")
        if len(names) != len(self._items):
            raise InputError(
                f"There are {len(self._items):,} items and {len(names):,} clusters. Give one for each."
            )
        return [str(names[row]) for row in self.order]


def _as_bytes(item: Any) -> bytes:
    """An item's content. JSON comes first because, unlike a pickle, it is the same in every version."""
    with suppress(TypeError, ValueError, RecursionError):
        return json.dumps(item, default=_as_plain).encode()
    try:
        return pickle.dumps(item, protocol=5)
    except Exception:
        raise InputError(
            "These items cannot be told apart in a log. Give their ids as the items."
        ) from None


def _as_plain(value: Any) -> Any:
    if isinstance(value, pd.DataFrame | pd.Series | np.ndarray | np.generic):
        return np.asarray(value).tolist()
    if isinstance(value, set | frozenset):
        return sorted(map(repr, value))
    raise TypeError


@contextmanager
def locked(path: Path | None) -> Iterator[None]:
    """Keep a second run off this log, since both would pay for the same evaluations."""
    if path is None:
        yield
        return
    from filelock import FileLock, Timeout

    if not path.parent.is_dir():
        raise InputError(
            f"There is no folder for the log {quoted(str(path), limit=200)}. Make it, or give another file."
        )
    lock = FileLock(f"{path}.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(
            f"Another run is writing {quoted(str(path), limit=200)}. Wait for it, or give another log."
        ) from None
    except OSError as error:
        raise _unwritable(path, error) from None
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            os.unlink(lock.lock_file)


class Log:
    """Every evaluation so far. An item is known by its place among the `labels`, in the order to run.

    With a `path`, what it holds is read first, and each new evaluation is on the disk before it counts.
    `models` are the names to expect there. Calls that have begun are noted in a second file, so that
    those cut short by a crash count against the budget too.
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
        self._begun: list[tuple[str, list[int]]] = []
        # The header tells the direction to whoever reads the file.
        self._header = ["model", "item", "score" if higher_is_better else "loss"]
        self._header += [] if clusters is None else ["cluster"]
        if path is not None:
            try:
                self._resume(path, {as_text(name): name for name in models})
            except OSError as error:
                raise _unwritable(path, error) from None

    def begin(self, model: str, places: list[int]) -> None:
        self._begun.append((model, places))
        self._write_begun()

    def add(self, model: str, places: list[int], scores: Sequence[float]) -> None:
        """Note one call's scores, with NaN for a failure."""
        lines = []
        for place, score in zip(places, scores, strict=True):
            cluster = [] if self._clusters is None else [as_text(self._clusters[place])]
            lines.append(
                [
                    as_text(model),
                    self._labels[place],
                    _FAILED if math.isnan(score) else score,
                    *cluster,
                ]
            )
        self._append(lines)
        for place, score in zip(places, scores, strict=True):
            self._note(model, place, score)
        self._begun.remove((model, places))
        self._write_begun()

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
            reason="as the run was set",
            layout="long",
            clusters=None if self._clusters is None else pd.Series(self._clusters[:n_items], items),
        )

    def _write_begun(self) -> None:
        if self._path is not None and self._begun:
            Path(f"{self._path}.calls").write_text(json.dumps(self._begun))
        elif self._path is not None:
            Path(f"{self._path}.calls").unlink(missing_ok=True)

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
                model, label, score = (
                    line[0],
                    line[1],
                    math.nan if line[2] == _FAILED else float(line[2]),
                )
            except (IndexError, ValueError):
                raise InputError(
                    f"Line {number:,} of {name} is damaged. Correct it or remove it."
                ) from None
            if label not in places:
                raise InputError(
                    f"{name} was made for other items, or for these in another order or "
                    f"before a change to them. {remedy}"
                )
            self._note(spellings.get(model, model), places[label], score)
        os.truncate(path, len(whole))
        with suppress(FileNotFoundError, ValueError):
            self._begun = [
                (model, places) for model, places in json.loads(Path(f"{path}.calls").read_text())
            ]
        for model, begun in list(self._begun):
            begun[:] = [
                place for place in begun if place not in self.scores[model] and place < len(places)
            ]
            self.add(model, begun, [math.nan] * len(begun))


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError(
        f"The log {quoted(str(path), limit=200)} cannot be written: {error.strerror}. Give another file."
    )
