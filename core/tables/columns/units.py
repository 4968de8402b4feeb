"""Which unit each column is measured in, and which columns share one."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from paretoscope.core.phrases import named
from paretoscope.core.tables.cells import MIXED

from .vocabulary import names_grade, names_rate, stated_unit

_LIKE_MAGNITUDE = 5.0
_SMALL = 10
_CLEARLY_PERCENT = 30
_GRADE = "marks"
_SCORE_ROLES = ("benchmark", "average", "mirror", "constant")
_SPELLED = {"%": "percent", "ms": "milliseconds", "s": "seconds", "min": "minutes", "h": "hours"}
_RANGES = {"fraction": "0–1", _GRADE: "0–10", "percent": "0–100", "": "another"}


def are_comparable(scores: pd.DataFrame, units: Mapping[str, str]) -> bool:
    kinds = set(units.values())
    if kinds != {""}:
        return len(kinds) <= 1 and (MIXED not in kinds or len(units) == 1)
    scores = scores[list(units)]
    sizes = scores.abs().max()
    sizes = sizes[sizes > 0]
    if sizes.empty or sizes.max() / _LIKE_MAGNITUDE <= sizes.min():
        return True
    return bool(sizes.max() <= _SMALL and all(_is_whole(scores[name]) for name in scores))


def guess_units(
    scores: pd.DataFrame, roles: Mapping[str, str], symbols: Mapping[str, str]
) -> dict[str, str]:
    """Each column's unit: from its cells' sign, its header, or its range among its neighbours."""
    units, tops = {}, {}
    for name in scores.columns:
        symbol = symbols.get(name, "")
        unit = _SPELLED.get(symbol, symbol) or stated_unit(name, roles[name])
        if not unit and roles[name] in ("rank", "count", "date"):
            unit = roles[name]
        units[name] = unit
        if not unit and roles[name] in _SCORE_ROLES:
            top = float(scores[name].max())
            if scores[name].min() >= 0 and top <= 100:
                tops[name] = top
    # A column that tops out at 4 is a hard benchmark beside percentages, and unknown otherwise.
    highest = max(tops.values(), default=0.0)
    percent = highest > _SMALL or "percent" in units.values()
    far_above = highest > _CLEARLY_PERCENT or "percent" in units.values()
    for name, top in tops.items():
        if top > _CLEARLY_PERCENT and _mixes_scales(scores[name]):
            units[name] = MIXED
        elif percent and 1 < top <= _SMALL and _is_grade(name, scores[name], far_above):
            units[name] = _GRADE
        elif top > 1 or (highest > 1 and _is_whole(scores[name])):
            units[name] = "percent" if percent else ""
        elif percent or not 1 < highest <= 2:
            units[name] = "fraction"
    return units


def scale_doubts(
    scores: pd.DataFrame, units: Mapping[str, str], symbols: Mapping[str, str]
) -> list[str]:
    """Warn of scores that are, or may be, on another scale than the others in `units`."""
    doubts = []
    if mixed := [name for name, unit in units.items() if unit == MIXED and name not in symbols]:
        doubts.append(
            f"In {named(mixed)}, some values look like fractions (0–1) and others like percentages "
            "(0–100). All were taken as written; if that is wrong, write them on one scale."
        )
    units = {name: unit for name, unit in units.items() if unit != MIXED}
    if not are_comparable(scores, units):
        groups: dict[str, list[str]] = {}
        for name, unit in units.items():
            groups.setdefault(_RANGES.get(unit, unit), []).append(name)
        scales = ", ".join(f"{s} in {named(names, limit=3)}" for s, names in sorted(groups.items()))
        if len(groups) == 1:
            tops = scores[list(units)].abs().max()
            scales = ", ".join(
                f"up to {tops[name]:.4g} in {named([name])}"
                for name in (str(tops[tops > 0].idxmin()), str(tops.idxmax()))
            )
        doubts.append(
            f"The scales differ: {scales}. Raw gaps in them cannot be compared, so together they "
            "are scaled by range unless you choose otherwise."
        )
    tops_of = {name: scores[name].max() for name, unit in units.items() if unit == "percent"}
    low = [
        name
        for name, top in tops_of.items()
        if top <= _SMALL and name not in symbols and "%" not in name and not names_rate(name)
    ]
    if low and max(tops_of.values()) > _CLEARLY_PERCENT:
        doubts.append(
            f"No value exceeds 10 in {named(low)}, read as percentages like the other scores; "
            "if they are on a scale of their own, scale by range."
        )
    return doubts


def _is_grade(name: str, column: pd.Series, far_above: bool) -> bool:
    """Whether scores up to 10 are marks, which crowd the top, rather than low percentages."""
    return names_grade(name) or (far_above and not names_rate(name) and column.median() >= 5)


def _mixes_scales(column: pd.Series) -> bool:
    """Whether a column falls into values up to 1 and values about a hundred times those."""
    values = column.to_numpy()
    low = values[(values > 0) & (values < 1)]
    if not len(low):
        return False
    lowest_high = values[values > 1].min()
    return bool(lowest_high > 2 * _SMALL and 100 * low.min() >= lowest_high / 2)


def _is_whole(column: pd.Series) -> bool:
    values = column.dropna().to_numpy(dtype=float)
    return bool((values == np.round(values)).all())
