"""The tables in JSON, JSON Lines and YAML, with every number as it is spelled."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from heapq import nlargest
from itertools import chain, islice
from typing import Any

import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named, quoted

from .cells import looks_like_number
from .files import MAX_COLUMNS, Limit, check_shape
from .grid import RawTable, count_numbers, number_repeats
from .headers import models_in_headers
from .vocabulary import Evidence, Naming, announces, model_likeness, naming_strength, read_hint

KeyPath = tuple[str, ...]
Record = dict[str, Any]

_SURELY_JSON = re.compile(r"""\s*+(?:\[\s*+)*+\{\s*+["'}]|\s*+\[\s*+\[\s*+["\d\[\]]|\s*+\[\s*+\Z""")
_GAP = re.compile(r"\s*+,?\s*+")
_MAX_DEPTH = 32
_TOO_DEEP = "The file is nested too deeply; give a list of records."


def json_tables(text: str) -> list[RawTable]:
    """The tables in text that starts with a bracket; none if the text is of another format."""
    if _SURELY_JSON.match(text):
        Limit.CELLS.check(text.count(","))
        Limit.JSON.check(text.count("[") + text.count("{"))
    repeated: list[str] = []
    decoder = json.JSONDecoder(
        object_pairs_hook=partial(_as_record, repeated),
        parse_float=str,
        parse_int=str,
        parse_constant=lambda word: "" if word == "NaN" else word,
        strict=False,
    )
    values, at = [], len(text) - len(text.lstrip())
    try:
        while at < len(text):
            value, at = decoder.raw_decode(text, at)
            if not isinstance(value, dict | list):
                raise json.JSONDecodeError("Expecting an object or a list", text, at)
            values.append(value)
            at = gap.end() if (gap := _GAP.match(text, at)) else at
    except json.JSONDecodeError as error:
        if not _SURELY_JSON.match(text):
            return []
        raise InputError(
            f"The JSON is broken on line {error.lineno}, at character {error.colno} "
            f"({error.msg.removesuffix(' at')}); correct it, or save the table as CSV."
        ) from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    return _tables_in(values, "json" if len(values) == 1 else "jsonl", repeated)


def _as_record(repeated: list[str], pairs: list[tuple[str, Any]]) -> Record:
    """The `pairs` as a record. Keys that occur twice are numbered, and added to `repeated`."""
    record = dict(pairs)
    if len(record) == len(pairs):
        return record
    keys, values = [key for key, _ in pairs], [value for _, value in pairs]
    repeated += [key for key, count in Counter(keys).items() if count > 1]
    return dict(zip(number_repeats(keys), values, strict=True))


def _tables_in(values: list[Any], form: str, repeated: list[str]) -> list[RawTable]:
    try:
        tables = find_tables(values[0] if len(values) == 1 else values)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    if not tables:
        raise InputError(
            f"The {form.upper()} holds no table; give a list of records, or one entry a model."
        )
    notes = Notes()
    if keys := dict.fromkeys(repeated):
        notes.add("format", f"Keys that occur twice in one object were numbered: {named(keys)}.")
    return [replace(table, form=form, notes=Notes(table.notes + notes)) for table in tables]


# YAML is parsed into nodes and never into objects, so no tag in it can run code.


def yaml_tables(text: str) -> list[RawTable]:
    r"""The tables in YAML, where an alias counts as all that it stands for.

    >>> yaml_tables("- {model: no, acc: 1.10}\n- {model: B, acc: ~}")[0].rows
    [['model', 'acc'], ['no', '1.10'], ['B', '']]
    """
    import yaml  # It is slow to import, and most files never need it.

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    repeated: list[str] = []
    n_values = 0

    def check(count: int, depth: int) -> None:
        if depth > 2 * _MAX_DEPTH:
            raise InputError(_TOO_DEEP)
        Limit.YAML.check(count)

    def value_of(node: yaml.Node, depth: int) -> Any:
        nonlocal n_values
        n_values += 1 + len(node.value) // 100  # A long text counts for several.
        check(n_values, depth)
        if isinstance(node, yaml.ScalarNode):
            return None if node.tag.endswith(":null") or node.value == ".nan" else node.value
        if isinstance(node, yaml.SequenceNode):
            return [value_of(item, depth + 1) for item in node.value]
        pairs = [(_text(value_of(k, depth + 1)), value_of(v, depth + 1)) for k, v in node.value]
        record = _as_record(repeated, pairs)
        merged = record.pop("<<", [])
        for base in [merged] if isinstance(merged, dict) else merged if _is_records(merged) else []:
            record = base | record
        return record

    try:
        depth = 0  # The parser that builds nodes has no limits of its own, and would crash.
        for count, event in enumerate(yaml.parse(text, loader)):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            check(count // 2, depth)
        values = [value_of(node, 0) for node in yaml.compose_all(text, loader)]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" on line {mark.line + 1}" if mark else ""
        raise InputError(
            f"The YAML is broken{where} ({getattr(error, 'problem', 'a control character')}); "
            "correct it, or save the table as CSV."
        ) from None
    return _tables_in(values, "yaml", repeated)


# Find the tables in a parsed value, whose numbers are still text.

_WRAPPERS = {"results", "data", "models", "leaderboard", "rows", "records", "scores", "entries"}
# Leaves that say nothing without the key above them.
_STATISTICS = {"mean", "avg", "average", "median", "value", "score", "std", "stderr", "min", "max"}
# What an evaluation harness writes beside its "results", keyed by task as the scores are.
_RUN_SETTINGS = {"n-shot", "n-samples", "versions", "configs", "config", "higher_is_better"}
# A model's list under one of these keys is numbered, so that it is averaged. Trials may differ in settings.
_REPEATS = {"runs", "seeds", "folds"}
_CONSTANTS = {None: "", True: "true", False: "false"}
_LIST = "list of"
_SAMPLE_RECORDS = 200
_MAX_GROUPS = 10


def find_tables(value: Any, name: str = "") -> list[RawTable]:
    """The tables in a value, each named by the keys that lead to it.

    >>> find_tables({"A": {"pass@1": {"mbpp": "71"}}, "B": {"pass@1": {"mbpp": None}}})[0].rows
    [['', 'mbpp'], ['A', '71'], ['B', '']]
    """
    if not value or not isinstance(value, dict | list):
        return []
    tables = _from_list(value) if isinstance(value, list) else _from_object(value)
    return [replace(t, name=".".join(filter(None, [name, t.name]))) for t in tables]


def _table(rows: list[list[str]], names: Sequence[str] = (), header: str = "") -> RawTable:
    """A table of the `rows`. Any `names` of those below the first become a column under `header`."""
    if names:
        rows = [[name, *row] for name, row in zip([header, *names], rows, strict=True)]
    return RawTable("json", "", rows, range(1, len(rows) + 1))


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list) and len(value) == 1:
        return _text(value[0])
    if isinstance(value, dict | list):
        return f"{_LIST} {len(value)} values" if value else ""
    return _CONSTANTS[value]


def _is_records(value: Any) -> bool:
    return bool(value) and isinstance(value, list) and all(isinstance(v, dict) for v in value)


def _is_flat(values: Iterable[Any]) -> bool:
    return not any(isinstance(value, dict | list) for value in values)


def _from_list(items: list[Any]) -> list[RawTable]:
    if all(isinstance(item, list) for item in items):
        return [_table([list(map(_text, item)) for item in items])] if any(items) else []
    records = [item for item in items if isinstance(item, dict)]
    # Each record may wrap its scores in its name, as in [{"A": {…}}, {"B": {…}}].
    wrapped = [pair for r in records if len(r) == 1 for pair in r.items() if type(pair[1]) is dict]
    if len(wrapped) == len(records) and len(dict(wrapped)) > 1:
        return [_from_records([value for _, value in wrapped], [key for key, _ in wrapped])]
    return [_from_records(records)] if any(records) else []


def _from_object(entries: Record) -> list[RawTable]:
    check_shape(len(entries))
    if table := _from_split(entries) or _from_columns(entries):
        return [table]
    if _is_flat(entries.values()):
        return [_from_flat(entries)]
    objects = {key: value for key, value in entries.items() if isinstance(value, dict)}
    lists = {key: value for key, value in entries.items() if _is_records(value)}
    is_wrapper = any(k.lower() in _WRAPPERS and not _is_flat([v]) for k, v in entries.items())
    # Each model may have a list of records, as in {"A": [{…}, {…}], "B": [{…}]}.
    if not is_wrapper and len(lists) == len(entries) > 1:
        firsts = [records[0] for records in lists.values()]
        if _are_alike(firsts) and Naming.CLEAR not in map(naming_strength, firsts[0]):
            keys = [key for key, records in lists.items() for _ in records]
            return [_from_records([r for rs in lists.values() for r in rs], keys, header="model")]
    # Entries that are unlike each other are not rows, so the tables must be further inside.
    if is_wrapper or len(lists) > len(objects) or not _are_alike(list(objects.values())):
        flat = {key: value for key, value in objects.items() if _is_flat(value.values())}
        found = (
            table
            for key, value in (entries | _with_peers(objects, flat)).items()
            if key.lower() in _WRAPPERS or key not in flat
            for table in find_tables(value, key)
        )
        # A field such as "metric" beside a table says what it holds, as a caption does.
        said = [v for k, v in entries.items() if isinstance(v, str) and announces(k, "metric")]
        if inner := _with_numbers(found):
            return [replace(table, lead=table.lead or "".join(said[:1])) for table in inner]
    objects = _by_model(objects)
    return [_from_records(list(objects.values()), list(objects))] if any(objects.values()) else []


def _from_flat(entries: Record) -> RawTable:
    """One row a key, or one column a metric's key if those name models too, as "lstm_rmse" does."""
    keys = list(islice(entries, _SAMPLE_RECORDS))
    metrics = [key for key in keys if read_hint(key).evidence >= Evidence.METRIC]
    are_metrics = 2 * len(metrics) > len(keys)
    may_split = len(metrics) > 1 and len(keys) == len(entries)
    split = models_in_headers(pd.DataFrame(columns=metrics)) if may_split else {}
    if model_likeness([model for model, _ in split.values()]) > 0:
        table = _table([metrics, [_text(entries[key]) for key in metrics]])
        if others := [key for key in keys if key not in metrics]:
            table.notes.add(
                "roles", f"Not read, since they name no metric: {named(others)}.", others
            )
        return table
    return _table([["metric" * are_metrics, "value"], *([k, _text(v)] for k, v in entries.items())])


def _with_numbers(tables: Iterable[RawTable]) -> list[RawTable]:
    """The `tables` that hold numbers, with a doubt if another has lists of scores, as of mean and spread."""
    kept, unread, notes = [], [], Notes()
    for table in tables:
        if count_numbers(table.rows):
            kept.append(table)
            Limit.SHEETS.check(len(kept))
        elif len(table.rows) > 2 and any(
            cell.startswith(_LIST) and hint.role == "benchmark" and hint.evidence
            for hint, cell in zip(map(read_hint, table.rows[0]), table.rows[1], strict=False)
        ):
            unread.append(table.name)
    if unread:
        said = f"The scores under {named(unread)} are lists, and were not read."
        notes.doubt("format", f"{said} To compare them, write one number for each score.")
    return [replace(table, notes=Notes(table.notes + notes)) for table in kept]


def _with_peers(objects: dict[str, Record], flat: dict[str, Record]) -> dict[str, Record]:
    """The largest `objects` of models, with the `flat` ones that have their fields, as a baseline may."""
    groups = [key for key, value in objects.items() if _is_records(list(value.values()))]
    joined = {}
    for key in nlargest(_MAX_GROUPS, groups, key=lambda key: len(objects[key])):
        sample = list(islice(objects[key].values(), _SAMPLE_RECORDS))
        alike = ((k, own) for k, own in flat.items() if own and own.keys() <= sample[0].keys())
        joined[key] = {k: own for k, own in alike if own not in sample} | objects[key]
    return joined


def _by_model(objects: dict[str, Record]) -> dict[str, Record]:
    """Of three levels of keys, put the second first if it is the one that is named like models.

    >>> _by_model({"MMLU": {"GPT-4": {"acc": "1"}}, "ARC": {"GPT-4": {"acc": "2"}}})
    {'GPT-4': {'MMLU': {'acc': '1'}, 'ARC': {'acc': '2'}}}
    """
    swapped: dict[str, Record] = {}
    for outer, entries in objects.items():
        for inner, value in entries.items():
            if not isinstance(value, dict):
                return objects
            swapped.setdefault(inner, {})[outer] = value
    is_clear = model_likeness(list(swapped)) >= model_likeness(list(objects)) + 0.75
    return swapped if is_clear else objects


def _are_alike(records: list[Record]) -> bool:
    """Whether most of the objects share a field with another."""
    paths = [_flatten(record) for record in records[:_SAMPLE_RECORDS]]
    uses = Counter(path for record in paths for path in record)
    return 2 * sum(any(uses[path] > 1 for path in record) for record in paths) > len(paths)


def _from_split(entries: Record) -> RawTable | None:
    """Headers and rows under keys of their own, as pandas' "split" has them."""

    def label(parts: Any) -> str:
        return " ".join(map(_text, parts)) if isinstance(parts, list) else _text(parts)

    header = entries.get("columns", entries.get("headers", entries.get("header")))
    data, index = entries.get("data", entries.get("rows")), entries.get("index")
    if not isinstance(data, list) or not all(isinstance(row, list) for row in [header, *data]):
        return None
    rows = [list(map(label, header or [])), *(list(map(_text, row)) for row in data)]
    labels = list(map(label, index)) if isinstance(index, list) else []
    are_names = len(labels) == len(data) and not all(map(str.isdecimal, labels))
    return _table(rows, labels if are_names else ()) if header else None


def _from_columns(entries: Record) -> RawTable | None:
    """One list a column, or one object a column as pandas writes by default."""
    values = list(entries.values())
    if all(isinstance(value, list) and _is_flat(value) for value in values):
        by_length = sorted(entries, key=lambda key: len(entries[key]))
        shortest, longest = by_length[0], by_length[-1]
        if len(entries[shortest]) == len(entries[longest]):
            return _table(
                [list(entries), *(list(map(_text, r)) for r in zip(*values, strict=True))]
            )
        if count_numbers([list(map(_text, value[:5])) for value in values]):
            raise InputError(
                f"The lists {quoted(longest)} and {quoted(shortest)} differ in length; "
                "write null where a value is missing."
            )
    if not all(isinstance(v, dict) and v and _is_flat(v.values()) for v in values):
        return None
    labels = list(dict.fromkeys(label for value in values for label in value))
    samples = [list(map(_text, islice(v.values(), _SAMPLE_RECORDS))) for v in values[:MAX_COLUMNS]]
    has_words = any(all(cell and not looks_like_number(cell) for cell in s) for s in samples)
    has_numbers = any(any(s) and all(looks_like_number(c) for c in s if c) for s in samples)
    is_numbered = all(map(str.isdecimal, labels)) and (has_words or "0" in labels)
    # An object of objects is one entry a model, unless its inner keys look like rows' labels.
    if not (is_numbered or (has_words and has_numbers) or len(labels) > MAX_COLUMNS):
        return None
    Limit.COLUMNS.check(len(entries))
    Limit.CELLS.check(len(labels) * len(entries))
    rows = [list(entries), *([_text(v.get(label)) for v in values] for label in labels)]
    return _table(rows, () if is_numbered and has_words else labels)


def _flatten(record: Record, prefix: KeyPath = ()) -> dict[KeyPath, Any]:
    """Map the path of keys to each value that is not an object, leaving out a run's settings."""
    if len(prefix) >= _MAX_DEPTH:
        raise RecursionError
    flat = {}
    for key, value in record.items():
        if prefix and type(value) is list and len(value) == 1 and type(value[0]) is dict:
            value = value[0]
        if type(value) is not dict:
            flat[(*prefix, key)] = value
        elif not (key in _RUN_SETTINGS and "results" in record):
            flat.update(_flatten(value, (*prefix, key)))
    return flat


def _from_records(
    records: list[Record], keys: list[str] | None = None, *, header: str = ""
) -> RawTable:
    """Make one row of each record, or of each inner record if the records have one list of them.

    `keys` are the records' names, which become a first column under `header`.
    """
    fields = list(records[0])
    Limit.CELLS.check(len(records) * len(fields))
    if not keys and all(list(record) == fields for record in records):
        rows = [fields, *(list(record.values()) for record in records)]
        if set(map(type, chain.from_iterable(rows))) == {str}:
            return _table(rows)
    nested = {k for r in records[:_SAMPLE_RECORDS] for k, v in r.items() if _is_records(v)}
    inner = nested.pop() if len(nested) == 1 else None
    seen: dict[KeyPath, Any] = {}
    flats, names = [], []
    for key, record in zip(keys or [""] * len(records), records, strict=True):
        parts: Iterable[Record] = [record]
        if inner is not None and _is_records(record.get(inner)):
            parts = (record | {inner: part} for part in record[inner])
            if keys and inner in _REPEATS and inner[:-1] not in record[inner][0]:
                parts = ({inner[:-1]: str(at)} | part for at, part in enumerate(parts))
        for flat in map(_flatten, parts):
            seen |= flat
            flats.append(flat)
            names.append(key)
            Limit.CELLS.check(len(flats) * len(seen))
    Limit.COLUMNS.check(len(seen))
    # A group that is null in some records is no column of its own.
    groups = {path[:i] for path in seen for i in range(1, len(path))}
    paths = [path for path in seen if path not in groups or any(flat.get(path) for flat in flats)]
    rows = [_titles(paths)]
    rows += ([v if type(v) is str else _text(v) for v in map(flat.get, paths)] for flat in flats)
    return _table(rows, names if keys else (), header)


def _titles(paths: list[KeyPath]) -> list[str]:
    """A nested column's leaf where that says enough, or else its dotted path."""
    uses = Counter(path[-1] for path in paths)

    def title(path: KeyPath) -> str:
        leaf = path[-1]
        is_vague = leaf.lower() in _STATISTICS or leaf.isdecimal() or "," in leaf
        is_under_an_error = any(read_hint(key).higher is False for key in path[:-1])
        return ".".join(path) if uses[leaf] > 1 or is_vague or is_under_an_error else leaf

    return number_repeats(list(map(title, paths)))
