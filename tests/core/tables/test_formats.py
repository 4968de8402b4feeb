import contextlib
import csv
import io
import json
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.tables import read_frame, read_table
from paretoscope.core.tables.formats import read_grid
from tests.support.formats import WRITERS, rows_of, written
from tests.support.reading import frame_of, read, said

# Every form: round trips, telling the forms apart, and damaged files.

ROWS = [["model", "a", "b"], ["A 1", "80.5", "1"], ["B", "70.25", "2"]]
NAMES = st.text("abé模 ,;|&%_#.1", max_size=6).map(lambda text: " ".join(f"m{text}x".split()))
NUMBERS = st.floats(allow_nan=False, allow_infinity=False).map(repr)


@pytest.mark.parametrize("form", WRITERS)
@settings(max_examples=25, deadline=None, derandomize=True)
@given(body=st.lists(st.tuples(NAMES, NUMBERS, NUMBERS).map(list), min_size=2, max_size=5))
def test_round_trip(form, body):
    grid = read_grid(WRITERS[form]([ROWS[0], *body]))
    assert (grid.form, grid.head(9), grid.notes) == (form, [ROWS[0], *body], [])


@pytest.mark.parametrize(
    "name",
    [
        "<b>x</b> *y*",
        '"see\n| a | b |\n|---|---|\n| 1 | 2 |\n"',
        r"\begin{tabular}{ll} a & 1 \\ b & 2 \end{tabular}",
        "<table><tr><td>1<td>2</table>",
        "Llama 2 7B",
    ],
)
@pytest.mark.parametrize("corner", ["model name", "[id]", "{x}"])
def test_a_csv_stays_a_csv(corner, name):
    grid = read_grid(f"{corner},note\n1,{name}\n2,{name}\n".encode())
    assert (grid.form, grid.head(2)[1]) == ("delimited", ["1", name.strip('"').strip()])


def test_missing_marks_between_pipes_are_no_rule():
    assert len(rows_of("m|a\nA|1\n-|-\nB|2")) == 4


def test_a_large_table_between_remarks_keeps_its_lines():
    grid = read_grid(("Title\n\nm,a\n" + "A,1\n" * 30_000 + "\nSource: us\n\n").encode())
    assert grid.widths[[0, 2, -3, -1]].tolist() == [1, 2, 2, 1]
    assert (grid.lines[-1], grid.columns[0][-1].as_py()) == (30_005, "Source: us")


@pytest.mark.parametrize(
    "text",
    [
        "model      a  b\n  A 1   80.5  1\n    B  70.25  2",
        "model     a b\n  A 1  80.5 1\n    B 70.25 2",
        "model  a      b\n-----  -----  -\nA 1    80.5   1\nB      70.25  2",
        "+---+---+\n| model | a | b |\n+---+---+\n| A 1 | 80.5 | 1 |\n| B | 70.25 | 2 |\n+---+---+",
        "┏━━┳━━┓\n┃ model ┃ a ┃ b ┃\n┡━━╇━━┩\n│ A 1 │ 80.5 │ 1 │\n│ B │ 70.25 │ 2 │\n└──┴──┘",
        " model | a | b\n---+---+---\n A 1 | 80.5 | 1\n B | 70.25 | 2",
        "```csv\nmodel,a,b\nA 1,80.5,1\nB,70.25,2\n```",
        "model & a & b \\\\ \\hline\nA 1 & 80.5 & 1 \\\\\nB & 70.25 & 2",
    ],
)
def test_pasted_text(text):
    assert [row for row in rows_of(text) if any(row)] == ROWS


def test_a_gap_in_aligned_text_stays_in_its_column():
    assert rows_of("m  a    b\nA       2.5\nB  1.5  3.5")[1] == ["A", "", "2.5"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"%PDF-1.4", "PDF; paste"),
        (b"\xd0\xcf\x11\xe0", "password"),
        (b"PAR1\x15", "Parquet"),
        (b"PK\x03\x04abc", "damaged"),
        (b'{"a": 1,\n"b"}', "line 2"),
        (b"m    a  ...  z\nA  1.5  ...  2\nB  2.5  ...  3", "shortened"),
    ],
)
def test_refusals_name_the_cause(content, words):
    with pytest.raises(InputError, match=words):
        read_grid(content)


PIECES = [
    *'{}[]&|\\$^_%"\n<>*`,: \t-#1',
    *("\\\\", "\\multicolumn{3}{c}", "\\multirow{-2}{*}", "\\begin{tabular}", "\\end{tabular}"),
    *("<table>", "<td rowspan=2>", "<sup>", "</sup>", "<tr>", "null", "{}", "[]", '"\\ud800"'),
    *("\\def\\a{\\a\\a}", "\\a", "|---|", "```", "\x01", "\x04", "+--+", "\u2028"),
]


def check_any(content):
    with contextlib.suppress(InputError):
        grid = read_grid(content)
        assert all(len(column) == len(grid.lines) for column in grid.columns)
        assert grid.lines.tolist() == sorted(set(grid.lines.tolist()))


@pytest.mark.parametrize("form", WRITERS)
def test_damaged_files_give_a_grid_or_a_refusal(form):
    rng, sound = random.Random(0), WRITERS[form](ROWS)
    for _ in range(40 if form == "xlsx" else 400):
        data = bytearray(sound)
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice([0, 0, 1, 8])] = rng.choice(PIECES).encode()
        check_any(bytes(data))


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.binary() | st.lists(st.sampled_from(PIECES)).map(lambda p: "".join(p).encode()))
def test_any_bytes_give_a_grid_or_a_refusal(content):
    check_any(content)


# Separators, quotes and line ends.


@pytest.mark.parametrize(
    "text",
    [
        "model;a;b / A;80,5;60 / B;60;80,25",
        "model\ta\tb / A\t80,5\t60 / B\t60\t80,25",
        "model|a|b / A|80.5|60 / B|60|80.25",
        "sep=; / model;a;b / A;80,5;60 / B;60;80,25",
        'model,a,b / A,"80,5",60 / B,60,"80,25"',
        'model, a, b / A, "80.5", 60  / B, 60, 80.25',
        "model,a,b, / A,80.5,60, / B,60,80.25,",
        ",,, / ,model,a,b / ,A,80.5,60 / ,,, / ,B,60,80.25",
        "Results, May /  / model,a,b / A,80.5,60 / B,60,80.25 / Source: us",
        "Results,, / Made,2024, / model,a,b / A,80.5,60 / B,60,80.25",
        "# made by a, b, c, d / model,a,b / A,80.5,60 / model,a,b / B,60,80.25",
        "model,a,b / A,80.5%*,60 % / B,**60%**,80.25 ± 0.3",
    ],
)
def test_dialects(text):
    frame = frame_of(text)
    assert frame.text["model"].tolist() == ["A", "B"]
    assert frame.numbers.to_dict("list") == {"a": [80.5, 60], "b": [60, 80.25]}


def test_stray_quotes_swallow_no_rows():
    with pytest.raises(InputError, match="line 2 opens a quotation mark"):
        frame_of('model,a,b / A,1,"2 / B,3,4 / C,5,6')
    assert frame_of('model,a / 5" disk,1 / B,3').text["model"].tolist() == ['5" disk', "B"]
    assert said(frame_of('model,a / "A,1 / B",3 / C,5'), "several lines")


@given(
    rows=st.lists(
        st.tuples(
            st.text('abé型 ,;|"\t=<', max_size=8).map(lambda text: f"m{text}x"),
            st.floats(allow_nan=False, allow_infinity=False),
            st.none() | st.floats(0, 1),
        ),
        min_size=1,
        max_size=8,
    ),
    separator=st.sampled_from(",;\t|"),
    mark=st.sampled_from(".,"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    end=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_delimited_round_trip(rows, separator, mark, encoding, end, quoting):
    rows = [*rows, ("last", 0.25, 0.5)]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, lineterminator=end, quoting=quoting)
    writer.writerow(["model", "a", "b"])
    for name, *values in rows:
        writer.writerow([name, *("" if v is None else repr(v).replace(".", mark) for v in values)])
    frame = read_frame(file.getvalue().encode(encoding))
    assert frame.text["model"].tolist() == [row[0] for row in rows]
    np.testing.assert_array_equal(frame.numbers, np.array([row[1:] for row in rows], dtype=float))


def test_the_fast_and_the_general_splitter_agree_on_a_large_file():
    values = np.random.default_rng(0).random(50_000)
    text = "model,a\n" + "".join(f'"m, {i}",{value}\n' for i, value in enumerate(values))
    for variant in (text, f"Title\n{text}", f'"Title"\n{text}'):
        frame = read_frame(variant.encode())
        np.testing.assert_array_equal(frame.numbers["a"], values)
        assert frame.text["model"].iloc[-1] == "m, 49999"


def test_one_column_of_decimal_commas_does_not_make_the_comma_the_separator():
    rows = "".join(f"elk;fp32;task {i};70,5\n" for i in range(6))
    assert rows_of(f"model;backend;task;score\n{rows}")[1] == ["elk", "fp32", "task 0", "70,5"]


# Tables among prose.

RULED = "model      a     b / -----  -----  ---- / elk     61.2  48.9 / fox     34.0  39.5"
THANKS = "Thanks to the teams in the north, south, east, west and centre."


@pytest.mark.parametrize(
    "block",
    [
        f"``` / {RULED} / ```",
        f"```console / $ run --all, twice / {RULED} / ```",
        "~~~ / model  a     b / elk    61.2  48.9 / fox    34.0  39.5 / ~~~",
        "```sh / pip install x / ``` / ```csv / model,a,b / elk,61.2,48.9 / fox,34.0,39.5 / ```",
        RULED,
        RULED.replace("61.2", "\x1b[32m61.2\x1b[0m"),
    ],
)
def test_a_table_is_found_among_prose(block):
    table = read(f"# Results /  / We ran two, elk and fox. /  / {block} /  / {THANKS}")
    assert table.scores.to_dict() == {
        "a": {"elk": 61.2, "fox": 34},
        "b": {"elk": 48.9, "fox": 39.5},
    }


def test_a_fence_in_a_quoted_cell_is_text():
    table = read('model,a,answer / elk,1,"see / ``` / x  1 / y  2 / ``` / " / fox,2,none')
    assert table.scores["a"].to_dict() == {"elk": 1, "fox": 2}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"# Use / Run, then wait. / ``` / make all / ``` / {THANKS}", "no table was found"),
        (f"model,a / elk,1 / fox,2 / {THANKS}", "Line 4 .* text around the table"),
        ("task,elk,fox" + "".join(f" / t{i},1,2" for i in range(2_001)), "2,001 benchmarks"),
    ],
    ids=["no table", "prose", "transposed"],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


# Markup in headers and names, and Markdown's own syntax.

MARKED_ROWS = [
    ["Model", "<a href='https://example.org/q'>Quiz</a>", "<span title='x'>Sums</span>"],
    ["<a href='https://example.org/e'>org/elk_v2</a>", "<b>71</b>", "~~91.0~~ 60.5"],
    ["[fox](https://example.org/f)", "40", "<del>1</del> 35"],
    ["**owl** &amp; co", "30", "20"],
]


@pytest.mark.parametrize(
    "data",
    [
        "\n".join(map(",".join, MARKED_ROWS)).encode(),
        "\n".join(map("|".join, [MARKED_ROWS[0], ["--"] * 3, *MARKED_ROWS[1:]])).encode(),
        (
            "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in MARKED_ROWS) + "</table>"
        ).encode(),
        json.dumps(
            [dict(zip(MARKED_ROWS[0], row, strict=True)) for row in MARKED_ROWS[1:]]
        ).encode(),
        written(MARKED_ROWS),
    ],
    ids=["csv", "markdown", "html", "json", "xlsx"],
)
def test_every_format_loses_the_same_markup(data):
    assert read_table(data).scores.to_dict("split") == {
        "index": ["org/elk_v2", "fox", "owl & co"],
        "columns": ["Quiz", "Sums"],
        "data": [[71, 60.5], [40, 35], [30, 20]],
    }


def test_names_in_a_plain_file_stay_as_typed():
    names = ["<b>x</b> *y*", "a<b", "![i](i.png)"]
    assert list(read("model,a / " + ",1 / ".join(names) + ",2").scores.index) == names


@pytest.mark.parametrize("heading", [r"### Results \| v2", "# Results | v2", r"See a \| b."])
def test_a_heading_under_a_table_is_no_model(heading):
    assert list(read(f"|model|a| / |--|--| / |elk|1| / {heading}").scores.index) == ["elk"]


def test_a_web_page_in_a_rare_encoding_gets_a_note_and_is_mended_by_the_option():
    page = "<meta charset=cp1250><table><tr><td>model<td>a<tr><td>Łódź<td>1</table>".encode(
        "cp1250"
    )
    assert any("choose another encoding" in note for note in read_table(page).notes)
    assert list(read_table(page, encoding="cp1250").scores.index) == ["Łódź"]
