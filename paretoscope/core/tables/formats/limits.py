"""How large a file may be, and the refusals past that."""

from paretoscope.core.errors import InputError

MAX_BYTES = 50 * 2**20
MAX_MODELS = 200_000
MAX_COLUMNS = 2_000
# A long table has a line for each model and task, so lines may far outnumber models.
MAX_LINES = 3_000_000
# Workbooks and documents are slow to read, so they get one row a model and a few for headers.
MAX_SHEET_ROWS = MAX_MODELS + 10
MAX_CELLS = 10_000_000
MAX_SHEETS = 500
# Empty cells that may be added to make ragged rows or sparse records a rectangle.
MAX_PADDING = 5_000_000
MAX_UNPACKED_BYTES = 200 * 2**20
MAX_JSON_DEPTH = 32
MAX_FILES = 10_000


def check_size(size: int) -> None:
    """Refuse a file of too many bytes."""
    if size > MAX_BYTES:
        raise InputError(
            f"The file is larger than {MAX_BYTES // 2**20} MB; remove rows or columns from it."
        )


def check_files(count: int, size: int) -> None:
    """Refuse too many files at once, or too many bytes in all."""
    if count > MAX_FILES:
        raise InputError(f"There are more than {MAX_FILES:,} files; give only those you need.")
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The files hold more than {MAX_UNPACKED_BYTES // 2**20} MB in all; give only those you need."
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


def check_cells(count: int) -> None:
    """Refuse too many cells in a format that is read cell by cell."""
    if count > MAX_CELLS:
        raise InputError(
            f"The file has more than {MAX_CELLS:,} cells; remove some, or save the table as CSV."
        )


def check_sheet_rows(count: int) -> None:
    """Refuse too many rows in a workbook or a document."""
    if count > MAX_SHEET_ROWS:
        raise InputError(
            f"The table has more than {MAX_MODELS:,} rows, the limit for models; remove some, "
            "or save it as CSV if it has several rows a model."
        )


def check_sheets(count: int) -> None:
    """Refuse too many sheets or tables in one file."""
    if count > MAX_SHEETS:
        raise InputError(
            f"The file has more than {MAX_SHEETS} sheets or tables; keep only those you need."
        )
