"""Markdown, HTML and LaTeX tables inside longer documents."""

import pytest

from paretoscope.core.errors import InputError
from paretoscope.core.tables.cells.latex import Commands, find_commands, latex_text
from paretoscope.core.tables.formats import read_grid
from paretoscope.core.tables.formats.markdown import markdown_text
from tests.support.formats import rows_of

README = b"""# Tool
## Downloads
model | size
--- | ---
A | 7
```
| x | y |
|---|---|
| 1 | 2 |
```
## **Results**
| model | a | b |
|---|--:|:-:|
| A \\| B | 1 | 2 |

### Speed
<table><tr><th rowspan="2">model<th colspan="2">QA
<tr><th>EM<th>F1<tr><td><a href="x">A</a><td>1<sup>2</sup><td>-</table>
"""
PAPER = rb"""\newcommand{\ours}{Net\xspace}
\begin{table}\centering
\begin{tabularx}{\linewidth}{l*{2}{X}}\toprule
\multirow{2}{*}{Model} & \multicolumn{2}{c}{QA} \\ \cmidrule(lr){2-3}
 & \makecell{EM\\dev} & \begin{tabular}[c]{@{}c@{}}F1\\dev\end{tabular} \\ \midrule
\multicolumn{3}{l}{\emph{Open}} \\
% Old & 1 & 2 \\
\rowcolor{gray!10} \ours~\citep[p.~2]{x} & {\bf 1.5} & 2\% \\[2pt]
\bottomrule\end{tabularx}\caption{Main \emph{results}}\end{table}
\begin{longtable}{ll}\caption{Sizes}\\ m & n \\ \endhead A & 7 \\ \end{longtable}
"""


def test_a_readme_offers_its_tables_by_heading():
    grid = read_grid(README)
    assert (grid.sheets, grid.sheet) == (("Downloads", "Results", "Speed"), "Results")
    assert (grid.head(2)[1], grid.lines.tolist()) == (["A | B", "1", "2"], [12, 14])
    assert "“Results” was read" in grid.notes[0]
    assert rows_of(README, sheet="downloads") == rows_of(README, sheet=0)
    assert rows_of(README, sheet="2") == [
        ["model", "QA", "QA"],
        ["model", "EM", "F1"],
        ["A", "1", "-"],
    ]
    with pytest.raises(InputError, match="choose from “Downloads”"):
        read_grid(README, sheet=3)


def test_a_paper_offers_its_tables_by_caption():
    grid = read_grid(PAPER)
    assert (grid.sheets, grid.lines.tolist()) == (("Main results", "Sizes"), [4, 5, 6, 8])
    assert grid.head(9) == [
        ["Model", "QA", "QA"],
        ["Model", "EM dev", "F1 dev"],
        ["Open", "", ""],
        ["Net", "1.5", "2%"],
    ]
    assert rows_of(PAPER, sheet="Sizes") == [["m", "n"], ["A", "7"]]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (r"85.2$^{1}$", "85.2"),
        (r"85$_{3}$", "85"),
        (r"85.2{\scriptsize $\pm$0.3}", "85.2 ±0.3"),
        (r"$1.2\times10^{-3}$", "1.2e-3"),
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
    defined = find_commands(r"\newcommand{\res}[2]{$#1\pm#2$} \def\loop{\loop\loop}")
    assert latex_text(cell, Commands(defined)) == text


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
