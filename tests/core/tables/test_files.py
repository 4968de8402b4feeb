import io
import zipfile
from unittest import mock

import chardet
import pytest

from paretoscope.core import InputError
from paretoscope.core.tables import ENCODINGS, files, read_frame, read_grid, read_items, read_table
from tests.support.formats import WRITERS, book_of, saved
from tests.support.reading import said

# Detecting a file's encoding, and being told it.


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding",
    "utf-8 utf-8-sig utf-16 utf-32 utf-32-le utf-32-be cp1252".split(),  # noqa: SIM905
)
def test_encodings_and_line_ends(encoding, end):
    frame = read_frame(end.join(["model,a,b", "Modèle-µ,80,60", "B,60,80", ""]).encode(encoding))
    assert frame.text["model"].tolist() == ["Modèle-µ", "B"]
    assert frame.numbers.to_numpy().tolist() == [[80, 60], [60, 80]]
    assert said(frame, "not UTF-8") == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Случайный лес", "Линейная регрессия", "Нейронная сеть"]),
        ("cp932", ["ランダムフォレスト", "線形回帰モデル", "ニューラルネットワーク"]),
        ("gb18030", ["随机森林模型", "线性回归模型", "深度神经网络", "支持向量机"]),
        ("cp1253", ["Τυχαίο δάσος", "Γραμμική παλινδρόμηση", "Νευρωνικό δίκτυο"]),
        ("cp1252", ["Åse", "Øre"]),
        ("cp1252", [f"{place} {i}" for i in range(90) for place in ("Zürich", "Genève", "Málaga")]),
        ("cp1252", ["Größe – „groß“", "Regresión™", "Ação"]),
    ],
)
def test_legacy_encodings(encoding, names):
    text = "model,a\n" + "".join(f"{name},1.5\n" for name in names)
    assert read_frame(text.encode(encoding)).text["model"].tolist() == names


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8", "é"),
        ("cp1252", "Regresión"),
    ],
)
def test_the_first_accent_may_come_late(encoding, name):
    text = "model,a\n" + "".join(f"net-{i},{i}.5\n" for i in range(80_000)) + f"{name},1\n"
    table = read_table(text.encode(encoding))
    assert (table.scores.index[-1], table.reading.encoding) == (name, encoding)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_byte_order_mark_is_read(encoding, end):
    data = end.join(["model,a,b", "Modèle-µ,80,60", "B,60,80", ""]).encode(encoding)
    assert read_frame(data).text["model"].tolist() == ["Modèle-µ", "B"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_digits_in_utf_16_without_a_byte_order_mark_are_read(encoding):
    text = "model,a,b,c\n" + "".join(f"m{i},0.{i}2345,0.67891,0.54321\n" for i in range(50))
    assert read_table(text.encode(encoding)).scores.equals(read_table(text.encode()).scores)


def test_one_foreign_name_among_many_numbers_gets_a_note_and_is_mended_by_the_option():
    text = "model,a\n" + "".join(f"net-{i},{i}.5\n" for i in range(500)) + "Случайный лес,1\n"
    assert said(read_table(text.encode("cp1251")), "choose another encoding")
    assert read_table(text.encode("cp1251"), encoding="cp1251").scores.index[-1] == "Случайный лес"


@pytest.mark.parametrize(
    "data",
    [
        b"BM25,1,2\nDPR,2,1",
        b"m,a\nA,1\n\x1a",
        b"\xef\xbb\xbfm,a\nA,1",
        b"m,a\n\x1b[1mA,1\nB,2\n" * 5,
    ],
)
def test_plain_text_counts_as_utf_8(data):
    assert read_table(data).reading.encoding == "utf-8"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("stray", ["\0", "\x1a"])
@pytest.mark.parametrize("name", ["B", "Regresión"])
def test_stray_control_characters_do_not_change_the_encoding(encoding, stray, name):
    text = "model,a\n" + "".join(f"net-{i},{i}.5\n" for i in range(50)) + f"{name},1\n{stray}"
    assert read_table(text.encode(encoding)).scores.index[-1] == name


def test_microseconds_are_not_taken_for_korean():
    rows = "".join(f"net-{i},{70 + i}.5,{300 + 41 * i} µs\n" for i in range(8))
    table = read_table(f"model,accuracy,latency\n{rows}".encode("cp1252"))
    assert table.scores["latency"].iloc[0] == 300


def test_every_reader_takes_an_encoding():
    data = "model,q1,q2\nSieć,1,0\nDrzewo głębokie,0,1".encode("cp1250")
    table = read_table(data, encoding="Windows-1250")
    assert (table.scores.index[0], table.reading.encoding) == ("Sieć", "cp1250")
    assert not said(table, "UTF-8")
    assert read_frame(data, encoding="cp1250").text["model"].iloc[0] == "Sieć"
    assert "Sieć" in read_items(data, encoding="cp1250").names


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_offered_encodings_go_by_their_own_names(encoding):
    table = read_table("model,a\nA,1".encode(encoding), encoding=encoding)
    assert table.reading.encoding == encoding


@pytest.mark.parametrize("name", ["klingon", "", "hex", "rot13", "punycode", "undefined", "a\0", 8])
def test_a_wrong_name_is_refused(name):
    with pytest.raises(InputError, match=r"no text encoding .* such as utf-8"):
        read_table(b"model,a\nA,1", encoding=name)


def test_a_codec_that_gives_no_proper_text_is_refused():
    with pytest.raises(InputError, match="no text encoding"):
        read_table(rb"model,a\n\ud800,1", encoding="unicode-escape")


def test_bytes_that_the_given_encoding_lacks_are_refused():
    with pytest.raises(InputError, match="not valid utf-8; choose another encoding"):
        read_table("model,a\nA,1\nModèle,2".encode("cp1252"), encoding="utf-8")


def test_a_workbook_has_no_encoding():
    data = WRITERS["xlsx"]([["model", "a"], ["é", "1"]])
    assert read_table(data, encoding="cp1251").reading.encoding is None


@pytest.mark.parametrize("read", [read_table, read_items])
def test_the_tools_and_the_general_reader_share_one_decoding(read):
    with mock.patch.object(chardet, "detect", wraps=chardet.detect) as detect:
        read(b"model,q1,q2\nA,1,0\nB,0,1")
    assert detect.call_count == 1


def test_a_tools_item_results_name_their_legacy_encoding():
    sample = '{"doc_id": 0, "doc": "Un modèle très léger", "filtered_resps": ["été"], "acc": 1}'
    notes = read_items(sample.encode("cp1252")).notes
    assert any("read as cp1252" in note for note in notes)


# Files past the limits are refused by name.


def swollen_workbook():
    buffer = io.BytesIO(saved(book_of(S=[["A", 1]])))
    with (
        zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/more.xml", "w") as part,
    ):
        for _ in range(files.Limit.UNPACKED.most // 2**20 + 1):
            part.write(bytes(2**20))
    return buffer.getvalue()


def sparse_workbook():
    book = book_of(S=[["A", 1]])
    book["S"]["XFD1048576"] = 1
    return saved(book)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: bytes(files.MAX_BYTES + 1), "50 MB"),
        (lambda: b"a," * 2_000 + b"a\n1,2", "2,001 columns"),
        (lambda: b"a,1\n" * (files.Limit.LINES.most + 1), "3,000,000 lines"),
        (lambda: b"[" * 100_000, "nested too deeply"),
        (lambda: b"|m|a|\n|--|--|\n" + b"|A|1|\n" * 200_100, "200,000 rows"),
        (lambda: rb"\begin{tabular}{l}\multicolumn{9999}{c}{x} & 1\end{tabular}", "columns"),
        (lambda: b"<table><tr><td colspan=999 rowspan=99999>x</table>", "Merged"),
        (lambda: b"<table><tr><td>" + b"<b>" * 100_000, "512 levels"),
        (swollen_workbook, "over 200 MB"),
        (sparse_workbook, "16,384 columns"),
    ],
)
def test_refusal(make, words):
    with pytest.raises(InputError, match=words):
        read_grid(make())


def test_brackets_inside_json_strings_are_not_nesting():
    assert read_grid(b'[{"m": "\\"' + b"[" * 99 + b'", "a": 1}]').form == "json"
