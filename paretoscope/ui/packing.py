"""A visitor's files inside a tour's file or her saved work.

Wherever a file is used stands a reference: its name and the digest of its bytes. The bytes stand once,
under that digest in the document's `contents`, as base64 of their zlib compression.
"""

import base64
import os
import zlib
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from paretoscope.core import InputError
from paretoscope.core.phrases import quoted
from paretoscope.core.tables import File

MAX_BYTES = 140 * 2**20
"""Of all the files together. Packed, they then fit into one of Streamlit's messages."""
MAX_DOCUMENT_BYTES = 198 * 10**6
_digests: WeakKeyDictionary[File, str] = WeakKeyDictionary()


def digest(file: File) -> str:
    if (known := _digests.get(file)) is None:
        known = _digests[file] = sha256(file.content).hexdigest()
    return known


def references(files: Sequence[File]) -> list[dict[str, Any]]:
    return [
        {"name": file.name, "sha256": digest(file), **({"found": True} if file.is_found else {})}
        for file in files
    ]


def check_size(files: Iterable[File]) -> None:
    """Refuse to write what could not be read again."""
    if sum({digest(file): len(file.content) for file in files}.values()) > MAX_BYTES:
        raise InputError(f"Its files hold more than {MAX_BYTES // 2**20} MB in all. Remove some.")


def packed(files: Iterable[File]) -> dict[str, str]:
    """The `contents` for these files."""
    distinct = {digest(file): file.content for file in files}
    return {key: base64.b64encode(zlib.compress(one, 1)).decode() for key, one in distinct.items()}


def read_document(path: str | Path) -> bytes:
    """The bytes of a tour's file or of saved work, which may be larger than any table's."""
    try:
        with open(os.path.expanduser(path), "rb") as file:
            content = file.read(MAX_DOCUMENT_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = (
            "It is a folder" if os.path.isdir(path) else getattr(error, "strerror", "Not a path")
        )
        raise InputError(f"{quoted(str(path), limit=200)}: {cause}. Check the path.") from None
    if len(content) > MAX_DOCUMENT_BYTES:
        raise InputError(
            f"The file is larger than {MAX_DOCUMENT_BYTES // 10**6} MB. Check the path."
        )
    return content


class Contents:
    """The `contents` of a document, which may come from anyone."""

    def __init__(self, contents: Any) -> None:
        self._packed, self._unpacked, self._room = contents, dict[str, bytes](), MAX_BYTES

    def files(self, listed: Any) -> tuple[File, ...]:
        """The files that these references name."""
        return tuple(map(self._file, listed if isinstance(listed, list) else [None]))

    def _file(self, reference: object) -> File:
        match reference, self._packed:
            case {"name": str(name), "sha256": str(key), **more}, dict() if key in self._packed:
                if key not in self._unpacked:
                    self._unpacked[key] = self._unpack(key)
                return File(name, self._unpacked[key], more.get("found") is True)
        raise InputError("A file that it should hold is missing, so it is damaged.")

    def _unpack(self, key: str) -> bytes:
        try:
            data = base64.b64decode(self._packed[key])
            content = zlib.decompressobj().decompress(data, max(self._room, 0) + 1)
        except (zlib.error, ValueError, TypeError):
            content = None
        if content is not None and len(content) > self._room:
            raise InputError(
                f"Its files hold more than {MAX_BYTES // 2**20} MB, which is too much."
            )
        if content is None or sha256(content).hexdigest() != key:
            raise InputError("A file that it holds is damaged.")
        self._room -= len(content)
        return content
