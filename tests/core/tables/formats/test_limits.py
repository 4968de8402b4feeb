"""Files past the limits are refused by name."""

import io
import zipfile

import pytest

from paretoscope.core.errors import InputError
from paretoscope.core.tables.formats import limits, read_grid
from tests.support.formats import book_of, saved


def swollen_workbook():
    buffer = io.BytesIO(saved(book_of(S=[["A", 1]])))
    with (
        zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/more.xml", "w") as part,
    ):
        for _ in range(limits.MAX_UNPACKED_BYTES // 2**20 + 1):
            part.write(bytes(2**20))
    return buffer.getvalue()


def sparse_workbook():
    book = book_of(S=[["A", 1]])
    book["S"]["XFD1048576"] = 1
    return saved(book)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: bytes(limits.MAX_BYTES + 1), "50 MB"),
        (lambda: b"a," * 2_000 + b"a\n1,2", "2,001 columns"),
        (lambda: b"a,1\n" * (limits.MAX_LINES + 1), "3,000,000 lines"),
        (lambda: b"[" * 100_000, "nested too deeply"),
        (lambda: b"|m|a|\n|--|--|\n" + b"|A|1|\n" * 200_100, "200,000 rows"),
        (lambda: rb"\begin{tabular}{l}\multicolumn{9999}{c}{x} & 1\end{tabular}", "columns"),
        (lambda: b"<table><tr><td colspan=999 rowspan=99999>x</table>", "Merged"),
        (lambda: b"<table><tr><td>" + b"<b>" * 100_000, "512 levels"),
        (swollen_workbook, "unpacks to more than 200 MB"),
        (sparse_workbook, "16,384 columns"),
    ],
)
def test_refusal(make, words):
    with pytest.raises(InputError, match=words):
        read_grid(make())


def test_brackets_inside_json_strings_are_not_nesting():
    assert read_grid(b'[{"m": "\\"' + b"[" * 99 + b'", "a": 1}]').form == "json"
