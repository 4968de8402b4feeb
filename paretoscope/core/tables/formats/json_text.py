"""Parse JSON and JSON Lines, keeping every number as it is spelled."""

import json
import re
from dataclasses import replace
from typing import Any

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named

from .json_shapes import find_tables
from .limits import MAX_LINES, check_cells
from .sheets import RawTable, numbered_names

_SURELY_JSON = re.compile(r"""\s*+(?:\[\s*+)*+\{\s*+["'}]|\s*+\[\s*+\[\s*+["\d\[\]]|\s*+\[\s*+\Z""")
_PERHAPS_JSON = re.compile(r"\s*+[\[{]")
_GAP = re.compile(r"\s*+,?\s*+")


def json_tables(text: str) -> list[RawTable]:
    """The tables in JSON text; none if the text is of another format."""
    if not _PERHAPS_JSON.match(text):
        return []
    repeated: dict[str, None] = {}
    try:
        values = _parse(text, repeated)
        tables = find_tables(values[0] if len(values) == 1 else values)
    except json.JSONDecodeError as error:
        if not _SURELY_JSON.match(text):
            return []
        raise InputError(
            f"The JSON is broken on line {error.lineno}, at character {error.colno} "
            f"({error.msg.removesuffix(' at')}); correct it, or save the table as CSV."
        ) from None
    except RecursionError:
        raise InputError("The JSON is nested too deeply; give a list of records.") from None
    if not tables:
        raise InputError(
            "The JSON holds no table; give a list of records, or an object with one entry a model."
        )
    notes = Notes()
    if repeated:
        notes.add(
            "format",
            f"Keys that occur twice in one object were numbered: {named(repeated)}.",
            repeated,
        )
    form = "json" if len(values) == 1 else "jsonl"
    return [replace(t, form=form, notes=Notes(t.notes + notes)) for t in tables]


def _parse(text: str, repeated: dict[str, None]) -> list[Any]:
    """Parse one value after another. Keys that occur twice are numbered and added to `repeated`."""
    if _SURELY_JSON.match(text):
        check_cells(text.count(","))
        if text.count("[") + text.count("{") > MAX_LINES:
            raise InputError(
                f"The JSON has more than {MAX_LINES:,} lists and objects; save the table as CSV."
            )

    def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        result = dict(pairs)
        if len(result) == len(pairs):
            return result
        keys = numbered_names(key for key, _ in pairs)
        repeated.update(
            (old, None) for new, (old, _) in zip(keys, pairs, strict=True) if new != old
        )
        return {key: value for key, (_, value) in zip(keys, pairs, strict=True)}

    decoder = json.JSONDecoder(
        object_pairs_hook=as_object,
        parse_float=str,
        parse_int=str,
        parse_constant=lambda word: "" if word == "NaN" else word,
        strict=False,
    )
    values, at = [], len(text) - len(text.lstrip())
    while at < len(text):
        value, at = decoder.raw_decode(text, at)
        if not isinstance(value, dict | list):
            raise json.JSONDecodeError("Expecting an object or a list", text, at)
        values.append(value)
        if gap := _GAP.match(text, at):
            at = gap.end()
    return values
