"""At each limit that the manual states a file is read, and just past it the file is refused.

Where the real size is slow, the constant is checked against the manual's figure and then lowered.
"""

import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest

from paretoscope.core import InputError, read_items, read_table
from paretoscope.core.tables import files as limits
from paretoscope.core.tables import read_grid
from paretoscope.core.tables.files import Limit
from paretoscope.core.tables.items import plain
from tests.support.formats import WRITERS, book_of, saved, written

MB = 2**20


def csv(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()


def wide(models, benchmarks=1, prefix="m"):
    header = ["model", *(f"s{j}" for j in range(benchmarks))]
    return [header, *([f"{prefix}{i}", *[f"{i}.5"] * benchmarks] for i in range(models))]


def long_form(models, tasks, noun="task"):
    rows = ([f"m{i}", f"t{j}", i + j / 8] for i in range(models) for j in range(tasks))
    return csv([["model", noun, "score"], *rows])


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for at, content in enumerate(files):
            archive.writestr(f"{at}.csv", content)
    return buffer.getvalue()


@pytest.fixture
def lower(monkeypatch):
    def patch(module, name, *, stated, to):
        assert getattr(module, name) == stated
        monkeypatch.setattr(module, name, to)

    return patch


def refused(words, source, read=read_table):
    with pytest.raises(InputError, match=words):
        read(source)


def test_bytes(lower, tmp_path):
    content, path = csv(wide(2)), tmp_path / "scores.csv"
    lower(Limit.BYTES, "most", stated=50 * MB, to=len(content))
    path.write_bytes(content)
    assert len(read_table(path).scores) == 2
    path.write_bytes(content + b"\n")
    for given in (path, content + b"\n"):
        refused("larger than", given)
        refused("larger than", given, read_items)


def test_lines(lower):
    lower(Limit.LINES, "most", stated=3_000_000, to=4)
    assert len(read_table(csv(wide(3))).scores) == 3
    refused("more than 4 lines", csv(wide(4)))


@pytest.mark.parametrize(
    "make",
    [
        lambda n: csv(wide(n)),
        lambda n: long_form(n, 2),
        lambda n: csv(zip(*wide(n, 2), strict=True)),
    ],
    ids=["wide", "long", "transposed"],
)
def test_models(lower, make):
    lower(limits, "MAX_MODELS", stated=200_000, to=3)
    assert len(read_table(make(3).replace(b"model,m0", b"task,m0")).scores) == 3
    refused("4 models", make(4).replace(b"model,m0", b"task,m0"))


@pytest.mark.parametrize("write", [csv, *WRITERS.values()], ids=["csv", *WRITERS])
def test_columns(lower, write):
    lower(Limit.COLUMNS, "most", stated=2_000, to=4)
    assert len(read_table(write(wide(2, 3))).benchmarks) == 3
    refused("5 columns", write(wide(2, 4)))


def test_columns_of_item_results():
    assert len(read_items(csv(wide(2, 1_999))).items) == 1_999
    refused("2,001 columns", csv(wide(2, 2_000)), read_items)
    frame = pd.DataFrame(np.eye(2, 2_001), index=["A", "B"]).add_prefix("q")
    assert len(read_items(frame).items) == 2_001


def test_benchmarks_of_a_long_table(lower):
    lower(limits, "MAX_COLUMNS", stated=2_000, to=3)
    assert len(read_table(long_form(2, 3)).benchmarks) == 3
    refused("4 benchmarks", long_form(2, 4))


def test_cells_of_a_long_table(lower):
    lower(limits, "MAX_TABLE_CELLS", stated=25_000_000, to=8)
    assert read_table(long_form(4, 2)).scores.size == 8
    refused("9 cells", long_form(3, 3))


def test_pairs_of_a_model_and_an_item(lower):
    lower(plain, "_MAX_PAIRS", stated=10_000_000, to=8)
    assert read_items(long_form(4, 2, "item")).scores.size == 8
    refused("over 8 pairs", long_form(3, 3, "item"), read_items)


def test_rows_of_a_sheet(lower):
    lower(Limit.ROWS, "most", stated=200_010, to=4)
    assert len(read_table(written(wide(3))).scores) == 3
    refused("the limit for models", written(wide(4)))


@pytest.mark.parametrize("form", ["markdown", "latex", "html"])
def test_rows_of_a_document(lower, form):
    lower(Limit.ROWS, "most", stated=200_010, to=5)
    assert len(read_table(WRITERS[form](wide(4))).scores) == 4
    refused("the limit for models", WRITERS[form](wide(5)))


def test_cells_of_a_sheet(lower):
    lower(Limit.CELLS, "most", stated=10_000_000, to=8)
    assert read_table(written(wide(3))).scores.size == 3
    refused("more than 8 cells", written(wide(2, 2)))


@pytest.mark.parametrize("form", ["json", "jsonl", "markdown", "latex", "html"])
def test_cells_of_a_document_are_counted_roughly(lower, form):
    lower(Limit.CELLS, "most", stated=10_000_000, to=100)
    assert read_table(WRITERS[form](wide(7, 9))).scores.size == 63
    refused("more than 100 cells", WRITERS[form](wide(11, 9)))


@pytest.mark.parametrize(
    "make",
    [
        lambda n: saved(book_of(**{f"S{i}": wide(2) for i in range(n)})),
        lambda n: b"\n\n".join([WRITERS["markdown"](wide(2))] * n),
        lambda n: b"\n\n".join([WRITERS["html"](wide(2))] * n),
        lambda n: b"\n\n".join([WRITERS["latex"](wide(2))] * n),
    ],
    ids=["xlsx", "markdown", "html", "latex"],
)
def test_sheets_and_tables(lower, make):
    lower(Limit.SHEETS, "most", stated=500, to=3)
    assert len(read_table(make(3)).reading.sheets) == 3
    refused("more than 3 sheets", make(4))


def test_unpacked_workbook(lower):
    book = written(wide(2))
    size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(book)).infolist())
    lower(Limit.UNPACKED, "most", stated=200 * MB, to=size)
    assert len(read_table(book).scores) == 2
    lower(Limit.UNPACKED, "most", stated=size, to=size - 1)
    refused("Unpacked", book)


def test_open_tags():
    def nested(levels):  # Five of the levels are html, body, table, tr and td.
        return b"<table><tr><td>model<td>a<tr><td>A<td>" + b"<span>" * (levels - 5) + b"1"

    assert read_table(nested(512)).scores.size == 1
    refused("512 levels", nested(513))


def test_levels_of_json():
    def nested(levels):
        return b'[{"model": "A", "a": ' + b'{"b": ' * (levels - 1) + b"1" + b"}" * levels + b"]"

    assert read_grid(nested(32)).form == "json"
    refused("nested too deeply", nested(33))


def test_lists_and_objects_of_json(lower):
    def with_objects(count):
        return json.dumps([{"model": f"m{i}", "a": i} for i in range(count)]).encode()

    lower(Limit.JSON, "most", stated=3_000_000, to=4)
    assert len(read_table(with_objects(3)).scores) == 3
    refused("4 lists and objects", with_objects(4))


@pytest.fixture(params=["list", "zip", "folder"])
def together(request, tmp_path):
    def folder(files):
        for at, content in enumerate(files):
            (tmp_path / f"{at}.csv").write_bytes(content)
        return tmp_path

    return {"list": list, "zip": zipped, "folder": folder}[request.param]


def test_number_of_files(lower, together):
    files = [csv(wide(2, 2, prefix)) for prefix in "abc"]
    lower(Limit.FILES, "most", stated=10_000, to=2)
    assert len(read_table(together(files[:2])).scores) == 4
    refused("more than 2 files", together(files))


def test_bytes_of_all_files(lower, together):
    first, second = (csv(wide(2, 2, prefix)) for prefix in "ab")
    lower(Limit.UNPACKED, "most", stated=200 * MB, to=len(first + second))
    assert len(read_table(together([first, second])).scores) == 4
    refused("MB in all", together([first, second + b"\n"]))


@pytest.mark.parametrize(
    ("name", "stated", "size"),
    [("MAX_MODELS", 200_000, 4), ("MAX_COLUMNS", 2_000, 2), ("MAX_TABLE_CELLS", 25_000_000, 8)],
)
def test_joined_table(lower, name, stated, size):
    parts = [read_table(csv(wide(2, 2, prefix))) for prefix in "ab"]
    lower(limits, name, stated=stated, to=size)
    assert read_table(parts).scores.shape == (4, 2)
    lower(limits, name, stated=size, to=size - 1)
    refused("give fewer files", parts)
