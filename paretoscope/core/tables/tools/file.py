"""A file as the readers see it. Each view of it is made once, and only if a reader asks for it."""

import json
import re
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

import pandas as pd

from paretoscope.core.caching import cached_property
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note
from paretoscope.core.tables.formats import File, Grid, read_grid

from .values import seconds

UNNAMED = "the model"
_HEAD_CHARACTERS = 2**17
# JSON with more lists and objects is left to the general reader, which states its limits.
_MAX_BRACKETS = 3_000_000
_JSON = re.compile(r'\s*+(\[\s*+)?\{\s*+"')
_JSON_FENCE = re.compile(r'\s*+```\w*+\s*+(?=(\[\s*+)?\{\s*+")')
_TABLE_ROW = re.compile(r"^ *+\|.*?\d\.\d", re.MULTILINE)
_STAMP = re.compile(r"(\d{4}-\d\d-\d\d)T(\d\d)[-:](\d\d)[-:](\d\d(?:\.\d+)?)")
_PLAIN_STEM = re.compile(
    r"(?i)(eval_?)?(results?|outputs?|stdout|log|readme|scores|stats|samples)?[\W_]*"
)


class ToolFile:
    """A file or a DataFrame, with its `encoding` if that is known, and a function for its `grid`."""

    def __init__(
        self,
        source: File | pd.DataFrame,
        encoding: str | None = None,
        grid: Callable[[], Grid] | None = None,
    ) -> None:
        self.frame = source if isinstance(source, pd.DataFrame) else None
        self.content = b"" if isinstance(source, pd.DataFrame) else source.content
        self.path = PurePosixPath() if isinstance(source, pd.DataFrame) else source.path
        self.is_archive = self.content.startswith(b"PK\x03\x04")
        self.encoding = encoding
        self._source = source
        self._grid = grid

    @cached_property
    def grid(self) -> Grid:
        """The cells, as the general reader has them."""
        if self._grid is not None:
            return self._grid()
        return read_grid(self._source, encoding=self.encoding)

    @cached_property
    def text(self) -> str:
        """The file's text, or "" if it has none."""
        if not isinstance(self._source, File) or self.is_archive:
            return ""
        try:
            text = self._source.text(self.encoding).content
        except InputError:  # The general reader says what is wrong with the file.
            return ""
        if fence := _JSON_FENCE.match(text):  # As when results are copied from a chat or a README.
            return text[fence.end() :].rstrip().removesuffix("```")
        return text

    @cached_property
    def head(self) -> str:
        """The start of the text."""
        return self.text[:_HEAD_CHARACTERS]

    @cached_property
    def tail(self) -> str:
        """The end of the text, if the file is longer than its `head`."""
        return self.text[-_HEAD_CHARACTERS:] if len(self.text) > _HEAD_CHARACTERS else ""

    @property
    def encoding_notes(self) -> list[Note]:
        """What was guessed in decoding the text."""
        if isinstance(self._source, File) and self.text:
            return self._source.text(self.encoding).notes
        return []

    def has_keys(self, *keys: str) -> bool:
        """Whether the file looks like JSON, and holds the quoted beginning of each of `keys`."""
        return bool(_JSON.match(self.head)) and all(f'"{key}' in self.text for key in keys)

    def json_with(self, *keys: str) -> Any:
        """The parsed file if it `has_keys`, or else None."""
        return self._json if self.has_keys(*keys) else None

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
