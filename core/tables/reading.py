"""How a file was read: the value that each of `read_table`'s options took, and what else it could."""

from dataclasses import dataclass

LAYOUTS = ("wide", "transposed", "long")


@dataclass(frozen=True)
class Reading:
    """Passing these values back to `read_table` gives the same table.

    `form` is "delimited", "xlsx", "json", "jsonl", "markdown", "latex", "html" or "aligned".
    `sheets` names a workbook's
    sheets or a document's tables. `headers` are the columns as the file has them, of which
    `value_columns` hold numbers. `preview` has the file's first rows as text, each with the number
    that `header_row` would need to name it. `is_plain` says that there was nothing to decide: one
    table, one row a model, under one header in the first row.
    """

    form: str = "delimited"
    layout: str = "wide"
    header_row: int | None = None
    sheet: str | None = None
    model_column: str | None = None
    benchmark_column: str | None = None
    value_column: str | None = None
    sheets: tuple[str, ...] = ()
    headers: tuple[str, ...] = ()
    value_columns: tuple[str, ...] = ()
    preview: tuple[tuple[int, tuple[str, ...]], ...] = ()
    is_plain: bool = True
