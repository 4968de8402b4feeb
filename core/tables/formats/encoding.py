"""Turn a file's bytes into text."""

import codecs
import re
from dataclasses import dataclass

import chardet
import numpy as np

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import quoted

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_LEGACY = (
    *("cp1252", "cp1251", "cp1253", "cp1255", "cp1256"),
    *("cp932", "euc_jis_2004", "gb18030", "big5hkscs", "cp949"),
)
# These are never guessed: given the choice, chardet takes Western tables such as "Modèle-µ" for them.
_ONLY_ON_REQUEST = ("cp1250", "cp1254", "cp1257", "koi8-r", "mac-roman", "cp850")
ENCODINGS = (*_UNICODE, *_LEGACY, *_ONLY_ON_REQUEST)
"""The encodings to offer in a menu. The `encoding` option takes Python's others as well."""
# Python lists these among its text encodings, but they are ways to escape text, not to save it.
_ESCAPE_CODECS = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7")

_SIGNATURES = {
    b"PK\x03\x04": "a workbook or a zip archive; save the table as CSV",
    b"\xd0\xcf\x11\xe0": (
        "an old Excel workbook (.xls) or one with a password; save it as plain .xlsx or as CSV"
    ),
    b"\x1f\x8b": "a gzip archive; unpack it first",
    b"\xfd7zXZ": "an xz archive; unpack it first",
    b"\x28\xb5\x2f\xfd": "a Zstandard archive; unpack it first",
    b"%PDF-": "a PDF; paste the table's text, or give its LaTeX source",
    b"\x89PNG": "a picture; give the table as text, such as CSV",
    b"\xff\xd8\xff": "a picture; give the table as text, such as CSV",
    b"PAR1\x15": "a Parquet file; save it as CSV, as with pandas.read_parquet(…).to_csv(…)",
    b"ARROW1\x00": "an Arrow file; save it as CSV, as with pandas.read_feather(…).to_csv(…)",
    b"SQLite format 3\x00": "an SQLite database; export the table as CSV",
    b"{\\rtf": "rich text (RTF); save it as plain text, or paste the table",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_MAX_CONTROL_SHARE = 0.02
_SAMPLE_LENGTH = 2**18
# In a short sample, these would suggest UTF-16 or a binary file: a terminal's colour codes, DOS's
# end-of-file mark, padding, and a NUL with no other nearby.
_STRAY_CONTROLS = re.compile(rb"[\x1a\x1b]|\x00{4,}|\x00(?<!\x00.)(?<!\x00..)(?!.?\x00)", re.DOTALL)
# The middle has an even length, so that dropping it does not misalign UTF-16.
_ASCII_RUN = re.compile(rb"([\x01-\x7f]{4})(?:[\x01-\x7f]{2})+([\x01-\x7f]{4})")
# Each repetition is four bytes: two digits or signs in UTF-16, or one in UTF-32.
_WIDE_NON_LETTERS = re.compile(rb"(?:[\t -@|]\x00[\x00\t -@|]\x00){2,}")


@dataclass(frozen=True)
class Text:
    """A file's text, with line feeds as its only line ends, and the encoding that it was in."""

    content: str
    encoding: str
    notes: list[str]


def decode(data: bytes, encoding: str | None = None) -> Text:
    r"""Decode a file in the given encoding, or else in the one that chardet detects.

    >>> text = decode("model,a\r\nModèle-µ,1".encode("cp1252"))
    >>> text.content, text.encoding
    ('model,a\nModèle-µ,1', 'cp1252')
    """
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"The file is {kind}.")
    name = _detect(data) if encoding is None else codec_name(encoding)
    notes = []
    if encoding is None and name not in _UNICODE:
        notes.append(
            f"The file is not UTF-8 and was read as {name}; if names look wrong, save it as UTF-8."
        )
    try:
        text = data.decode(name)
    except UnicodeDecodeError as error:
        if encoding is not None:
            line = data[: error.start].decode(name, errors="replace").count("\n") + 1
            raise InputError(
                f"The file is not valid {name} on line {line}; choose another encoding, "
                "or leave the encoding out to have it detected."
            ) from None
        text = data.decode(name, errors="replace")
        notes.append(f"Some bytes are not valid {name.upper()} and are shown as “\ufffd”.")
    return Text(_cleaned(text, notes), name, notes)


def codec_name(encoding: str) -> str:
    """Return Python's own name for `encoding`, or refuse a name that is no text encoding.

    >>> codec_name("Windows-1252")
    'cp1252'
    """
    try:
        name = codecs.lookup(encoding).name
        "a".encode(name)  # This fails for codecs such as "hex", which do not encode text.
    except (LookupError, TypeError, ValueError):
        name = None
    if name is None or name in _ESCAPE_CODECS:
        raise InputError(
            f"There is no text encoding {quoted(str(encoding))}; give one such as utf-8, utf-16 or "
            "cp1252, or leave the encoding out to have it detected."
        )
    return name


def _detect(data: bytes) -> str:
    candidates = ("ascii", "utf-8-sig", *_UNICODE, *_LEGACY)
    found = chardet.detect(_evidence(data), include_encodings=candidates, compat_names=False)
    name = found["encoding"]
    # None means "binary" to chardet. `_cleaned` decides that, since it sees more of the file.
    return "utf-8" if name in (None, "ascii", "utf-8-sig") else codec_name(str(name))


def _evidence(data: bytes) -> bytes:
    """Cut a file down to the bytes that can tell encodings apart, and a few on either side.

    chardet weighs only the first 16 kB, and expects prose. A table's first accent may come
    megabytes later, and its numbers would drown it.
    """
    is_telling = np.frombuffer(data, np.int8) <= 0  # These are NUL and the bytes beyond ASCII.
    if not is_telling.any():
        return b""
    # Starting at a multiple of four keeps the characters of UTF-16 and UTF-32 whole.
    start = max(int(is_telling.argmax()) - 4, 4) // 4 * 4
    sample = data[:4] + data[start : start + _SAMPLE_LENGTH]
    sample = _STRAY_CONTROLS.sub(lambda stray: b" " * len(stray[0]), sample)
    sample = _ASCII_RUN.sub(rb"\1  \2", sample)
    # In UTF-16, digits and signs are Chinese letters in the other byte order, which chardet prefers.
    return _WIDE_NON_LETTERS.sub(b"", sample)


def _cleaned(text: str, notes: list[str]) -> str:
    """Drop byte order marks and padding, unify the line ends, and refuse what is not text."""
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    sample = text[:65_536]
    if len(_CONTROL.findall(sample)) > _MAX_CONTROL_SHARE * len(sample):
        raise InputError("The file is binary, not text; save the table as CSV or TSV.")
    if "\x00" in text:
        text = text.replace("\x00", "")
        notes.append("The file holds NUL characters, which were ignored.")
    if not text or text.isspace():
        raise InputError("The file is empty; it needs a header row and rows of numbers.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text
