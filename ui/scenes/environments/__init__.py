"""The page /environments: the invariance tests and the estimators, on a visitor's own data.

`state` holds the data and the choices made about it. `scene` draws the panels in `margins` and
`errors`, with the `readouts`.
"""

from .scene import KEY, environments_scene, rows_used
from .state import Dataset, Upload

__all__ = ["KEY", "Dataset", "Upload", "environments_scene", "rows_used"]
