"""Turn a file's bytes into text."""

import codecs
import io
from dataclasses import dataclass

import chardet

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note
from paretoscope.core.phrases import quoted

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_LEGACY = ("cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "euc_jis_2004", "gb18030")
# These are never guessed: given the choice, chardet takes Western tables for them, and
# reads "300 µs" as Korean or "Málaga" as Big5.
_ON_REQUEST = ("cp1250", "cp1254", "cp1257", "koi8-r", "mac-roman", "cp850", "big5hkscs", "cp949")
ENCODINGS = (*_UNICODE, *_LEGACY, *_ON_REQUEST)
"""The encodings to offer in a menu. The `encoding` option takes Python's others as well."""

# Files in which people often keep a table, by their first bytes, each with what to do instead.
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": (
        "an old Excel workbook (.xls) or one with a password; save it as plain .xlsx or as CSV"
    ),
    b"\x1f\x8b": "a gzip archive; unpack it first",
    b"%PDF-": "a PDF; paste the table's text, or give its LaTeX source",
    b"PAR1\x15": "a Parquet file; save it as CSV, as with pandas.read_parquet(…).to_csv(…)",
    b"{\\rtf": "rich text (RTF); save it as plain text, or paste the table",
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
