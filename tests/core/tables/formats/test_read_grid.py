"""Every form: round trips, telling the forms apart, and damaged files."""

import contextlib
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core.errors import InputError
from paretoscope.core.tables.formats import read_grid
from tests.support.formats import WRITERS, rows_of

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
        (b"\xd0\xcf\x11\xe0", r"\.xls\)"),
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
