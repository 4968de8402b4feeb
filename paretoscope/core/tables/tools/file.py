"""A file as the tools' readers see it, and the means to take values out of its JSON."""

import json
import math
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any

import pandas as pd

from paretoscope.core.caching import cached_property
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note
from paretoscope.core.tables.files import ZIP, File
from paretoscope.core.tables.formats import read_grid, unwrapped
from paretoscope.core.tables.grid import Grid

UNNAMED = "the model"
_HEAD_CHARACTERS = 2**17
# JSON with more lists and objects is left to the general reader, which states its limits.
_MAX_BRACKETS = 3_000_000
_JSON = re.compile(r'\s*+(\[\s*+)?\{\s*+"')
_TABLE_ROW = re.compile(r"^ *+\|.*?\d\.\d", re.MULTILINE)
_STAMP = re.compile(r"(\d{4}-\d\d-\d\d)T(\d\d)[-:](\d\d)[-:](\d\d(?:\.\d+)?)")
_PLAIN_STEM = re.compile(
    r"(?i)(eval_?)?(results?|outputs?|stdout|log|readme|scores|stats|samples)?[\W_]*"
)


class ToolFile:
    """A file or a DataFrame, with its `encoding` if that is known, and a function for its `grid`.

    `text` is "" if it has none, `head` is its start, and `encoding_notes` say how it was decoded.
    """

    def __init__(
        self,
        source: File | pd.DataFrame,
        encoding: str | None = None,
        grid: Callable[[], Grid] | None = None,
    ) -> None:
        file = source if isinstance(source, File) else File("", b"")
        self.content, self.path = file.content, file.path
        self.is_archive = file.content.startswith(ZIP)
        self.text, self.encoding_notes = "", list[Note]()
        if file.content and not self.is_archive:
            with suppress(InputError):  # The general reader says what is wrong with the file.
                text = file.text(encoding)
                self.text, self.encoding_notes = unwrapped(text.content), text.notes
        self.head = self.text[:_HEAD_CHARACTERS]
        self.is_json = bool(_JSON.match(self.head))
        self._grid = grid or partial(read_grid, source, encoding=encoding)

    @cached_property
    def grid(self) -> Grid:
        """The cells, as the general reader has them."""
        return self._grid()

    def has_keys(self, *keys: str) -> bool:
        """Whether the file looks like JSON, and holds the quoted beginning of each of `keys`."""
        return self.is_json and all(f'"{key}' in self.text for key in keys)

    def json_with(self, *keys: str) -> Any:
        """The parsed file if it `has_keys`, or else None."""
        return self._json if self.has_keys(*keys) else None

    def json_records(self) -> list[dict[str, Any]]:
        """The objects of a JSON list, or of JSON Lines."""
        if self._json is not None:
            return records(self._json) or records([self._json])
        lines = [(at, line) for at, line in enumerate(self.text.split("\n"), 1) if line.strip()]
        found: list[dict[str, Any]] = []
        for at, line in lines:
            if not (entry := mapping(parse_json(line))):
                if found:
                    raise InputError(f"The JSON is broken on line {at:,}; remove that line.")
                break
            found.append(entry)
        return found

    def shows(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Search the start and the end of the text, where a log has its tables."""
        start = max(len(self.text) - _HEAD_CHARACTERS, len(self.head))
        return pattern.search(self.head) or pattern.search(self.text, start)

    def has_larger_tables(self, n_rows: int) -> bool:
        """Whether a tool's `n_rows` are the lesser part of the Markdown rows that hold scores."""
        return len(_TABLE_ROW.findall(self.text)) > 3 * n_rows

    @property
    def stem(self) -> str:
        """The file's name as a model's, unless it says no more than "results"."""
        stem = _STAMP.sub("", self.path.stem).strip("_- ")
        return UNNAMED if _PLAIN_STEM.fullmatch(stem) else stem

    @property
    def folder_model(self) -> str:
        """The model that the file's folder is called after, as in `acme__otter`, or ""."""
        name = self.path.parent.name
        return name.replace("__", "/") if "__" in name.strip("_") else ""

    @property
    def stamp(self) -> float:
        """The time in the file's name, in seconds since 1970, or NaN."""
        found = _STAMP.search(self.path.name)
        return seconds(found and "{}T{}:{}:{}".format(*found.groups()))

    @cached_property
    def _json(self) -> Any:
        return parse_json(self.text)


def parse_json(text: str) -> Any:
    """The value in `text`, or None if it is broken or too large. NaN is allowed, as tools write it."""
    if text.count("[") + text.count("{") > _MAX_BRACKETS:
        return None
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None


# Take values out of parsed JSON. One of the wrong type counts as absent.


def mapping(value: object, *keys: str) -> dict[str, Any]:
    """The object that `keys` lead to from `value`, or an empty one.

    >>> mapping({"a": {"b": 1}}, "a"), mapping({"a": 1}, "a", "b")
    ({'b': 1}, {})
    """
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def sequence(value: object) -> list[Any]:
    """`value` if it is a list, or else an empty list."""
    return value if isinstance(value, list) else []


def records(value: object) -> list[dict[str, Any]]:
    """The objects in the list `value`."""
    return [entry for entry in sequence(value) if isinstance(entry, dict)]


def label(value: object) -> str:
    """Text or a whole number as a name on one line, or else ""."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        return ""
    # An escape in JSON can leave half of a surrogate pair.
    return " ".join(str(value).encode(errors="replace").decode().split())


def number(value: Any) -> float:
    """A finite number, also one written as text, or else NaN. True is 1.

    >>> number("0.5"), number("N/A"), number([1])
    (0.5, nan, nan)
    """
    try:
        result = float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan
    return result if math.isfinite(result) else math.nan


def is_number(value: object) -> bool:
    """Whether `value` gives a finite number."""
    return not math.isnan(number(value))


def setting(value: object) -> str:
    """A setting as a few words for a model's name, with "default" for one that was not given."""
    if isinstance(value, dict):
        value = ", ".join(f"{key}={one}" for key, one in sorted(value.items()) if one is not None)
    return "default" if value in (None, "") else label(str(value))[:80]


def flag(value: object) -> bool | None:
    """`value` if it is true or false, or else None."""
    return value if isinstance(value, bool) else None


def seconds(value: object) -> float:
    """A time, given as a number or in ISO form, in seconds since 1970; or else NaN."""
    if is_number(value):
        return number(value)
    try:
        time = datetime.fromisoformat(label(value))
    except ValueError:
        return math.nan
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
