"""Paths, folders, zip archives and lists of them, as a flat list of files."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import quoted

from .encoding import Text, decode
from .limits import check_files, check_size
from .source import Source, load_bytes

SUFFIXES = (
    *(".csv", ".tsv", ".txt", ".json", ".jsonl", ".md", ".tex", ".html", ".htm", ".xlsx"),
    *(".eval", ".log", ".out"),
)
"""In a folder or an archive, only files with these endings are looked at."""
# These mark a zip archive that is one document: a workbook, or a log of Inspect.
_DOCUMENT_MEMBERS = {"[Content_Types].xml", "mimetype", "header.json", "_journal/start.json"}
# A folder with more entries than this was given by mistake, and is not walked to its end.
_MAX_ENTRIES = 200_000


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
        return PurePosixPath(self.name)

    def text(self, encoding: str | None = None) -> Text:
        """The content in this `encoding`, or in the detected one. All readers share one decoding."""
        if encoding not in self._texts:
            self._texts[encoding] = decode(self.content, encoding)
        return self._texts[encoding]


Sources = Source | File | Sequence[Source | File]
Filter = Callable[[PurePosixPath], bool]


def load_files(sources: Sources, *, wanted: Filter = lambda path: True) -> list[File]:
    """Every file that `sources` names or holds, in the order given, and by name within a folder.

    `wanted` says from its path alone whether to load a file that is found in a folder or an archive.
    """
    several: Sequence[Any] = sources if isinstance(sources, list | tuple) else [sources]
    files: list[File] = []
    size = 0
    for source in several:
        for file in _files(source, lambda path: _is_candidate(path) and wanted(path)):
            files.append(file)
            size += len(file.content)
            check_files(len(files), size)
    if not files:
        raise InputError(
            "There is no file to read. In a folder or a zip archive, tables must end in one of "
            f"{', '.join(SUFFIXES)}."
        )
    return files


def _files(source: Source | File, wanted: Filter) -> Iterator[File]:
    if isinstance(source, File):
        check_size(len(source.content))
        file = replace(source)  # The caller may keep its file for long, and need not keep the text.
    elif not isinstance(source, str | os.PathLike):
        file = File("", load_bytes(source))
    elif os.path.isdir(path := os.path.expanduser(source)):
        yield from _in_folder(Path(path), wanted)
        return
    else:
        file = File(Path(os.path.abspath(path)).as_posix(), load_bytes(source))
    yield from _unpacked(file, wanted)


def _is_candidate(path: PurePosixPath) -> bool:
    is_hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
    return path.suffix.lower() in SUFFIXES and not is_hidden


def _in_folder(folder: Path, wanted: Filter) -> Iterator[File]:
    paths, n_entries = [], 0
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        n_entries += len(folders) + len(names)
        if n_entries > _MAX_ENTRIES:
            raise InputError(
                f"{quoted(str(folder))} holds too many files. Give a folder within it."
            )
        found = (Path(parent, name) for name in names)
        paths += [
            path
            for path in found
            if wanted(PurePosixPath(path.relative_to(folder).as_posix())) and path.is_file()
        ]
    check_files(len(paths), sum(path.stat().st_size for path in paths))
    for path in sorted(paths):
        try:
            yield File(Path(os.path.abspath(path)).as_posix(), load_bytes(path), is_found=True)
        except InputError as error:
            raise InputError(f"{path.name}: {error}") from None


def _unpacked(file: File, wanted: Filter) -> Iterator[File]:
    """The members of an archive of files, or else the file itself."""
    if not file.content.startswith(b"PK\x03\x04") or not zipfile.is_zipfile(
        io.BytesIO(file.content)
    ):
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
            # zipfile never gives more than the size that a member states, so this bounds the memory.
            check_files(len(members), sum(member.file_size for member in members))
            for member in members:
                check_size(member.file_size)
                name = f"{file.path.stem}/{paths[member]}".lstrip("/")
                yield replace(file, name=name, content=archive.read(member), is_found=True)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, UnicodeError):
        raise InputError(
            "The zip archive is damaged, has a password, or uses an unusual compression. "
            "Unpack it, and give its files."
        ) from None
