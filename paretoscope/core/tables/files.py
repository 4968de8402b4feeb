"""From paths, folders, zip archives and bytes to files and their text, within the limits on size."""

import codecs
import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path, PurePosixPath
from typing import Any

import chardet

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note
from paretoscope.core.phrases import quoted

# How large a file may be, and the refusals past that.

MAX_BYTES = 50 * 2**20
MAX_MODELS = 200_000
MAX_COLUMNS = 2_000
# This is as many as the largest wide file has. A long file or a join could ask for far more.
MAX_TABLE_CELLS = 25_000_000


class Limit(Enum):
    """The `most` that is read of each thing, and the `refusal` past that."""

    BYTES = MAX_BYTES, "The file is larger than {mb} MB; remove rows or columns from it."
    UNPACKED = 200 * 2**20, "Unpacked, the data has over {mb} MB in all; give only what you need."
    FILES = 10_000, "There are more than {most} files; give only those you need."
    # A folder with more entries than this was given by mistake, and is not walked to its end.
    ENTRIES = 200_000, "The folder holds too many files; give a folder within it."
    SHEETS = 500, "The file has more than {most} sheets or tables; keep only those you need."
    COLUMNS = MAX_COLUMNS, "The file has {count} columns; remove some, to leave at most {most}."
    # A long table has a line for each model and task, so lines may far outnumber models.
    LINES = 3_000_000, "The file has more than {most} lines; remove rows from it."
    # Workbooks and documents are slow to read, so they get one row a model and a few for headers.
    ROWS = (
        MAX_MODELS + 10,
        f"The table has more than {MAX_MODELS:,} rows, the limit for models; remove some, "
        "or save it as CSV if it has several rows a model.",
    )
    CELLS = 10_000_000, "The file has more than {most} cells; remove some, or save it as CSV."
    MERGED = 5_000_000, "Merged cells cover more than {most} cells; unmerge them."
    JSON = 3_000_000, "The JSON has more than {most} lists and objects; save the table as CSV."
    YAML = 1_000_000, "With its aliases, the YAML has over {most} keys and values; save it as CSV."

    def __init__(self, most: int, refusal: str) -> None:
        self.most = most
        self.refusal = refusal

    def check(self, count: int) -> None:
        """Refuse a `count` that is past the limit."""
        if count > self.most:
            figures = {"count": f"{count:,}", "most": f"{self.most:,}", "mb": self.most // 2**20}
            raise InputError(self.refusal.format_map(figures))


def check_shape(models: int, benchmarks: int = 0) -> None:
    """Refuse a table with too many models or benchmarks."""
    for count, limit, what in (
        (models, MAX_MODELS, "models"),
        (benchmarks, MAX_COLUMNS, "benchmarks"),
        (models * benchmarks, MAX_TABLE_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(
                f"Read this way, the table has {count:,} {what}; "
                f"keep at most {limit:,}, give fewer files, or choose another layout or other columns."
            )


# Turn a file's bytes into text.

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_LEGACY = ("cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "euc_jis_2004", "gb18030")
# These are never guessed: given the choice, chardet takes Western tables for them, and
# reads "300 µs" as Korean or "Málaga" as Big5.
_ON_REQUEST = ("cp1250", "cp1254", "cp1257", "koi8-r", "mac-roman", "cp850", "big5hkscs", "cp949")
ENCODINGS = (*_UNICODE, *_LEGACY, *_ON_REQUEST)
"""The encodings to offer in a menu. The `encoding` option takes Python's others as well."""

# The first bytes of the formats that are not text.
ZIP, XLS, PARQUET, GZIP = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1\x15", b"\x1f\x8b"
_OTHER_FORMATS = {
    (ZIP, XLS, PARQUET, GZIP): "not text; give a text file",
    (b"%PDF-",): "a PDF; paste the table's text, or give its LaTeX source",
    (b"{\\rtf",): "rich text (RTF); save it as plain text, or paste the table",
}


@dataclass(frozen=True)
class Text:
    """A file's text, with line feeds as its only line ends, and the encoding that it was in."""

    content: str
    encoding: str
    notes: list[Note]


def decode(data: bytes, encoding: str | None = None) -> Text:
    r"""Decode a file in the given encoding, or else in the one that chardet detects.

    >>> text = decode("model,a\r\nModèle-µ,1".encode("cp1252"))
    >>> text.content, text.encoding
    ('model,a\nModèle-µ,1', 'cp1252')
    """
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"The file is {kind}.")
    given = encoding
    if encoding is None:
        # By default chardet looks at the start only, but a table's first accent may come much later.
        found = chardet.detect(
            data,
            include_encodings=("ascii", "utf-8-sig", *_UNICODE, *_LEGACY),
            max_bytes=len(data) + 1,
            compat_names=False,
        )["encoding"]
        # None means binary, but a terminal's colour codes are enough for that.
        encoding = "utf-8" if found in (None, "ascii", "utf-8-sig") else str(found)
    try:
        name = codecs.lookup(encoding).name
        text = io.TextIOWrapper(io.BytesIO(data), name).read()
        if given:
            text.encode()  # A codec such as unicode-escape can give half of a surrogate pair.
    except UnicodeDecodeError:
        raise InputError(
            f"The file is not valid {name}; choose another encoding, or leave it out to have it detected."
            if given
            else "The file is binary or damaged; save the table as CSV in UTF-8, or name its encoding."
        ) from None
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f"There is no text encoding {quoted(str(encoding))} that fits the file; give one such as "
            "utf-8, utf-16 or cp1252, or leave the encoding out to have it detected."
        ) from None
    # Files that were joined have a byte order mark each, and old programs pad a file's end.
    text = text.replace("\ufeff", "").replace("\x00", "").rstrip("\x1a")
    if not text or text.isspace():
        raise InputError("The file is empty; it needs a header row and rows of numbers.")
    note = (
        f"The file is not UTF-8 and was read as {name}; if names look wrong, "
        "choose another encoding or save it as UTF-8."
    )
    return Text(text, name, [] if given or name in _UNICODE else [Note("encoding", note)])


# Paths, folders, zip archives and lists of them, as a flat list of files.

SUFFIXES = (
    *(".csv", ".tsv", ".txt", ".json", ".jsonl", ".md", ".tex", ".html", ".htm", ".xlsx"),
    *(".xls", ".ods", ".parquet", ".yaml", ".yml", ".eval", ".log", ".out"),
)
"""In a folder or an archive, only files with these endings, perhaps before .gz, are looked at."""
# These mark a zip archive that is one document: a workbook, or a log of Inspect.
_DOCUMENT_MEMBERS = {"[Content_Types].xml", "mimetype", "header.json", "_journal/start.json"}


@dataclass(frozen=True)
class File:
    """A file's content, and its `name`: a path with forward slashes, or "" if it has none."""

    name: str
    content: bytes
    is_found: bool = False
    """Whether it was found in a folder or an archive, where other kinds of file are expected too."""
    _texts: dict[str | None, Text] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name.removesuffix(".gz"))

    def text(self, encoding: str | None = None) -> Text:
        """The content in this `encoding`, or in the detected one. All readers share one decoding."""
        encoding = None if encoding is None else str(encoding)
        if encoding not in self._texts:
            self._texts[encoding] = decode(self.content, encoding)
        return self._texts[encoding]


Source = str | os.PathLike[str] | bytes | bytearray | memoryview
Sources = Source | File | Sequence[Source | File]
Filter = Callable[[PurePosixPath], bool]


def load_file(source: Source) -> File:
    """One file, given by its content or its path."""
    if isinstance(source, bytes | bytearray | memoryview):
        return File("", _unzipped(bytes(source)))
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"Give a DataFrame, a file's path or its bytes, not a {type(source).__name__}."
        )
    shown, path = quoted(os.fspath(source), limit=200), os.path.expanduser(source)
    if os.path.isdir(path):
        raise InputError(f"{shown} is a folder; give the path of a file.")
    try:
        with open(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"There is no file {shown}; check the path.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "not a valid path"
        raise InputError(f"{shown} cannot be opened ({cause}); check the path.") from None
    return File(Path(os.path.abspath(path)).as_posix(), _unzipped(content))


def _unzipped(data: bytes) -> bytes:
    """The content of a gzip file, or any other as it is. Both must be within the limit."""
    Limit.BYTES.check(len(data))
    if data.startswith(GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise InputError("The gzip file is damaged or cut short; get it again.") from None
        Limit.BYTES.check(len(data))
    if data[257:263] in (b"ustar\0", b"ustar "):
        raise InputError("The file is a tar archive; unpack it, or make it a zip archive.")
    return data


def load_files(sources: Sources, *, wanted: Filter = lambda path: True) -> list[File]:
    """Every file that `sources` names or holds, in the order given, and by name within a folder.

    `wanted` says from its path alone whether to load a file that is found in a folder or an archive.
    """
    several: Sequence[Any] = sources if isinstance(sources, list | tuple) else [sources]
    files: list[File] = []
    size = 0

    def is_wanted(path: PurePosixPath) -> bool:
        path = path.with_suffix("") if path.suffix == ".gz" else path
        is_hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
        return path.suffix.lower() in SUFFIXES and not is_hidden and wanted(path)

    for source in several:
        for file in _files(source, is_wanted):
            files.append(file)
            size += len(file.content)
            Limit.FILES.check(len(files))
            Limit.UNPACKED.check(size)
    if not files:
        raise InputError(
            "There is no file to read. In a folder or a zip archive, tables must end in one of "
            f"{', '.join(SUFFIXES)}."
        )
    # Beside other files, the YAML in a folder holds settings.
    return [f for f in files if not (f.is_found and f.path.suffix in (".yaml", ".yml"))] or files


def _files(source: Source | File, wanted: Filter) -> Iterator[File]:
    if isinstance(source, File):
        # The caller may keep its file for long, and need not keep the text.
        return _unpacked(replace(source, content=_unzipped(source.content)), wanted)
    if isinstance(source, str | os.PathLike) and os.path.isdir(path := os.path.expanduser(source)):
        return _in_folder(Path(path), wanted)
    return _unpacked(load_file(source), wanted)


def _in_folder(folder: Path, wanted: Filter) -> Iterator[File]:
    paths, n_entries = [], 0
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        Limit.ENTRIES.check(n_entries := n_entries + len(folders) + len(names))
        within = PurePosixPath(Path(parent).relative_to(folder).as_posix())
        paths += [Path(parent, name) for name in names if wanted(within / name)]
    Limit.FILES.check(len(paths))
    paths = sorted(filter(Path.is_file, paths))
    Limit.UNPACKED.check(sum(path.stat().st_size for path in paths))
    for path in paths:
        try:
            yield replace(load_file(path), is_found=True)
        except InputError as error:
            raise InputError(f"{path.name}: {error}") from None


def _unpacked(file: File, wanted: Filter) -> Iterator[File]:
    """The members of an archive of files, or else the file itself."""
    if not file.content.startswith(ZIP) or not zipfile.is_zipfile(io.BytesIO(file.content)):
        yield file
        return
    try:
        with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
            if _DOCUMENT_MEMBERS.intersection(archive.namelist()):
                yield file
                return
            paths = {
                one: PurePosixPath(one.filename.replace("\\", "/")) for one in archive.infolist()
            }
            members = sorted((one for one in paths if wanted(paths[one])), key=paths.__getitem__)
            Limit.FILES.check(len(members))
            # zipfile never gives more than the size that a member states, so this bounds the memory.
            Limit.UNPACKED.check(sum(member.file_size for member in members))
            for member in members:
                Limit.BYTES.check(member.file_size)
                name = f"{file.path.stem}/{paths[member]}".lstrip("/")
                yield File(name, _unzipped(archive.read(member)), is_found=True)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, UnicodeError):
        raise InputError(
            "The zip archive is damaged, has a password, or uses an unusual compression. "
            "Unpack it, and give its files."
        ) from None
