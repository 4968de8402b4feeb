"""Read a column by the shapes of its cells.

With its digits blanked, a column of any length has few distinct cells: 85.2% and 61.7% are both
11.1%. Each shape is parsed once, and tells which bytes of its cells make up the number.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats, Indices, Mask

from .markup import plain_cells
from .syntax import FAILURES, KEEP, MISSING, NUMBER, NumberSyntax, parse_number

_MAX_UNFILTERED_SHAPES = 100
_MIN_LONG_COLUMN = 10_000
_SAMPLE_CELLS = 1_000
_INFINITIES = [sign + word for sign in ("", "+", "-", "−") for word in ("inf", "infinity", "∞")]


@dataclass(frozen=True, eq=False)
class ColumnShapes:
    """A column before its decimal mark is settled.

    `codes` gives each cell's shape, `counts` each shape's cells, and `syntaxes` the shapes that are
    numbers. `failed` says that a missing cell reports a failed run, such as OOM.
    """

    cells: pa.Array
    shapes: pa.Array
    codes: NDArray[np.int32]
    counts: Indices
    syntaxes: dict[int, NumberSyntax]
    missing: Mask
    failed: bool

    def count(self, test: Callable[[NumberSyntax], object]) -> int:
        """How many cells are numbers that pass `test`."""
        return int(sum(self.counts[code] for code, syntax in self.syntaxes.items() if test(syntax)))

    def rows(self, test: Callable[[NumberSyntax], object]) -> Mask:
        """The cells that are numbers and pass `test`."""
        passed = np.zeros(len(self.shapes), bool)
        passed[[code for code, syntax in self.syntaxes.items() if test(syntax)]] = True
        return passed[self.codes]

    def rows_in(self, unit: str) -> Mask:
        """The cells that are numbers in this unit."""
        return self.rows(lambda syntax: syntax.unit == unit)

    def needs(self, mark: str) -> int:
        """How many cells make sense only with this decimal mark."""
        return self.count(lambda syntax: syntax.marks == mark)

    def ambiguous(self, sign: str) -> int:
        """How many cells have a `sign` that may be either mark, as in 1,234 and 1.234."""
        return self.count(lambda syntax: len(syntax.marks) == 2 and sign in syntax.parts["digits"])

    def values(self, mark: str) -> Floats:
        """The numbers as written, with NaN in the other cells."""
        # A shape's template says for each byte of its cells whether to keep, replace or drop it.
        # Applied to the bytes of the whole column at once, this leaves plain floats to be cast.
        templates = [b""] * len(self.shapes)
        lengths = np.zeros(len(self.shapes), np.int32)
        for code, syntax in self.syntaxes.items():
            templates[code] = syntax.template(mark)
            lengths[code] = len(templates[code]) - templates[code].count(0)
        rows = lengths[self.codes] > 0
        codes = self.codes[rows]
        _, data = _buffers(self.cells if rows.all() else self.cells.filter(pa.array(rows)))
        _, actions = _buffers(pa.array(templates, pa.binary()).take(codes))
        offsets = np.concatenate([[0], lengths[codes].cumsum()]).astype(np.int32)
        plain = _strings(offsets, np.where(actions == KEEP, data, actions)[actions != 0])
        values = np.full(len(rows), np.nan)
        values[rows] = plain.cast(pa.float64()).to_numpy()
        products = self.rows(lambda syntax: syntax.parts["times"])  # These are sizes like 8x7B.
        if products.any():
            times = pc.extract_regex(self.cells.filter(pa.array(products)), "(?P<n>[0-9]+)")
            with np.errstate(all="ignore"):
                values[products] *= times.field("n").cast(pa.float64()).to_numpy()
        return values


def parse_shapes(cells: pa.Array) -> ColumnShapes | None:
    """Parse the shapes of a column; None for a column of text."""
    if _repeats_words(cells) and not _has_number(cells.unique()):
        return None
    cells = plain_cells(cells.cast(pa.string()))
    encoded = _blanked(cells).dictionary_encode()
    shapes, codes = encoded.dictionary, encoded.indices.to_numpy()
    likely = np.arange(len(shapes))
    # A column of names has as many shapes as cells, and Arrow rules them out faster than Python.
    if len(shapes) > _MAX_UNFILTERED_SHAPES:
        likely = likely[pc.match_substring_regex(shapes, NUMBER).to_numpy(zero_copy_only=False)]
    parsed = zip(likely.tolist(), map(parse_number, shapes.take(likely).to_pylist()), strict=True)
    syntaxes = {code: syntax for code, syntax in parsed if syntax}
    lower = pc.utf8_lower(shapes)
    missing, failed, numeric = (
        pc.is_in(lower, pa.array(list(words))).to_numpy(zero_copy_only=False)
        for words in (MISSING, FAILURES, _INFINITIES)
    )
    numeric[list(syntaxes)] = True
    counts = np.bincount(codes, minlength=len(shapes))
    numbers = counts[numeric].sum()
    if not numbers:
        return None
    # Failures repeat ("error", "n.c."), while the words of a text column vary.
    words = len(cells.filter(pa.array((~numeric & ~missing)[codes])).unique())
    if words > 2 * numbers:
        return None
    return ColumnShapes(cells, shapes, codes, counts, syntaxes, missing[codes], bool(failed.any()))


def filled_cells(cells: pa.Array) -> Mask:
    """Mark the `cells`, an array of strings, that are not empty.

    >>> filled_cells(pa.array(["a", "", "bc"])[1:]).tolist()
    [False, True]
    """
    if not len(cells):
        return np.zeros(0, bool)
    offsets = np.frombuffer(cells.buffers()[1], np.int32, len(cells) + 1, 4 * cells.offset)
    return np.asarray(offsets[1:] > offsets[:-1])


def _repeats_words(cells: pa.Array) -> bool:
    """Whether a long column starts with repeated words, so that its distinct cells are likely few."""
    if len(cells) < _MIN_LONG_COLUMN:
        return False
    first = cells[:_SAMPLE_CELLS].unique()
    return 2 * len(first) <= _SAMPLE_CELLS and not _has_number(first)


def _has_number(cells: pa.Array) -> bool:
    plain = plain_cells(cells.cast(pa.string()))
    numbers = pc.match_substring_regex(_blanked(plain).unique(), NUMBER)
    return bool(
        numbers.true_count or pc.is_in(pc.utf8_lower(plain), pa.array(_INFINITIES)).true_count
    )


def _buffers(cells: pa.Array) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """Where each cell starts, and the bytes of all."""
    if not len(cells):
        return np.zeros(1, np.int32), np.empty(0, np.uint8)
    _, starts, data = cells.buffers()
    offsets = np.frombuffer(starts, np.int32, len(cells) + 1, 4 * cells.offset)
    return offsets - offsets[0], np.frombuffer(data or b"", np.uint8)[offsets[0] : offsets[-1]]


def _strings(offsets: NDArray[np.int32], data: NDArray[np.uint8]) -> pa.Array:
    return pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(data))


def _blanked(cells: pa.Array) -> pa.Array:
    """Every digit as 1, except a leading 0, which tells 0,685 from 1,685."""
    offsets, data = _buffers(cells)
    digit = (data >= ord("0")) & (data <= ord("9"))
    follows_digit = np.concatenate([[False], digit])
    follows_digit[offsets] = False
    blank = digit & (follows_digit[:-1] | (data != ord("0")))
    return _strings(offsets, np.where(blank, np.uint8(ord("1")), data))
