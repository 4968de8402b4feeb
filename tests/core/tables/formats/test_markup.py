"""Markup in headers and names, and Markdown's own syntax."""

import json

import pytest

from paretoscope.core.tables import read_table
from tests.support.formats import written
from tests.support.reading import read

ROWS = [
    ["Model", "<a href='https://example.org/q'>Quiz</a>", "<span title='x'>Sums</span>"],
    ["<a href='https://example.org/e'>org/elk_v2</a>", "<b>71</b>", "~~91.0~~ 60.5"],
    ["[fox](https://example.org/f)", "40", "<del>1</del> 35"],
    ["**owl** &amp; co", "30", "20"],
]


@pytest.mark.parametrize(
    "data",
    [
        "\n".join(map(",".join, ROWS)).encode(),
        "\n".join(map("|".join, [ROWS[0], ["--"] * 3, *ROWS[1:]])).encode(),
        ("<table>" + "".join("<tr><td>" + "<td>".join(row) for row in ROWS) + "</table>").encode(),
        json.dumps([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]).encode(),
        written(ROWS),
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
