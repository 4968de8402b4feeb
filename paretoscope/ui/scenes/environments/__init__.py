"""The scenes of /environments: whether invariance helps on a visitor's data, and which subsets do.

`scene` has the controls and the answer, `errors` the estimators' figures, and `subsets` those of the
subsets and the features.
"""

from .scene import KEY, environments_scene, fit_of
from .subsets import stability_scene

__all__ = ["KEY", "environments_scene", "fit_of", "stability_scene"]
