"""The data that the page opens with."""

import numpy as np
import pandas as pd

from paretoscope.core.invariance.models import default_scm

_SOURCE_SHIFTS = (0, 0.5, 1)
_TARGET_SHIFT = 7
_ROWS_PER_ENVIRONMENT = 1500


def example_csv() -> bytes:
    """Three source environments and a far target, drawn from the default causal model."""
    scm, rng = default_scm(), np.random.default_rng(0)
    parts = []
    for shift in (*_SOURCE_SHIFTS, _TARGET_SHIFT):
        features, response = scm.sample(_ROWS_PER_ENVIRONMENT, shift, rng)
        part = pd.DataFrame(features, columns=list(scm.features)).assign(Y=response)
        part.insert(0, "environment", f"shift {shift}")
        parts.append(part.round(4))
    return pd.concat(parts).to_csv(index=False).encode()
