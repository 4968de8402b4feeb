"""A tour as a TOML file, which every later release must read. See docs/reference/tours.md."""

import math
import os
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import astuple, fields, replace
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import tomli_w

from paretoscope.core import InputError
from paretoscope.core.caching import Cache
from paretoscope.core.phrases import quoted, suggestion
from paretoscope.core.tables import Edit, File, decode, load_files
from paretoscope.ui import packing
from paretoscope.ui.assets import ASSETS, BUILT_IN_TOURS
from paretoscope.ui.inputs import Link
from paretoscope.ui.registry import TOUR_PAGE

from .migration import from_version_1
from .record import Stop, Tour
from .stage import check

VERSION = 2
SERVED_TOUR = "PARETOSCOPE_TOUR"
"""The environment variable through which `paretoscope --tour` names its file."""
MAX_BYTES = 1_000_000
MAX_STOPS = 200
MAX_LETTERS = 2_000
_KEYS = [each.name for each in fields(Stop)]
_PACKED = re.compile(rb"(?m)^[0-9a-f]{64} = '[\w+/=]*'")
# What TOML makes of \beta, \frac, \rho, \theta and the like: a control character and the rest.
_SWALLOWED_LATEX = re.compile(
    r"[\b\f][a-z]{2}|\r(?:ho|ight)|\t(?:heta|au|imes|ext[a-z]*|ilde)(?![a-z])"
)
_SYNTAX_HINTS = {
    "Cannot overwrite": "A key may come once in a stop. Begin each stop with a line [[stop]].",
    "Illegal character '\\n'": 'Close the quotation marks, or put """ around a text of several lines.',
}


@cache
def built_in(route: str) -> Tour:
    """One of `BUILT_IN_TOURS`. The tests check their stops, so that need not delay a start."""
    return _parse((ASSETS / "tours" / f"{route}.toml").read_bytes(), lambda stop: stop)


def read_tour(content: bytes) -> Tour:
    """Read and check a tour. No file that it names is opened, so it may come from anyone."""
    return _parse(content, partial(_checked, tables=Cache(1)))


def read_tour_file(path: str | Path) -> Tour:
    """Read and check the user's own tour. A table that it does not hold is read from its folder."""
    folder, tables = Path(os.path.abspath(os.path.expanduser(path))).parent, Cache(1)

    def with_files(stop: Stop) -> Stop:
        # A link names only an uploaded file, so that one is looked for beside the tour.
        names = stop.table or [Path(name).name for name in stop.linked_files]
        files = () if stop.files else (one for name in names for one in _files_at(folder, name))
        return _checked(replace(stop, files=stop.files or tuple(files)), tables)

    return _parse(packing.read_document(path), with_files)


def _files_at(folder: Path, name: str) -> Iterator[File]:
    """The files there, with names that do not tell where on this computer they lie."""
    path = Path(os.path.abspath(folder / os.path.expanduser(name)))
    for file in load_files(path):
        yield replace(file, name=file.name.removeprefix(path.parent.as_posix().rstrip("/") + "/"))


def tour_document(tour: Tour) -> dict[str, Any]:
    """The tour as plain values, without the keys that are at their defaults and without `contents`."""
    stops = []
    for stop in tour.stops:
        given = {key: one for key in _KEYS if (one := getattr(stop, key)) != getattr(Stop(""), key)}
        given |= {"table": stop.table[0]} if len(stop.table) == 1 else {}
        given |= {"cells": list(map(astuple, stop.cells))} if stop.cells else {}
        stops.append(given | ({"files": packing.references(stop.files)} if stop.files else {}))
    return {"version": VERSION, "title": tour.title, "stop": stops}


def tour_text(tour: Tour) -> str:
    """The tour as a file, with its tables. Raises InputError if they are too large."""
    top, files = tour_document(tour), [file for stop in tour.stops for file in stop.files]
    packing.check_size(files)
    stops = top.pop("stop")
    blocks = [tomli_w.dumps(top)]
    for stop in stops:
        # tomli_w would give each of a cell's three texts a line of its own.
        lists = {key: stop.pop(key) for key in ("cells", "files") if key in stop}
        lines = (
            f"{key} = [\n" + "".join(f"    {_inline(one)},\n" for one in rows) + "]\n"
            for key, rows in lists.items()
        )
        blocks.append(f"[[stop]]\n{tomli_w.dumps(stop)}{''.join(lines)}")
    if files:
        # TOML's libraries take a text in double quotation marks letter by letter, which is slow.
        lines = (f"{key} = '{text}'\n" for key, text in packing.packed(files).items())
        blocks.append(f"[contents]\n{''.join(lines)}")
    return "\n".join(blocks)


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_inline(one)}' for key, one in value.items())} }}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"a": value}).removeprefix("a = ").removesuffix("\n")


def _checked(stop: Stop, tables: Cache) -> Stop:
    if any(map(_SWALLOWED_LATEX.search, (stop.say, stop.title))):
        raise InputError(
            "Its words seem to hold LaTeX, whose backslash TOML swallows. Words are plain text, so "
            "write the symbol itself, such as θ."
        )
    check(stop, tables)
    return stop


def _parse(content: bytes, finish: Callable[[Stop], Stop]) -> Tour:
    if len(content) > MAX_BYTES and len(_PACKED.sub(b"", content)) > MAX_BYTES:
        raise InputError(
            f"Apart from its tables, a tour's file has at most {MAX_BYTES:,} bytes. Give the right "
            "file, or split it."
        )
    try:
        text = decode(content).content
    except InputError:
        raise InputError("The file is empty, or is not text. Give a tour's .toml file.") from None
    try:
        top = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(_syntax_problem(text, error)) from None
    return tour_from(top, packing.Contents(top.pop("contents", {})), finish)


def tour_from(top: Any, contents: packing.Contents, finish: Callable[[Stop], Stop]) -> Tour:
    """The tour of a `tour_document` of any version. `finish` is applied to each stop."""
    version = top.get("version", 1)
    if version not in (1, VERSION) or isinstance(version, bool):
        raise InputError(
            f"The tour is of version {quoted(repr(version))}, and this Paretoscope reads up to {VERSION}. "
            "Use a newer Paretoscope, or correct the number."
        )
    _refuse_unknown(top, ["version", "title", "stop"])
    entries = top.get("stop")
    if (
        not entries
        or not isinstance(entries, list)
        or not all(isinstance(one, dict) for one in entries)
    ):
        raise InputError(
            "The tour has no stops. Begin each with a line [[stop]], and give it a link."
        )
    if len(entries) > MAX_STOPS:
        raise InputError(
            f"The tour has {len(entries):,} stops. Split it into tours of at most {MAX_STOPS}."
        )
    stops = []
    for number, entry in enumerate(entries, start=1):
        try:
            stop = _stop(entry, contents)
            stops.append(finish(from_version_1(stop) if version == 1 else stop))
        except InputError as error:
            title = f" ({quoted(entry['title'])})" if isinstance(entry.get("title"), str) else ""
            raise InputError(f"Stop {number}{title}: {error}") from None
    return Tour(_text(top, "title") or Tour().title, tuple(stops))


def _syntax_problem(text: str, error: Exception) -> str:
    """tomllib names the line, from which the stop follows."""
    if "stop" not in text:
        return "The file is not a tour, since it has no line [[stop]]. Give a tour's .toml file."
    _, found, place = str(error).rpartition("at line ")
    lines = text.splitlines()[: int(place.partition(",")[0])] if found else text.splitlines()
    number = sum(line.replace(" ", "").startswith("[[stop]]") for line in lines)
    hint = next(
        (hint for start, hint in _SYNTAX_HINTS.items() if str(error).startswith(start)),
        'Write each entry as key = "text", with straight quotation marks, and double any backslash.',
    )
    return f"{f'Stop {number}: ' if number else ''}The file is not valid TOML: {error}. {hint}"


def _stop(entry: Mapping[str, Any], contents: packing.Contents) -> Stop:
    _refuse_unknown(entry, _KEYS)
    if not _text(entry, "link").strip():
        raise InputError('It has no link. Add one, as in link = "/covers?t=0.05".')
    stop = Stop(
        _text(entry, "link").strip(),
        _text(entry, "say"),
        _text(entry, "title"),
        _names(entry, "controls"),
        _names(entry, "figures"),
        _text(entry, "play"),
        _range(entry),
        _names(entry, "table") or (),
        _text(entry, "example"),
        entry.get("upload", False),
        cells_of(entry),
        contents.files(entry.get("files", [])),
    )
    if not isinstance(stop.upload, bool):
        raise InputError("“upload” must be true or false, without quotation marks.")
    address = urlsplit(stop.link)
    if address.path.rstrip("/").rpartition("/")[2] != TOUR_PAGE:
        return stop
    given = {key: getattr(stop, key) for key in entry if key != "link"}
    return replace(_built_in_stop(parse_qs(address.query)).with_settings(stop.parameters), **given)


def _built_in_stop(link: Link) -> Stop:
    """The stop whose address was copied during a built-in tour."""
    route = link.get("tour", [""])[-1]
    stops = built_in(route).stops if route in BUILT_IN_TOURS else ()
    for number, stop in enumerate(stops, start=1):
        if link.get("stop", ["1"])[-1] == str(number):
            return stop
    raise InputError(
        "Its link names no stop of a built-in tour. At that stop, press “Leave the tour”, and copy "
        "the address then."
    )


def cells_of(entry: Mapping[str, Any]) -> tuple[Edit, ...]:
    def cell(row: object) -> Edit:
        match row:
            case [str() as model, str() as column, str() | int() | float() as value]:
                return Edit(model, column, str(value))
        raise InputError(
            "“cells” must list a model, a column and a value for each cell, as in "
            'cells = [["Ours", "MMLU", "71.5"]].'
        )

    rows = entry.get("cells", [])
    return tuple(map(cell, rows if isinstance(rows, list) else [rows]))


def _refuse_unknown(entry: Mapping[str, Any], known: list[str]) -> None:
    for key in entry:
        if key not in known:
            hint = suggestion(key, known) or f" The keys are {', '.join(known)}."
            raise InputError(f"There is no key {quoted(key)}.{hint}")


def _text(entry: Mapping[str, Any], key: str) -> str:
    value = entry.get(key, "")
    if not isinstance(value, str):
        raise InputError(f"“{key}” must be text. Put it in quotation marks.")
    if len(value) > MAX_LETTERS and key != "link":
        raise InputError(f"“{key}” is longer than {MAX_LETTERS:,} characters. Shorten it.")
    return value


def _names(entry: Mapping[str, Any], key: str) -> tuple[str, ...] | None:
    value = entry.get(key)
    names = [value] if isinstance(value, str) else value
    if names is not None and not (
        isinstance(names, list) and all(isinstance(n, str) for n in names)
    ):
        raise InputError(f'“{key}” must be a list of names, as in {key} = ["a", "b"].')
    return None if names is None else tuple(names)


def _range(entry: Mapping[str, Any]) -> tuple[float, float] | None:
    match entry.get("range"):
        case None:
            return None
        case [int() | float() as first, int() | float() as last] if math.isfinite(first + last):
            return first, last
    raise InputError(
        "“range” must be two numbers, where playing starts and ends, as in [0.2, 0.01]."
    )
