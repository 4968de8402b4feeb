"""What a visitor has put in about one table or one set of rows, with nothing that was computed.

Every option goes through a link's parameters, so whatever a link holds is also stored and taken back.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from paretoscope.core import InputError
from paretoscope.core.notes import Note
from paretoscope.core.tables import READ_OPTIONS, Edit, File

T = TypeVar("T")
Link = dict[str, list[str]]
"""URL parameters, each with all of its values."""


@dataclass(frozen=True)
class Inputs:
    """All that is needed to make the data again. `files` are by their role, such as "results"."""

    link: Link
    files: Mapping[str, tuple[File, ...]] = field(default_factory=dict)
    cells: tuple[Edit, ...] = ()


@dataclass(frozen=True)
class Answer:
    """A question and its answer in words, and what that changed in the inputs.

    The inputs hold the effect. This record only serves to show the answer and to take it back.
    """

    question: str
    label: str
    added: Link
    removed: Link
    cells: tuple[Edit, ...] = ()

    @classmethod
    def between(cls, question: str, label: str, before: Inputs, after: Inputs) -> "Answer":
        earlier = set(before.cells)
        cells = tuple(cell for cell in after.cells if cell not in earlier)
        added, removed = without(after.link, before.link), without(before.link, after.link)
        return cls(question, label, added, removed, cells)

    @property
    def mark(self) -> Link:
        """The parameters that are in a link for as long as this answer stands."""
        if "settled" in self.added:
            return {"settled": self.added["settled"]}
        return {} if self.cells else self.added

    @property
    def is_on_layout(self) -> bool:
        """Whether it says how to read the file, on which the later questions depend."""
        names = {key.removeprefix("confirmed_").removesuffix(".json") for key in self.added}
        return bool(names.intersection(READ_OPTIONS) - {"match"})

    def stands_in(self, inputs: Inputs) -> bool:
        """Whether these `inputs` still have the answer's effect."""
        has_cells = set(self.cells) <= set(inputs.cells)
        return bool(self.mark or self.cells) and has_cells and not without(self.mark, inputs.link)

    def taken_back(self, inputs: Inputs) -> Inputs:
        link, own = without(inputs.link, self.added), set(self.cells)
        for key, texts in without(self.removed, link).items():
            link[key] = [*link.get(key, ()), *texts]
        return Inputs(link, inputs.files, tuple(one for one in inputs.cells if one not in own))


def without(link: Link, other: Link) -> Link:
    """The values of `link` that `other` lacks."""
    gone = {(key, text) for key, texts in other.items() for text in texts}
    left = {key: [one for one in texts if (key, one) not in gone] for key, texts in link.items()}
    return {key: texts for key, texts in left.items() if texts}


def as_far_as_it_fits(link: Link, make: Callable[[Link], T]) -> T:
    """What `make` gives for the link, without the parameters for which it raises InputError."""
    with suppress(InputError):
        return make(link)
    kept: Link = {}
    for key, texts in link.items():
        with suppress(InputError):
            make(kept | {key: texts})
            kept[key] = texts
    return make(kept)


def options_link(options: Mapping[str, Any], prefix: str = "") -> Link:
    """A reader's keywords as parameters. A value that is no text is written as `NAME.json`."""
    link = {}
    for name, value in options.items():
        if name == "match":
            link[prefix + name] = list(value)
        elif isinstance(value, str) or (name.startswith("header_row") and isinstance(value, int)):
            link[prefix + name] = [str(value)]
        else:
            link[f"{prefix}{name}.json"] = [json.dumps(value, ensure_ascii=False)]
    return link


def linked_options(
    link: Mapping[str, Sequence[str]], names: Iterable[str], prefix: str = ""
) -> dict[str, Any]:
    """Those of a reader's keywords `names` that the link gives."""
    options: dict[str, Any] = {}
    for name in names:
        key = prefix + name
        try:
            if texts := link.get(f"{key}.json"):
                options[name] = _with_tuples(json.loads(texts[-1]))
            elif texts := link.get(key):
                text = int(texts[-1][:9]) if name.startswith("header_row") else texts[-1]
                options[name] = tuple(texts) if name == "match" else text
        except (ValueError, RecursionError):
            raise InputError(
                f"The link's {key} is not a possible value. Choose it below."
            ) from None
    return options


def _with_tuples(value: Any) -> Any:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value


def taken_options(question: Note, reading: object) -> dict[str, Any]:
    """The keywords that a question is about, with the values that they took in this `reading`."""
    names = (name for option in question.options for name in option.read_options)
    return {name: value for name in names if (value := getattr(reading, name, None)) is not None}
