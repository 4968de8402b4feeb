"""Turn a file's bytes into text."""

import codecs
import re
from dataclasses import dataclass

import chardet

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import quoted

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_LEGACY = ("cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "euc_jis_2004", "gb18030")
_DETECTED = ("ascii", "utf-8-sig", *_UNICODE, *_LEGACY)
# These are never guessed: given the choice, chardet takes Western tables for them, and
# reads "300 µs" as Korean or "Málaga" as Big5.
_ONLY_ON_REQUEST = (
    *("cp1250", "cp1254", "cp1257", "koi8-r", "mac-roman", "cp850"),
    *("big5hkscs", "cp949"),
)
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
_HTML_HEAD_BYTES = 4_096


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
    if encoding is None and name not in _UNICODE and b"charset" in data[:_HTML_HEAD_BYTES].lower():
        name = _declared_in_html(data) or name
    notes = []
    if encoding is None and name not in _UNICODE:
        notes.append(
            f"The file is not UTF-8 and was read as {name}; if names look wrong, "
            "choose another encoding or save it as UTF-8."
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
    # By default chardet looks at the start only, but a table's first accent may come much later.
    found = chardet.detect(
        data, include_encodings=_DETECTED, max_bytes=len(data) + 1, compat_names=False
    )["encoding"]
    # ASCII is UTF-8. None means "binary", which `_cleaned` refuses.
    return "utf-8" if found in (None, "ascii", "utf-8-sig") else codec_name(str(found))


def _declared_in_html(data: bytes) -> str | None:
    """The legacy encoding that a web page's <meta> element names, if Python knows it."""
    from lxml import etree  # It is slow to import, and most files never need it.

    head = etree.HTML(b"<html>" + data[:_HTML_HEAD_BYTES], etree.HTMLParser(encoding="latin1"))
    declared = head.xpath("//meta/@charset | //meta[@http-equiv]/@content[contains(., 'charset=')]")
    try:
        name = codec_name(declared[0].rpartition("=")[2].strip())
    except (IndexError, InputError):
        return None
    # Browsers read a page that says Latin-1 as cp1252.
    return None if name in (*_UNICODE, "ascii") else {"iso8859-1": "cp1252"}.get(name, name)


def _cleaned(text: str, notes: list[str]) -> str:
    """Drop byte order marks and padding, unify the line ends, and refuse what is not text."""
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    sample = text[:65_536]
    if len(_CONTROL.findall(sample)) > _MAX_CONTROL_SHARE * len(sample):
        raise InputError(
            "The file is binary, not text; save the table as CSV or TSV in UTF-8, "
            "or name its encoding, such as utf-16-le."
        )
    if "\x00" in text:
        text = text.replace("\x00", "")
        notes.append("The file holds NUL characters, which were ignored.")
    if not text or text.isspace():
        raise InputError("The file is empty; it needs a header row and rows of numbers.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text
