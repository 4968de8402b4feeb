"""Decide whether a column's decimal mark is the point or the comma."""

from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from .shapes import ColumnShapes

_NAMES = {".": "point", ",": "comma"}


@dataclass(frozen=True)
class DecimalMark:
    """A column's decimal mark, and the clause, if any, that explains it as a remark or a doubt."""

    mark: str
    remark: str = ""
    doubt: str = ""


def proves_decimal_point(cells: pa.Array) -> bool:
    """Whether a column of plain numbers has a point that cannot separate thousands."""
    pattern = r"^[-+]?(0|[0-9]{4,})?\.|\.([0-9]{1,2}|[0-9]{4,})([eE]|$)"
    return bool(pc.match_substring_regex(cells, pattern).true_count)


def choose_decimal_mark(shapes: ColumnShapes, file_mark: str, hint: str) -> DecimalMark:
    """Go by the column's own cells, then by the other columns, then by the file's format.

    `file_mark` is the mark that the other columns prove, and `hint` the one that the format or its
    separator suggests. Either may be "".
    """
    mark = _likeliest(shapes, file_mark, hint)
    other = "," if mark == "." else "."
    if shapes.ambiguous(other) and (not shapes.needs(mark) or shapes.needs(other) or mark == ","):
        doubt = (
            f"the {_NAMES[other]} in a number like 1{other}234 was read as a thousands "
            f"separator; if it is a decimal mark, write it as a {_NAMES[mark]}"
        )
        return DecimalMark(mark, doubt=doubt)
    if shapes.needs(other):
        remark = "decimal points and decimal commas are mixed; both were read as decimals"
        return DecimalMark(mark, remark)
    if shapes.ambiguous(other):
        return DecimalMark(mark, "the comma was read as a thousands separator")
    if shapes.ambiguous(mark) and not shapes.needs(mark) and not file_mark and "," in (mark, hint):
        doubt = (
            f"the {_NAMES[mark]} was read as a decimal mark; if it separates thousands, remove it"
        )
        return DecimalMark(mark, doubt=doubt)
    if mark == "," and (shapes.needs(mark) or shapes.ambiguous(mark)):
        return DecimalMark(mark, "the comma was read as a decimal mark")
    return DecimalMark(mark)


def _likeliest(shapes: ColumnShapes, file_mark: str, hint: str) -> str:
    points, commas = shapes.needs("."), shapes.needs(",")
    if points or commas:
        return "." if points >= commas else ","
    ambiguous_commas = shapes.ambiguous(",")
    if shapes.count(lambda syntax: syntax.unit == "%"):
        # Nobody writes thousands of per cent, so whichever sign the cells have is a decimal mark.
        return "," if ambiguous_commas else "."
    if not ambiguous_commas:
        return file_mark or "."
    is_in_every_number = ambiguous_commas == shapes.count(lambda syntax: True)
    return file_mark or hint or ("," if is_in_every_number else ".")
