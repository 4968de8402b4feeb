"""Markdown, HTML and LaTeX tables inside longer documents."""

import pytest

from paretoscope.core.errors import InputError
from paretoscope.core.tables.formats import read_grid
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
    assert "“Results” was read" in grid.notes[0].text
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
    "page",
    [
        "Run `tool --name <title>`.\n\n<table><tr><td>A<td>1<tr><td>B<td>2</table>",
        "If n<k, see below.\n\n<table><tr><td>A<td>1<tr><td>B<td>2</table>",
        "<html><body>Hello</body></html>\n<table><tr><td>A<td>1<tr><td>B<td>2</table>",
        "<table><tr><td><div>A<td><b>1<tr><td><font>B<td>2</table>",
        "<table><td title='a>b'>&#65;<script>x = 5</script><td>1<!-- 7 --><tr><td>B<td>2",
    ],
)
def test_careless_html(page):
    assert rows_of(page) == [["A", "1"], ["B", "2"]]


def test_html_rows_keep_their_lines_and_need_no_end():
    assert read_grid(b"\n\n<table>\n<tr><td>A<td>1\n\n<tr>\n<td>B<td>2").lines.tolist() == [4, 6]


def test_a_brace_that_would_swallow_rows_is_refused():
    with pytest.raises(InputError, match="never closed, from line 2"):
        read_grid(b"m & a \\\\\n\\textbf{A & 1 \\\\\nB & 2 \\\\")


def test_html_expands_no_entity_of_its_own(tmp_path):
    (other := tmp_path / "other.txt").write_text("7")
    doctype = f'<!DOCTYPE html [<!ENTITY x SYSTEM "{other.as_uri()}"><!ENTITY y "8">]>'
    assert rows_of(doctype + "\n<table><tr><td>&x;<td>&y;</table>") == [["&x;", "&y;"]]


def test_a_stray_pipe_in_markdown_loses_no_cell():
    assert rows_of("| m | a |\n|---|---|\n| A | 7 | 1 |")[1] == ["A", "7", "1"]


@pytest.mark.parametrize("fence", ["```", "````html", "~~~ {.html title='x'}"])
def test_an_html_table_in_a_code_fence_counts_only_if_there_is_no_other(fence):
    closing = "".join(sign for sign in fence if sign in "`~")
    example = f"{fence}\n<table><tr><td>x<td>1<tr><td>y<td>2</table>\n{closing}\n"
    assert rows_of(example + "\n|m|a|\n|--|--|\n|A|7|\n" + example) == [["m", "a"], ["A", "7"]]
    assert rows_of("See:\n" + example) == [["x", "1"], ["y", "2"]]


def test_a_comment_in_a_code_fence_is_no_heading():
    text = b"# Errors\n```sh\n# Install it\nmake\n```\n```\nm    a    b\nA  1.5  2.5\n```\nThanks."
    assert read_grid(text).captions[-1] == "Errors"


@pytest.mark.parametrize("end", ["", "\n", "\n```"])
def test_a_code_fence_need_not_be_closed(end):
    text = f"Here it is:\n```\nm    a    b\nA  1.5  2.5{end}"
    assert rows_of(text) == [["m", "a", "b"], ["A", "1.5", "2.5"]]


def test_rows_indented_with_tildes_are_no_code_fence():
    text = "\\begin{tabular}{ll}\nm & a \\\\\n~~~A\n& 1 \\\\\n~~~B\n& 2\n\\end{tabular}"
    assert rows_of(text) == [["m", "a"], ["A", "1"], ["B", "2"]]


def test_a_stretched_multirow_ends_at_the_next_name():
    rows = [r"\multirow{4}{*}{A} & 1", "& 2", r"\multirow{2}{*}{B} & 3", "& 4"]
    assert [row[0] for row in rows_of(" \\\\\n".join([*rows, ""]))] == ["A", "A", "B", "B"]
