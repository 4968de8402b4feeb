"""Parse JSON and JSON Lines, keeping every number as it is spelled."""

import json
import re
from dataclasses import replace
from typing import Any

import numpy as np

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import named

from .json_shapes import find_tables
from .limits import MAX_JSON_DEPTH, MAX_LINES, check_cells
from .sheets import RawTable, numbered_names

_SURELY_JSON = re.compile(r"""\s*+(?:\[\s*+)*+\{\s*+["'}]|\s*+\[\s*+\[\s*+["\d\[\]]|\s*+\[\s*+\Z""")
_PERHAPS_JSON = re.compile(r"\s*+[\[{]")
_GAP = re.compile(r"\s*+,?\s*+")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))


def json_tables(text: str) -> list[RawTable]:
    """The tables in JSON text; none if the text is of another format."""
    if not _PERHAPS_JSON.match(text):
        return []
    repeated: dict[str, None] = {}
    try:
        _check_structure(text)
        values = _parse(text, repeated)
    except json.JSONDecodeError as error:
        if not _SURELY_JSON.match(text):
            return []
        raise InputError(
            f"The JSON is broken on line {error.lineno}, at character {error.colno} "
            f"({error.msg.removesuffix(' at')}); correct it, or save the table as CSV."
        ) from None
    except InputError:
        if _SURELY_JSON.match(text):
            raise
        return []
    tables = find_tables(values[0] if len(values) == 1 else values)
    if not tables:
        raise InputError(
            "The JSON holds no table; give a list of records, or an object with one entry a model."
        )
    notes = []
    if repeated:
        notes.append(f"Keys that occur twice in one object were numbered: {named(repeated)}.")
    form = "json" if len(values) == 1 else "jsonl"
    return [replace(t, form=form, notes=t.notes + notes) for t in tables]


def _check_structure(text: str) -> None:
    """Measure the nesting and the number of values without building any."""
    check_cells(text.count(","))
    data = text.encode().replace(b"\\\\", b"").replace(b'\\"', b"")
    signs = np.frombuffer(data.translate(None, _NOT_STRUCTURE), np.uint8)
    is_quote = signs == ord('"')
    is_in_string = np.logical_xor.accumulate(is_quote) | is_quote
    brackets = signs[~is_in_string][: 2 * MAX_LINES + 1]
    steps = np.where((brackets == ord("[")) | (brackets == ord("{")), 1, -1)
    if steps.cumsum().max(initial=0) > MAX_JSON_DEPTH:
        raise InputError(
            f"The JSON is nested more than {MAX_JSON_DEPTH} levels deep; give a list of records."
        )
    if len(brackets) > 2 * MAX_LINES:
        raise InputError(
            f"The JSON has more than {MAX_LINES:,} lists and objects; save the table as CSV."
        )


def _parse(text: str, repeated: dict[str, None]) -> list[Any]:
    """Parse one value after another. Keys that occur twice are numbered and added to `repeated`."""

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
