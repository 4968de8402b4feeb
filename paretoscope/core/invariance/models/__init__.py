"""Linear Gaussian causal models, and the shifts that change them.

`scm` defines a model and its exact risks, and `presets` has ready-made ones. `graph` decides which
subsets of the features are invariant, `editing` changes a model, and `describe` words a path.
"""

from .describe import path_text
from .editing import NEW_WEIGHT, Arrow, arrows, with_arrows, with_shifts
from .graph import is_invariant, open_path, shifted_nodes
from .presets import PRESETS, default_scm
from .scm import RESPONSE, SCM, Shift, ShiftKind
from .subsets import Subset, as_subsets

__all__ = [
    "NEW_WEIGHT",
    "PRESETS",
    "RESPONSE",
    "SCM",
    "Arrow",
    "Shift",
    "ShiftKind",
    "Subset",
    "arrows",
    "as_subsets",
    "default_scm",
    "is_invariant",
    "open_path",
    "path_text",
    "shifted_nodes",
    "with_arrows",
    "with_shifts",
]
