"""Parquet, gzip, xls, ods and YAML: the same answer as CSV for every kind of data, within the limits."""

import gzip
import io
import tarfile
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import xlwt
import yaml
from pyarrow import parquet

from paretoscope import core
from paretoscope.core import InputError
from paretoscope.core.tables import File, files, read_table
from tests.support.formats import rows_of


def saved_by(write):
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


def xls_of(cells):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Scores")
    for (i, j), cell in cells.items():
        sheet.write(i, j, cell)
    return saved_by(book.save)


def as_xls(frame):
    rows = [list(frame), *frame.to_numpy(object).tolist()]
    return xls_of({(i, j): cell for i, row in enumerate(rows) for j, cell in enumerate(row)})


def as_csv(frame):
    return frame.to_csv(index=False).encode()


FORMS = {
    "parquet": lambda frame: frame.to_parquet(),
    "csv.gz": lambda frame: gzip.compress(as_csv(frame)),
    "xls": as_xls,
    "ods": lambda frame: saved_by(lambda to: frame.to_excel(to, engine="odf", index=False)),
    "yaml": lambda frame: yaml.safe_dump(frame.to_dict("records"), sort_keys=False).encode(),
}
BOARD = pd.DataFrame({"model": ["élan", "no", "007"], "acc": [10.5, 70, 40], "WER": [3, 9, 5]})


@pytest.mark.parametrize("form", FORMS)
def test_a_table_as_a_path_an_upload_or_in_a_folder(form, tmp_path):
    content, expected = FORMS[form](BOARD), read_table(as_csv(BOARD))
    (path := tmp_path / f"board.{form}").write_bytes(content)
    for source in (path, File(path.name, content), tmp_path):
        table = read_table(source)
        pd.testing.assert_frame_equal(table.scores, expected.scores)
        assert (table.higher_is_better, table.doubts) == ({"acc": True, "WER": False}, [])


@pytest.mark.parametrize("form", FORMS)
def test_item_results(form):
    frame = pd.DataFrame({"model": list("AABB"), "item": list("pqpq"), "score": [1, 0, 1, 1]})
    assert core.read_items(FORMS[form](frame)).scores.tolist() == [[1, 0], [1, 1]]


@pytest.mark.parametrize("form", FORMS)
def test_environment_data_and_new_rows(form):
    x, noise = np.random.default_rng(0).normal(size=(2, 90)).round(3)
    frame = pd.DataFrame({"site": list("abc") * 30, "x": x, "y": (2 * x + noise).round(3)})
    options = {"response": "y", "environment": "site", "target": "c"}
    ours, plain = (core.fit_target(write(frame), **options) for write in (FORMS[form], as_csv))
    np.testing.assert_allclose(ours.predict(FORMS[form](frame)), plain.predict(as_csv(frame)))


@pytest.mark.parametrize("form", ["parquet", "csv.gz", "xls", "ods"])
def test_a_damaged_file_is_refused(form):
    content = FORMS[form](BOARD)
    with pytest.raises(InputError, match="damaged"):
        read_table(content[: len(content) // 3])


def test_a_tool_is_known_in_parquet():
    trials = {"number": [0, 1], "value": [0.7, 0.9], "params_x": [1, 2], "state": "COMPLETE"}
    assert read_table(pd.DataFrame(trials).to_parquet()).reading.tool == "Optuna"


def test_parquet_keeps_its_index_and_unfolds_its_records():
    frame = pd.DataFrame({"qa": [{"f1": 0.5}, {"f1": 0.6}], "tags": [["a"], []]}, index=["A", "B"])
    assert read_table(frame.to_parquet()).scores.to_dict() == {"qa.f1": {"A": 0.5, "B": 0.6}}


def test_small_files_that_stand_for_huge_ones_are_refused(monkeypatch):
    text = pa.DictionaryArray.from_arrays(np.zeros(100_000, np.int32), ["x" * 100_000])
    zeros = pa.table({name: np.zeros(2_000_000, np.int8) for name in "abcdef"})
    row = '<table:table-row table:number-rows-repeated="100000"><table:table-cell '
    row += 'office:value-type="float" office:value="1" table:number-columns-repeated="200"/>'

    def write_ods(to):
        with zipfile.ZipFile(to, "w") as archive:
            archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            archive.writestr("content.xml", f"<table:table>{row}</table:table-row></table:table>")

    laughs = "a0: &a0 [1, 2]\n" + "".join(
        f"a{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 9)}]\n" for i in range(12)
    )
    monkeypatch.setattr(files.Limit.BYTES, "most", 10**6)
    for content, words in [
        (gzip.compress(b"a,1\n" * 10**6), "larger than"),
        (saved_by(lambda to: parquet.write_table(pa.table({"a": text}), to)), "200 MB"),
        (saved_by(lambda to: parquet.write_table(zeros, to)), "10,000,000 cells"),
        (xls_of({(0, 0): "a", (65_535, 255): 1}), "10,000,000 cells"),
        (saved_by(write_ods), "10,000,000 cells"),
        (laughs.encode(), "aliases"),
        (b"a: 1\nb: &b [*b]\n", "nested too deeply"),
        (b"a: 1\nb: " + b"[" * 200_000, "nest"),
    ]:
        with pytest.raises(InputError, match=words):
            read_table(content)


def test_a_tar_archive_is_named():
    def write(to):
        with tarfile.open(fileobj=to, mode="w:gz") as archive:
            archive.addfile(tarfile.TarInfo("scores.csv"))

    with pytest.raises(InputError, match="tar archive"):
        read_table(saved_by(write))


@pytest.mark.parametrize(
    "text",
    [
        "# Scores\n---\nelk:\n  a: 1\n  b: 2\nfox:\n  a: 3\n  b: 2\n",
        "elk: &base\n  a: 1\n  b: 2\nfox:\n  <<: *base\n  a: 3\n",
        "title: Ours, in May\nresults:\n  - {model: elk, a: 1, b: 2}\n  - {model: fox, a: 3, b: 2}",
        "model: elk\na: 1\nb: 2\n---\nmodel: fox\na: 3\nb: 2\n",
    ],
)
def test_shapes_of_yaml(text):
    assert rows_of(text)[1:] == [["elk", "1", "2"], ["fox", "3", "2"]]


def test_a_tag_in_yaml_runs_nothing(tmp_path):
    call = f"!!python/object/apply:os.mkdir ['{tmp_path / 'made'}']"
    assert read_table(f"- model: A\n  a: 1\n  b: {call}\n".encode()).benchmarks == ["a"]
    assert not list(tmp_path.iterdir())


def test_broken_yaml_names_its_line():
    with pytest.raises(InputError, match="YAML is broken on line 3"):
        read_table(b"- model: A\n  a: 1\n b: 2\n")


@pytest.mark.parametrize(
    "top", ["Source: us\nDate: May\n", "---\ntitle: Scores\nby: us\nyear: 2025\n---\n"]
)
def test_remarks_above_a_table_are_no_yaml(top):
    assert read_table(f"{top}model,a\nA,1\nB,2\n".encode()).scores["a"].tolist() == [1, 2]


def test_yaml_beside_tables_in_a_folder_is_their_settings(tmp_path):
    (tmp_path / "board.csv").write_bytes(as_csv(BOARD))
    (tmp_path / "run.yaml").write_text("lr: 0.1\nseed: 3\n")
    assert len(read_table(tmp_path).scores) == 3
