"""The built-in data: made-up harvests from four farms."""

import numpy as np
import pandas as pd

EXAMPLE_ROLES = {"response": "harvest", "environment": "farm", "target": "New farm"}
# For each farm: its fields, its mean rain, and the noise of its two cameras.
_FARMS = {
    "Hill farm": (600, 560, 3, 8),
    "River farm": (600, 640, 4, 4),
    "Coast farm": (600, 600, 8, 3),
    "New farm": (200, 580, 25, 30),
}
_SOILS = {"loam": 0.0, "clay": -0.6, "sand": -1.2}


def example_csv() -> bytes:
    """Eight features cause the harvest in the same way everywhere. Two camera readings are its effects.

    The readings predict well at the three old farms, but the new farm has far noisier cameras.
    """
    rng = np.random.default_rng(0)
    parts = [_farm(name, *settings, rng=rng) for name, settings in _FARMS.items()]
    return pd.concat(parts).round(2).to_csv(index=False).encode()


def _farm(
    name: str,
    fields: int,
    mean_rain: float,
    drone: float,
    satellite: float,
    rng: np.random.Generator,
) -> pd.DataFrame:
    causes = {
        "rain": rng.normal(mean_rain, 80, fields),
        "sunshine": rng.normal(1500, 120, fields),
        "fertiliser": rng.normal(140, 25, fields),
        "seed density": rng.normal(300, 40, fields),
        "weeds": rng.uniform(0, 20, fields),
        "slope": rng.uniform(0, 12, fields),
        "sowing day": rng.normal(100, 8, fields),
    }
    soil = rng.choice(list(_SOILS), fields, p=[0.5, 0.3, 0.2])
    effects = [0.007, 0.004, 0.02, 0.012, -0.08, -0.14, -0.06]
    harvest = np.column_stack(list(causes.values())) @ effects - 1
    harvest += np.array([_SOILS[each] for each in soil]) + rng.normal(0, 0.6, fields)
    readings = {
        "drone image": 150 + 10 * (harvest - 8) + rng.normal(0, drone, fields),
        "satellite image": 150 + 10 * (harvest - 8) + rng.normal(0, satellite, fields),
    }
    return pd.DataFrame({"farm": name, **causes, "soil": soil, **readings, "harvest": harvest})
