"""Strip the links and tags that a web page leaves in the cells of a CSV file, a workbook or JSON."""

import re
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.notes import Note
from paretoscope.core.tables.cells import looks_like_number, markdown_text

from .grid import Grid

_SAMPLE_ROWS = 60
_MAX_CELL_LENGTH = 2_000
# These patterns mean the same to `re` and to Arrow's RE2.
_MARKUP = r"</?[A-Za-z][^<>]*>|\]\(|\*\*|~~|`|&#?\w+;"
_WEB_MARKUP = (
    r"(?i)<(?:a|span|div|abbr|font|p) [^<>]*=[^<>]*>.*</\w+>|^[^\w!]*\[[^\[\]]+\]\([^() ]+\)\W*$"
)
_PLAIN_LINK = r"^(?:<a [^<>]*>([\pL\pN./+-]+)</a>|\[([\pL\pN./+-]+)\]\([^() ]*\))$"
_STYLED = re.compile(r"\*\*[^*]+\*\*|<(b|strong)>[^<>]+</\1>|[^<>]+<br ?/?>[^<>]+")
_NOTE = Note("format", "Links and other markup were removed from the headers and the cells.")


def without_markup(grid: Grid) -> Grid:
    """Return `grid` as a browser would show it, if it has links or styled headers or scores.

    In any other grid, a name such as <b>x</b> is taken to be meant as typed.
    """
    # The readers of Markdown and LaTeX have done it.
    if grid.form in ("markdown", "latex") or not grid.columns:
        return grid
    sample = pa.concat_arrays([column[:_SAMPLE_ROWS].cast(pa.string()) for column in grid.columns])
    marked = sample.filter(pc.match_substring_regex(sample, _MARKUP))
    marked = marked.filter(pc.less_equal(pc.utf8_length(marked), _MAX_CELL_LENGTH))
    if not len(marked):
        return grid
    is_web = pc.match_substring_regex(marked, _WEB_MARKUP).true_count
    is_styled = any(_STYLED.fullmatch(cell[:_MAX_CELL_LENGTH]) for cell in grid.head(1)[0])
    if not (is_web or is_styled or any(map(looks_like_number, marked.to_pylist()))):
        return grid
    return replace(grid, columns=list(map(_stripped, grid.columns)), notes=[*grid.notes, _NOTE])


def _stripped(cells: pa.Array) -> pa.Array:
    # The commonest markup, a link around one word, is spared the parser.
    cells = pc.replace_substring_regex(cells, _PLAIN_LINK, r"\1\2")
    marked = pc.match_substring_regex(cells, _MARKUP)
    if len(cells) > _SAMPLE_ROWS and looks_like_number(cells[_SAMPLE_ROWS].as_py()):
        # Numbers lose their markup more quickly when they are converted.
        rest = pa.repeat(False, len(cells) - _SAMPLE_ROWS)
        marked = pa.concat_arrays([marked[:_SAMPLE_ROWS], rest])
    encoded = cells.filter(marked).dictionary_encode()
    plain = pa.array([markdown_text(cell) for cell in encoded.dictionary.to_pylist()], cells.type)
    return pc.replace_with_mask(cells, marked, plain.take(encoded.indices))
