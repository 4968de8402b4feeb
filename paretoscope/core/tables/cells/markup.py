"""Strip Markdown, HTML and LaTeX from a cell that may be a number, whatever file it came from.

The markup is read by the same functions that read the cells of Markdown and LaTeX documents, so
a cell has one value in every format.
"""

import re
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from .latex import Commands, marked_latex_text
from .markdown import markdown_text
from .scripts import resolve_markers
from .syntax import SPECIAL_NOTATION, parse_number, plain_notation

MAX_CELL_LENGTH = 600
"""Longer cells are no numbers, which bounds the work on each."""
_SAMPLE_CELLS = 200
# These patterns mean the same to `re` and to Arrow's RE2.
_LATEX = r"\\[A-Za-z$%*,;: ]|[{}]|\$[^$]*\$|\^[a-z*†‡§±(]"
_MARKDOWN = r"\*\*|~~|__|`|\]\(|</?[A-Za-z]|&#?\w+;"
_NEEDS_WORK = f"{_LATEX}|{_MARKDOWN}|{SPECIAL_NOTATION}"
_LINK_ADDRESS = r"""(\]\()[^()]*(\))|( href=["'])[^"'<>]*(["'])"""
_EMPTY_ADDRESS = r"\1\2\3\4"
_HAS_LATEX = re.compile(_LATEX)
_HAS_MARKDOWN = re.compile(_MARKDOWN)
_HAS_WORK = re.compile(_NEEDS_WORK)
_BARE_EXPONENT = re.compile(r"\^([-−+]?[0-9]+|[±(][^{}$]*)")
_LEADING_TILDE = re.compile(r"^([^0-9~]*)~(?=[0-9])")
_DECIMAL = re.compile(r"(?<![0-9.,^_])([0-9]+\.[0-9]+)(?![.,]?[0-9])")
_LONE_INTEGER = re.compile(r"([^0-9]*)(?<![\w#^.,])([0-9]+)([^0-9]*)")
_HAS_SPECIAL_NOTATION = re.compile(SPECIAL_NOTATION)
_PLACEHOLDER = re.compile(r"9([0-9]{2})\.25")
_MAX_PLACEHOLDERS = 100


def plain_cell(cell: str) -> str:
    r"""Return a cell without its markup, and with powers of ten as exponents.

    >>> plain_cell(r"$\mathbf{85.2}_{\pm 0.3}$"), plain_cell("<b>1.2×10³</b>")
    ('85.2 ± 0.3', '1.2e3')
    """
    if len(cell) > MAX_CELL_LENGTH or not _HAS_WORK.search(cell):
        return cell
    cell = re.sub(_LINK_ADDRESS, _EMPTY_ADDRESS, cell)
    if _HAS_LATEX.search(cell):
        commands = Commands()
        # People type 10^-3 without the braces that LaTeX needs, and ~85 for "about 85".
        latex = _BARE_EXPONENT.sub(r"^{\1}", cell)
        latex = _LEADING_TILDE.sub(r"\1\\sim{}", latex)
        text = marked_latex_text(latex, commands)
        if commands.unknown:
            return cell  # An unknown command may change the value, as \sqrt{2} does.
        cell = text
    if _HAS_MARKDOWN.search(cell):
        cell = markdown_text(cell, keep_unknown_tags=False)
    return plain_notation(resolve_markers(cell))


def plain_cells(cells: pa.Array) -> pa.Array:
    """Apply `plain_cell` to a whole column, unless its markup is all around words."""
    marked = pc.match_substring_regex(cells, _NEEDS_WORK)
    if not marked.true_count:
        return cells
    marked = pc.and_(marked, pc.less_equal(pc.utf8_length(cells), MAX_CELL_LENGTH))
    unlinked = pc.replace_substring_regex(cells.filter(marked), _LINK_ADDRESS, _EMPTY_ADDRESS)
    encoded = unlinked.dictionary_encode()
    distinct = encoded.dictionary.to_pylist()

    # Parsing is slow, so cells that differ only in their links and numbers share the work: they are
    # parsed once with placeholders, and each cell's own numbers are then put back.
    template_of = lru_cache(maxsize=4_096)(_template)

    def plain(cell: str) -> str:
        pieces = _DECIMAL.split(cell)
        # Whole numbers beside others may be exponents or thousands, whose digits matter.
        if len(pieces) == 1 and not _HAS_SPECIAL_NOTATION.search(cell):
            lone = _LONE_INTEGER.fullmatch(cell)
            pieces = list(lone.groups()) if lone else pieces
        template = template_of(tuple(pieces[::2]))
        return plain_cell(cell) if template is None else template.format(*pieces[1::2])

    # Parsing every link in a long column of names would take seconds, and find no number.
    sample = distinct[:: len(distinct) // _SAMPLE_CELLS + 1]
    if len(sample) < len(distinct) and not any(parse_number(plain(cell)) for cell in sample):
        return cells
    stripped = pa.array([plain(cell) for cell in distinct], cells.type)
    return pc.replace_with_mask(cells, marked, stripped.take(encoded.indices))


def _template(around_numbers: tuple[str, ...]) -> str | None:
    """The plain text of cells with these pieces between their numbers, for `str.format`."""
    first, *others = around_numbers
    if not 0 < len(others) <= _MAX_PLACEHOLDERS or any(map(_PLACEHOLDER.search, around_numbers)):
        return None
    text = plain_cell(first + "".join(f"9{i:02}.25{piece}" for i, piece in enumerate(others)))
    escaped = text.replace("{", "{{").replace("}", "}}")

    def field(placeholder: re.Match[str]) -> str:
        position = int(placeholder[1])
        return f"{{{position}}}" if position < len(others) else placeholder[0]

    return _PLACEHOLDER.sub(field, escaped)
