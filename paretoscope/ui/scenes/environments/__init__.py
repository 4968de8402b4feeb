"""The page /environments: how to predict in a target, on a visitor's own data.

`state` holds the data and the choices made about it. `scene` gives the answer, with the pictures in
`errors`, and `stability` shows which subsets of the features behave the same everywhere.
"""

from .scene import KEY, environments_scene, fit_of
from .stability import stability_scene

__all__ = ["KEY", "environments_scene", "fit_of", "stability_scene"]
