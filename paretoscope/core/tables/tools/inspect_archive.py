"""The members of an Inspect `.eval` log, which is a zip archive of JSON files."""

import io
import struct
import zipfile
import zlib
from typing import Any

import pyarrow as pa

from paretoscope.core.errors import InputError
from paretoscope.core.tables.formats import MAX_BYTES

from .file import parse_json
from .values import mapping, records

_ZSTANDARD = 93
_LOCAL_HEADER = struct.Struct("<26xHH")
_MAX_UNPACKED = 4 * MAX_BYTES


def read_archive(content: bytes, *, with_samples: bool) -> dict[str, Any]:
    """The log in the form of a `.json` log, or an empty one if the archive is of another kind."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return {}
    names = archive.namelist()
    header = next((name for name in ("header.json", "_journal/start.json") if name in names), None)
    if header is None:
        return {}
    wanted: list[str] = [header]
    if with_samples:
        # The summaries have every sample's scores, without the long transcripts.
        journal = [name for name in names if name.startswith("_journal/summaries/")]
        wanted += ["summaries.json"] if "summaries.json" in names else journal
    members = [archive.getinfo(name) for name in wanted if name.endswith(".json")]
    if sum(member.file_size for member in members) > _MAX_UNPACKED:
        raise InputError(
            f"The log unpacks to more than {_MAX_UNPACKED // 2**20} MB; run fewer samples."
        )
    try:
        log, *summaries = (
            parse_json(_unpack(archive, member, content).decode(errors="replace"))
            for member in members
        )
    except (
        zipfile.BadZipFile,
        zlib.error,
        struct.error,
        RuntimeError,
        EOFError,
        OSError,
        ValueError,
    ):
        raise InputError(
            "The Inspect log is damaged; copy it again from where it was written."
        ) from None
    return mapping(log) | {"samples": [entry for part in summaries for entry in records(part)]}


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, content: bytes) -> bytes:
    if member.compress_type != _ZSTANDARD:
        return archive.read(member)
    # Inspect now compresses with Zstandard, which zipfile reads only from Python 3.14.
    lengths = _LOCAL_HEADER.unpack_from(content, member.header_offset)
    start = member.header_offset + _LOCAL_HEADER.size + sum(lengths)
    packed = pa.BufferReader(content[start : start + member.compress_size])
    data: bytes = pa.CompressedInputStream(packed, "zstd").read(member.file_size)
    if zlib.crc32(data) != member.CRC:
        raise zipfile.BadZipFile
    return data
