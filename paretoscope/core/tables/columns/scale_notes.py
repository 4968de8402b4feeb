"""Put the doubts about the columns' scales into sentences."""

from collections.abc import Mapping

from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named

from .units import ScaleCheck
from .vocabulary import words_of

_RANGE_NAMES = {"fraction": "0–1", "marks": "0–10", "percent": "0–100", "": "another"}


def scale_doubts(check: ScaleCheck, shown: Mapping[str, str]) -> Notes:
    """Word the findings of `check`, calling each column by its name in `shown`."""

    def columns(names: list[str], limit: int = 5) -> str:
        return named([shown[name] for name in names], limit=limit)

    notes = Notes()
    if check.mixed:
        notes.doubt(
            "scales",
            f"In {columns(check.mixed)}, some values look like fractions (0–1) and others like "
            "percentages (0–100). All were taken as written; if that is wrong, write them on one scale.",
            [shown[name] for name in check.mixed],
        )
    if check.extremes:
        scales = [f"up to {size:.4g} in {columns([name])}" for name, size in check.extremes.items()]
    else:
        ranges = {_RANGE_NAMES.get(unit, unit): names for unit, names in check.differing.items()}
        # A loss is its own unit, and "rmse in RMSE" would say nothing.
        own = [unit for unit, names in ranges.items() if unit == words_of(shown[names[0]])]
        scales = [
            f"{scale} in {columns(ranges[scale], limit=3)}"
            for scale in sorted(ranges)
            if scale not in own
        ]
        if own:
            scales.append(f"its own in {columns([n for unit in own for n in ranges[unit]])}")
    if scales:
        notes.doubt(
            "scales",
            f"The scales differ: {', '.join(scales)}. Raw gaps in them cannot be compared, so "
            "together they are scaled by range unless you choose otherwise.",
        )
    if check.low:
        notes.doubt(
            "scales",
            f"No value exceeds 10 in {columns(check.low)}, read as percentages like the other "
            "scores; if they are on a scale of their own, scale by range.",
            [shown[name] for name in check.low],
        )
    return notes
