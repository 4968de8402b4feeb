"""How large a file may be, and the refusals past that."""

from ..errors import InputError

MAX_BYTES = 50 * 2**20
MAX_MODELS = 200_000
MAX_COLUMNS = 2_000
# A long table has a line for each model and task, so lines may far outnumber models.
MAX_LINES = 3_000_000
MAX_CELLS = 30_000_000
# Empty cells that may be added to make ragged rows or sparse records a rectangle.
MAX_PADDING = 5_000_000
MAX_UNPACKED_BYTES = 200 * 2**20
MAX_JSON_DEPTH = 32


def check_size(size: int) -> None:
    """Refuse a file of too many bytes."""
    if size > MAX_BYTES:
        raise InputError(
            f"The file is larger than {MAX_BYTES // 2**20} MB; remove rows or columns from it."
        )


def check_models(count: int) -> None:
    """Refuse a table with too many models."""
    if count > MAX_MODELS:
        raise InputError(
            f"The table has {count:,} models; remove some, so that at most {MAX_MODELS:,} remain."
        )


def check_width(width: int) -> None:
    """Refuse a table with too many columns."""
    if width > MAX_COLUMNS:
        raise InputError(
            f"The file has {width:,} columns; remove some, so that at most {MAX_COLUMNS:,} remain."
        )


def check_lines(count: int) -> None:
    """Refuse more lines than a table of any layout may have."""
    if count > MAX_LINES:
        raise InputError(
            f"The file has more than {MAX_LINES:,} lines, and a table holds at most "
            f"{MAX_MODELS:,} models; remove rows from it."
        )
