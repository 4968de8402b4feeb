"""Take a table that has one row a model, or one row a run of a model."""

from .context import with_table_metric, with_units_rows
from .frame import TypedFrame
from .reshape import WideFrame


def from_wide(frame: TypedFrame, name_column: str | None) -> WideFrame:
    """Read the units and the metric of `frame`, whose models are named in `name_column`."""
    wide = with_units_rows(WideFrame(frame, name_column))
    is_corner = name_column == frame.text.columns[0]
    return with_table_metric(wide, frame, (name_column or "") if is_corner else "")
