"""The tables in JSON and JSON Lines, with every number as it is spelled."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import named, quoted

from .cells import looks_like_number
from .files import (
    MAX_COLUMNS,
    MAX_JSON_DEPTH,
    MAX_LINES,
    check_cells,
    check_models,
    check_sheets,
    check_width,
)
from .grid import RawTable, count_numbers, number_repeats
from .vocabulary import Naming, naming_strength, read_hint

_SURELY_JSON = re.compile(r"""\s*+(?:\[\s*+)*+\{\s*+["'}]|\s*+\[\s*+\[\s*+["\d\[\]]|\s*+\[\s*+\Z""")
_GAP = re.compile(r"\s*+,?\s*+")


def json_tables(text: str) -> list[RawTable]:
    """The tables in text that starts with a bracket; none if the text is of another format."""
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
        keys = number_repeats([key for key, _ in pairs])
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


# Find the tables in a parsed JSON value, whose numbers are still text.

KeyPath = tuple[str, ...]
Record = dict[str, Any]

_WRAPPERS = {"results", "data", "models", "leaderboard", "rows", "records", "scores", "entries"}
# Leaves that say nothing without the key above them.
_STATISTICS = {"mean", "avg", "average", "median", "value", "score", "std", "stderr", "min", "max"}
_CONSTANTS = {None: "", True: "true", False: "false"}
_SAMPLE_RECORDS = 200


def find_tables(value: Any, name: str = "") -> list[RawTable]:
    """The tables in a value, each named by the keys that lead to it.

    >>> find_tables({"A": {"pass@1": {"mbpp": "71"}}, "B": {"pass@1": {"mbpp": None}}})[0].rows
    [['', 'mbpp'], ['A', '71'], ['B', '']]
    """
    if not value or not isinstance(value, dict | list):
        return []
    tables = _from_list(value) if isinstance(value, list) else _from_object(value)
    return [replace(t, name=".".join(filter(None, [name, t.name]))) for t in tables]


def _table(rows: list[list[str]], notes: Iterable[Note] = ()) -> RawTable:
    return RawTable("json", "", rows, range(1, len(rows) + 1), Notes(notes))


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list) and len(value) == 1:
        return _text(value[0])
    if isinstance(value, dict | list):
        return f"list of {len(value)} values" if value else ""
    return _CONSTANTS[value]


# What an evaluation harness writes beside its "results", keyed by task as the scores are.
_RUN_SETTINGS = frozenset(
    ("n-shot", "n-samples", "versions", "configs", "config", "higher_is_better", "group_subtasks")
)


def _is_records(value: Any) -> bool:
    return bool(value) and isinstance(value, list) and all(isinstance(v, dict) for v in value)


def _is_flat(values: Iterable[Any]) -> bool:
    return not any(isinstance(value, dict | list) for value in values)


def _from_list(items: list[Any]) -> list[RawTable]:
    if all(isinstance(item, list) for item in items):
        if all(map(_is_records, items)):
            return _from_list([record for item in items for record in item])
        return [_table([list(map(_text, item)) for item in items])] if any(items) else []
    records = [item for item in items if isinstance(item, dict)]
    if not any(records):
        return []
    # Each record may wrap its scores in its name, as in [{"A": {…}}, {"B": {…}}].
    if all(len(r) == 1 and isinstance(next(iter(r.values())), dict) for r in records):
        keys = [next(iter(record)) for record in records]
        if len(set(keys)) > 1:
            return [_from_records([r[key] for r, key in zip(records, keys, strict=True)], keys)]
    table = _from_records(records)
    if others := len(items) - len(records):
        table.notes.add(
            "format", f"Entries of the list that are no records were skipped: {others:,}."
        )
    return [table]


def _from_object(entries: Record) -> list[RawTable]:
    check_models(len(entries))
    if table := _from_split(entries) or _from_columns(entries):
        return [table]
    if _is_flat(entries.values()):
        return [_table([["", "score"], *([key, _text(v)] for key, v in entries.items())])]
    objects = {key: value for key, value in entries.items() if isinstance(value, dict)}
    lists = {key: value for key, value in entries.items() if _is_records(value)}
    is_wrapper = any(k.lower() in _WRAPPERS and not _is_flat([v]) for k, v in entries.items())
    # Each model may have a list of records, as in {"A": [{…}, {…}], "B": [{…}]}.
    if not is_wrapper and len(lists) == len(entries) > 1:
        fields = {field for records in lists.values() for field in records[0]}
        if all(naming_strength(field) < Naming.CLEAR for field in fields) and _are_alike(
            [records[0] for records in lists.values()]
        ):
            keys = [key for key, records in lists.items() for _ in records]
            return [_from_records([r for rs in lists.values() for r in rs], keys, header="model")]
    # Entries that are unlike each other are not rows, so the tables must be further inside.
    if is_wrapper or len(lists) > len(objects) or not _are_alike(list(objects.values())):
        inner: list[RawTable] = []
        for key, value in entries.items():
            if key.lower() in _WRAPPERS or not (key in objects and _is_flat(value.values())):
                inner += [t for t in find_tables(value, key) if count_numbers(t.rows)]
                check_sheets(len(inner))
        if inner:
            return inner
    if not any(objects.values()):
        return []
    objects = {
        key: value or {} for key, value in entries.items() if key in objects or value is None
    }
    table = _from_records(list(objects.values()), list(objects))
    if skipped := [key for key in entries if key not in objects]:
        table.notes.add(
            "format", f"Skipped for holding no object of scores: {named(skipped)}.", skipped
        )
    return [table]


def _are_alike(records: list[Record]) -> bool:
    """Whether most of the objects share a field with another."""
    paths = [_flatten(record) for record in records[:_SAMPLE_RECORDS]]
    uses = Counter(path for record in paths for path in record)
    return 2 * sum(any(uses[path] > 1 for path in record) for record in paths) > len(paths)


def _from_split(entries: Record) -> RawTable | None:
    """Headers and rows under keys of their own, as pandas' "split" has them."""
    header = entries.get("columns", entries.get("headers", entries.get("header")))
    data = entries.get("data", entries.get("rows"))
    if not (isinstance(header, list) and isinstance(data, list) and header):
        return None
    if not all(isinstance(row, list) for row in data):
        return None
    titles = [" ".join(map(_text, h)) if isinstance(h, list) else _text(h) for h in header]
    rows = [titles, *(list(map(_text, row)) for row in data)]
    index = entries.get("index")
    if isinstance(index, list) and len(index) == len(data):
        labels = [" ".join(map(_text, i)) if isinstance(i, list) else _text(i) for i in index]
        if not all(map(str.isdecimal, labels)):
            rows = [[label, *row] for label, row in zip(["", *labels], rows, strict=True)]
    return _table(rows)


def _from_columns(entries: Record) -> RawTable | None:
    """One list a column, or one object a column as pandas writes by default."""
    values = list(entries.values())
    if all(isinstance(value, list) and _is_flat(value) for value in values):
        if len(set(map(len, values))) > 1:
            if not any(looks_like_number(_text(cell)) for v in values for cell in v[:5]):
                return None
            longest = max(entries, key=lambda key: len(entries[key]))
            shortest = min(entries, key=lambda key: len(entries[key]))
            raise InputError(
                f"The lists {quoted(longest)} and {quoted(shortest)} differ in length; "
                "write null where a value is missing."
            )
        return _table([list(entries), *(list(map(_text, r)) for r in zip(*values, strict=True))])
    if not all(isinstance(v, dict) and v and _is_flat(v.values()) for v in values):
        return None
    labels = list(dict.fromkeys(label for value in values for label in value))
    samples = [
        [_text(cell) for cell in islice(v.values(), _SAMPLE_RECORDS)]
        for v in values[:_SAMPLE_RECORDS]
    ]
    has_words = any(all(cell and not looks_like_number(cell) for cell in s) for s in samples)
    has_numbers = any(any(s) and all(looks_like_number(c) for c in s if c) for s in samples)
    is_numbered = all(map(str.isdecimal, labels)) and (has_words or "0" in labels)
    # An object of objects is one entry a model, unless its inner keys look like rows' labels.
    if not (is_numbered or (has_words and has_numbers) or len(labels) > MAX_COLUMNS):
        return None
    check_width(len(entries))
    if not is_numbered:
        check_models(len(labels))
    check_cells(len(labels) * len(entries))
    rows = [list(entries), *([_text(v.get(label)) for v in values] for label in labels)]
    if not (is_numbered and has_words):
        rows = [[label, *row] for label, row in zip(["", *labels], rows, strict=True)]
    return _table(rows)


def _flatten(record: Record, prefix: KeyPath = ()) -> dict[KeyPath, Any]:
    """Map the path of keys to each value that is not an object, leaving out a run's settings."""
    if len(prefix) >= MAX_JSON_DEPTH:
        raise RecursionError
    flat = {}
    for key, value in record.items():
        if key in _RUN_SETTINGS and "results" in record:
            continue
        if prefix and type(value) is list and len(value) == 1 and type(value[0]) is dict:
            value = value[0]
        if type(value) is dict:
            flat.update(_flatten(value, (*prefix, key)))
        else:
            flat[(*prefix, key)] = value
    return flat


def _from_records(
    records: list[Record], keys: list[str] | None = None, *, header: str = ""
) -> RawTable:
    """Make one row of each record, or of each inner record if the records have one list of them.

    `keys` are the records' names, which become a first column under `header`.
    """
    nested = {
        k for record in records[:_SAMPLE_RECORDS] for k, v in record.items() if _is_records(v)
    }
    inner = nested.pop() if len(nested) == 1 else None
    positions: dict[KeyPath, int] = {}
    lists: dict[KeyPath, None] = {}
    rows: list[list[str]] = []
    for number, record in enumerate(records):
        parts = [record]
        if inner is not None and _is_records(record.get(inner)):
            check_cells((len(rows) + len(record[inner])) * len(_flatten(record)))
            parts = [record | {inner: part} for part in record[inner]]
        for part in parts:
            row = [""] * len(positions)
            for path, value in _flatten(part).items():
                if type(value) is not str:
                    if isinstance(value, list) and len(value) > 1:
                        lists[path] = None
                    value = _text(value)
                if path in positions:
                    row[positions[path]] = value
                else:
                    positions[path] = len(row)
                    row.append(value)
                    check_width(len(row))
            rows.append(row if keys is None else [keys[number], *row])
        check_cells(len(rows) * len(positions))
    # A group that is null in some records is no column of its own.
    groups = {path[:i] for path in positions for i in range(1, len(path))}
    shift = 0 if keys is None else 1  # The keys take up the first column.
    for row in rows:
        row += [""] * (len(positions) + shift - len(row))
    for path in reversed([path for path in positions if path in groups]):
        if not any(row[positions[path] + shift] for row in rows):
            at = positions.pop(path) + shift
            for row in rows:
                del row[at]
    titles = _titles(list(positions))
    if keys is not None:
        titles.insert(0, header)
    notes = Notes()
    if lists:
        notes.add(
            "format", f"Lists of values were not read as scores: {named(map('.'.join, lists))}."
        )
    return _table([titles, *rows], notes)


def _titles(paths: list[KeyPath]) -> list[str]:
    """A nested column's leaf where that says enough, or else its dotted path."""
    uses = Counter(path[-1] for path in paths)
    is_lower_better = {
        key: read_hint(key).higher is False for key in {k for p in paths for k in p[:-1]}
    }

    def title(path: KeyPath) -> str:
        leaf = path[-1]
        is_vague = leaf.lower() in _STATISTICS or leaf.isdecimal() or "," in leaf
        if uses[leaf] > 1 or is_vague or any(is_lower_better[key] for key in path[:-1]):
            return ".".join(path)
        return leaf

    return number_repeats(list(map(title, paths)))
