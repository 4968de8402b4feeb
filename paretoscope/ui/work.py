"""All that a visitor has done, and its stored form. See docs/reference/saved-work.md.

The stored form has *parts*: a table, a set of rows, the tour, a scene's settings. Each holds only inputs.
"""

import logging
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import astuple
from functools import partial
from typing import Any

import orjson

from paretoscope.core import InputError
from paretoscope.core.examples import EXAMPLES
from paretoscope.core.phrases import count, listed, quoted
from paretoscope.core.tables import File

from . import packing
from .dataset import EXAMPLE_KEY, Dataset
from .inputs import Answer, Inputs, Link, without
from .intake import Intake
from .memory import Memory
from .tour import Tour, cells_of, tour_document, tour_from
from .workspace import Workspace

VERSION = 1
SUFFIX = ".paretoscope"
SERVED_WORK = "PARETOSCOPE_WORK"
"""The environment variable through which `paretoscope --open` names its file."""
_MARK = "paretoscope_work"
_SETTINGS = "settings "
_MAX_PARAMETERS, _MAX_FILES, _UNDO_STEPS = 200, 20_000, 100
_NEWER = "It was saved by a newer Paretoscope. Open it with that one."
_log = logging.getLogger(__name__)


class Work:
    """One visitor's work. Each of the `losses` says that something has taken the place of a part."""

    def __init__(self) -> None:
        self.losses: list[str] = []
        self.tables = Intake(Workspace, "table", ["table"], "llm", losses=self.losses)
        self.environments = Intake(
            Dataset,
            "data",
            ["data", "target_data"],
            EXAMPLE_KEY,
            "The link was not followed. ",
            self.losses,
        )
        self.memory = Memory()
        self.tour: Tour | None = None
        self.earlier_tours: deque[Tour | None] = deque(maxlen=_UNDO_STEPS)

    def parts(self) -> dict[str, Any]:
        """The stored form of each part that differs from how the app starts."""
        parts: dict[str, Any] = {}
        for name, (intake, key) in self._places().items():
            data = intake.kept.get(key)
            if data and (key is None or _is_changed(data)):
                parts[name] = _data_part(data.inputs(), intake.answers(data))
        if self.tour and self.tour.stops:
            parts["tour"] = tour_document(self.tour)
        return parts | {_SETTINGS + key: {"link": one} for key, one in self.memory.links().items()}

    def files(self) -> Iterator[File]:
        """Every file that the `parts` name."""
        for intake, key in self._places().values():
            roles = intake.kept[key].inputs().files if key in intake.kept else {}
            yield from (file for files in roles.values() for file in files)
        yield from (file for stop in (self.tour or Tour()).stops for file in stop.files)

    def open(self, content: bytes | str, only: Collection[str] | None = None) -> list[str]:
        """Take the work in a file in place of this, or `only` its parts of those names.

        Return what in it no longer fits its files. Raises InputError, and then changes nothing.
        """
        lost: list[str] = []
        try:
            parts, contents = _parsed(content)
            names = ["tour", *self.parts(), *parts] if only is None else only
            steps = [
                self._read(one, parts.get(one), contents, lost) for one in dict.fromkeys(names)
            ]
        except InputError:
            raise
        except Exception as error:  # Anyone may have written it, with any type in any place.
            _log.info("Saved work was refused", exc_info=error)
            raise InputError("It is damaged, or it is no saved work of Paretoscope.") from None
        for step in steps:
            step()
        if only is None:
            self.tables.show_work()
            self.environments.show_work()
        return lost

    def _restore_tour(self, tour: Tour | None) -> None:
        """Undoing an earlier change would throw this tour away, or bring back a forgotten one."""
        self.tour = tour
        self.earlier_tours.clear()

    def _places(self) -> dict[str, tuple[Intake[Any], str | None]]:
        return {
            **{f"table {key}": (self.tables, key) for key in EXAMPLES},
            "table": (self.tables, None),
            f"environments {EXAMPLE_KEY}": (self.environments, EXAMPLE_KEY),
            "environments": (self.environments, None),
        }

    def _read(
        self, name: str, part: Any, contents: packing.Contents, lost: list[str]
    ) -> Callable[[], None]:
        """Read one part, which is None to drop it, and return what puts it in place."""
        if name.startswith(_SETTINGS):
            link = _link(part["link"]) if part else {}
            return partial(self.memory.restore, name.removeprefix(_SETTINGS), link)
        if name == "tour":
            # A stop's heading needs its page and step. Any other fault shows in the stop's place.
            tour = part and tour_from(part, contents, lambda one: (one.step, one)[1])
            return partial(self._restore_tour, tour or None)
        if name not in self._places():
            raise InputError(_NEWER)
        intake, key = self._places()[name]
        if part is None:
            return partial(intake.restore, key, None, [])
        files = {role: contents.files(one) for role, one in part.get("files", {}).items()}
        inputs = Inputs(_link(part["link"]), files, cells_of(part))
        if sum(map(len, files.values())) > _MAX_FILES:
            raise ValueError(name)
        try:
            data = intake.kind.from_inputs(inputs)
        except InputError as error:
            raise InputError(f"Its {intake.noun} cannot be read. {error}") from None
        if data.example_key != key:
            raise ValueError(name)
        if not files.keys() <= data.inputs().files.keys():
            raise InputError(_NEWER)
        lost += _missing(inputs, data.inputs())
        return partial(intake.restore, key, data, list(map(_answer, part.get("answers", ()))))


def is_work(file: File) -> bool:
    """Whether a dropped file is meant as saved work, even if it was renamed."""
    return file.name.endswith(SUFFIX) or f'"{_MARK}"'.encode() in file.content[:40]


def _parsed(content: bytes | str) -> tuple[Mapping[str, Any], packing.Contents]:
    document = orjson.loads(
        content.removeprefix(b"\xef\xbb\xbf") if isinstance(content, bytes) else content
    )
    if document[_MARK] > VERSION:
        raise InputError(_NEWER)
    if document[_MARK] != VERSION or not all(document["parts"].values()):
        raise ValueError(_MARK)
    return document["parts"], packing.Contents(document.get("contents"))


def _is_changed(example: Workspace | Dataset) -> bool:
    inputs = example.inputs()
    settings = without(example.link(), {"example": list(EXAMPLES), "missing": ["estimate"]})
    return bool(inputs.files or inputs.cells or settings)


def _data_part(inputs: Inputs, answers: list[Answer]) -> dict[str, Any]:
    more = {
        "files": {role: packing.references(files) for role, files in inputs.files.items()},
        "cells": list(map(astuple, inputs.cells)),
        "answers": [
            {
                "question": one.question,
                "answer": one.label,
                "added": one.added,
                "removed": one.removed,
                "cells": list(map(astuple, one.cells)),
            }
            for one in answers
        ],
    }
    # In a fixed order, since a tab takes a part whose text differs for one that was changed.
    link = dict(sorted(inputs.link.items()))
    return {"link": link, **{key: value for key, value in more.items() if value}}


def _answer(entry: Any) -> Answer:
    question, label = _texts([entry["question"], entry["answer"]])
    return Answer(question, label, _link(entry["added"]), _link(entry["removed"]), cells_of(entry))


def _link(entry: Any) -> Link:
    if len(entry) > _MAX_PARAMETERS:
        raise ValueError(len(entry))
    return {key: texts for key, one in entry.items() if (texts := _texts(one))}


def _texts(entry: Any) -> list[str]:
    if not isinstance(entry, list) or not all(isinstance(text, str) for text in entry):
        raise TypeError(entry)
    return entry


def _missing(stored: Inputs, restored: Inputs) -> list[str]:
    """In words, what did not come back: another release may read a file differently."""
    lost = [
        f"{key} {listed(list(map(quoted, texts)), limit=3)}"
        for key, texts in without(stored.link, restored.link).items()
        if not key.startswith("confirmed_") and key not in ("missing", "table")
    ]
    cells = len(set(stored.cells) - set(restored.cells))
    return [*lost, count(cells, "typed cell")] if cells else lost
