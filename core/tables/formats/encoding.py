"""Bytes → text."""

import codecs
import re
from dataclasses import dataclass

import numpy as np

from paretoscope.core.errors import InputError

# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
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
_LEGACY = [
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp932", "gb18030", "big5", "cp949", "euc_jp", "koi8_r", "mac_roman", "cp850"),
]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
# What Western text in cp1252 never holds: a rare sign, a sign inside a word, a run of accents.
_NOT_WESTERN = re.compile(
    r"[^\x00-\x7fÀ-ÿŒœŠšŽžµ±°ºª¹²³½€£¥§«»¿¡–—‘’“”„…†‡•™®©·\xa0]"
    r"|[A-Za-z][¹³¥£¿¡][a-z]|[^\x00-\x7f\xa0]{4}|[À-ÿ]{3}"
)
_SAMPLE = 65_536


@dataclass(frozen=True)
class Text:
    """A file's text, with line feeds as its only line ends."""

    content: str
    notes: list[str]


def decode(data: bytes) -> Text:
    r"""Decode Unicode in any of its forms, or else guess a legacy encoding and say so.

    >>> decode("Modèle-µ\r\n".encode("cp1252")).content
    'Modèle-µ\n'
    """
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"The file is {kind}.")
    notes = []
    encoding = _wide_encoding(data) or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode(encoding, errors="replace")
        if encoding == "utf-8" and not _is_damaged_utf8(data, text):
            encoding = _legacy_encoding(data)
            text = data.decode(encoding, errors="replace")
            notes.append(
                f"The file is not UTF-8 and was read as {encoding}; "
                "if names look wrong, save it as UTF-8."
            )
        else:
            notes.append(f"Some bytes are not valid {encoding.upper()} and are shown as “\ufffd”.")
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > 0.02 * len(sample):
        raise InputError("The file is binary, not text; save the table as CSV or TSV.")
    if "\x00" in text:
        text = text.replace("\x00", "")
        notes.append("The file holds NUL characters, which were ignored.")
    if not text or text.isspace():
        raise InputError("The file is empty; it needs a header row and rows of numbers.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Text(text, notes)


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by its mark or by where the zero bytes of digits and separators fall."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    sample = data[:4096]
    zeros = [sample[start::4].count(0) / max(len(sample[start::4]), 1) for start in range(4)]
    if zeros[3] == 1 and zeros[2] > 0.5 > zeros[0]:
        return "utf-32-le"
    if zeros[0] == 1 and zeros[1] > 0.5 > zeros[3]:
        return "utf-32-be"
    even, odd = zeros[0] + zeros[2], zeros[1] + zeros[3]
    if max(even, odd) > max(0.4, 3 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _is_damaged_utf8(data: bytes, text: str) -> bool:
    broken = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", errors="ignore")) - broken
    return data.startswith(codecs.BOM_UTF8) or sound > 3 * broken


def _legacy_encoding(data: bytes) -> str:
    """Prefer cp1252 where it looks right: a few accents are too little for a detector."""
    sample = b"\n".join([line for line in _from_first_accent(data) if not line.isascii()][:500])
    if not _NOT_WESTERN.search(sample.decode("cp1252", errors="replace")):
        return "cp1252"
    from charset_normalizer import from_bytes  # slow to import and rarely needed

    words = re.sub(rb"[,;\t][-0-9.,;\t%]*", b" ", sample)
    best = from_bytes(words, cp_isolation=_LEGACY).best()
    return best.encoding if best else "cp1252"


def _from_first_accent(data: bytes) -> list[bytes]:
    """A megabyte of lines, from the first that is not ASCII."""
    first = int((np.frombuffer(data, np.uint8) > 127).argmax())
    start = max(data.rfind(b"\n", 0, first) + 1, first - 1000)
    lines = data[start : start + 2**20].splitlines()
    return lines[:-1] if start + 2**20 < len(data) and len(lines) > 1 else lines
