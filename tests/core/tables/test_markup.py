"""The markup in a cell, which must give one value in every format."""

import json

import numpy as np
import pyarrow as pa
import pytest

from paretoscope.core.tables import read_table
from paretoscope.core.tables.markup import (
    Commands,
    latex_text,
    markdown_text,
    plain_cell,
    plain_cells,
)
from tests.support.formats import book_of, saved

NAN = float("nan")
FILES = {
    "csv": lambda cell: f"model,a\nA,{cell}\nB,1.5",
    "json": lambda cell: json.dumps([{"model": "A", "a": cell}, {"model": "B", "a": 1.5}]),
    "markdown": lambda cell: f"| model | a |\n|---|---|\n| A | {cell} |\n| B | 1.5 |",
    "html": lambda cell: f"<table><tr><th>model<th>a<tr><td>A<td>{cell}<tr><td>B<td>1.5</table>",
    "latex": lambda cell: (
        rf"\begin{{tabular}}{{ll}}model & a\\ A & {cell}\\ B & 1.5\end{{tabular}}"
    ),
    "xlsx": lambda cell: saved(book_of(S=[["model", "a"], ["A", cell], ["B", 1.5]])),
}


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize(
    ("cell", "value"),
    [
        (r"\textsc{85.2}", 85.2),
        (r"\makecell{\textbf{85.2}}", 85.2),
        (r"\raisebox{1pt}{85.2}", 85.2),
        (r"85.2$^{1}$", 85.2),
        (r"$85.2_{0.3}$", 85.2),
        ("**85.2**", 85.2),
        ("<b>85.2</b><sup>12</sup>", 85.2),
        ("1.2×10<sup>3</sup>", 1200),
        ("$2^{8}$", NAN),
        ("2<sup>8</sup>", NAN),
        (r"85\tiny{3}", NAN),
        ("<b>85</b><i>3</i>", NAN),
        (r"{\85.2}", NAN),
        ("10³", 1000),
        ("85<br>900", NAN),
        ("<del>85.2</del>", NAN),
    ],
)
def test_a_cell_has_one_value_in_every_format(file, cell, value):
    data = FILES[file](cell)
    table = read_table(data.encode() if isinstance(data, str) else data)
    np.testing.assert_array_equal(table.scores["a"], [value, 1.5])
    assert bool(table.unreadable) == np.isnan(value)


def test_cells_that_share_their_markup_keep_their_own_numbers():
    cells = [rf"\textbf{{{i}.5}}$_{{\pm 0.{i}}}$" for i in range(1, 1_000)]
    cells += ["<b>900.25</b> (901.25)", r"\x{1.5}", "**1.5**<sup>900.25</sup>"]
    cells += ["<b>12</b>", "<b>12</b><i>3</i>", "[7](https://example.org/1.5)", "2<sup>8</sup>"]
    assert plain_cells(pa.array(cells)).to_pylist() == [plain_cell(cell) for cell in cells]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (r"85.2$^{1}$", "85.2"),
        (r"85$_{3}$", "85"),
        (r"85.2{\scriptsize $\pm$0.3}", "85.2 ±0.3"),
        (r"$1.2\times10^{-3}$", "1.2×10^-3"),
        (r"\textcolor{red}{$-$1{,}013}", "-1,013"),
        (r"\cellcolor[HTML]{00FF00}\phantom{0}7", "7"),
        (r"WER ($\downarrow$)", "WER (↓)"),
        (r"BERT$_{\text{base}}$$^\dagger$", "BERT base†"),
        (r"Caf\'e $\beta$", "Café β"),
        (r"\unknown{85}{3}", "85 ; 3"),
        (r"\best 85", "85"),
        (r"\method{}-7B", "method-7B"),
        (r"\res{85}{3}", "85±3"),
        (r"\loop", r"\loop"),
    ],
)
def test_latex_cells(cell, text):
    commands = Commands(r"\newcommand{\res}[2]{$#1\pm#2$} \def\loop{\loop\loop}")
    assert latex_text(cell, commands) == text


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("**85.2**<sup>1</sup>", "85.2"),
        ("<sub>85.2</sub>", "85.2"),
        ("85.2[^1]", "85.2"),
        ("1.3*", "1.3*"),
        ("`a_b` [c][ref] ![logo](x.png)", "a_b c"),
        ("<unk>_v2_x", "<unk>_v2_x"),
        (r"FID $\downarrow$", "FID ↓"),
        ("$5 / $10", "$5 / $10"),
    ],
)
def test_markdown_cells(cell, text):
    assert markdown_text(cell) == text
