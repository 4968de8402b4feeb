"""A scene's settings, each declared once. Controls, links, reset and tests all work from these."""

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import pairwise
from typing import Any

Values = Mapping[str, Any]
"""Values of settings, by their keys."""

_MAX_CURVE_POINTS = 8
_MAX_ROUND_STEPS = 200
_MAX_QUOTED = 40
_MAX_SEARCH = 500
_NUMBER = r"-?\d{1,25}(\.\d{1,25})?(e[-+]?\d\d?)?"
_ZOOMED = rf"[\w-]{{1,40}}:{_NUMBER}((,{_NUMBER}){{3}}|(,{_NUMBER}){{5}})"


@dataclass(frozen=True)
class Setting:
    """What all settings have. `key` is also the URL parameter, and so is public."""

    key: str
    label: str
    _: KW_ONLY
    default: Any = None
    help: str = ""
    when: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """Show the control only while each of these settings has one of the listed values."""
    clears: tuple[str, ...] = ()
    """Settings that return to their defaults when the user changes this one."""
    aside: bool = False
    """Put the control beside the headline, where the row of controls is full."""
    shared: bool = False
    """Whether the value carries over to other scenes with a shared setting of this key."""
    for_editing: bool = False
    """Whether it only says what a click does. A saved page takes no clicks, and has the default."""

    def accept(self, raw: Any) -> Any:
        """The nearest allowed value to what a link or a browser sent; ValueError if none is."""
        raise NotImplementedError

    def text(self, value: Any) -> str:
        """The value as a link holds it."""
        return str(value)

    def offers(self, value: Any) -> bool:
        """Whether the value is one of the scene's own, and not one that a user typed or drew."""
        return bool(value == self.default)

    def control(self) -> dict[str, Any]:
        """What the browser needs to build the control."""
        return {
            "kind": type(self).__name__.lower(),
            "key": self.key,
            "label": self.label,
            "help": self.help,
            "when": self.when,
            "clears": self.clears,
            "aside": self.aside,
        }

    def is_shown(self, values: Values) -> bool:
        """Whether the control is on the page while the scene has these values."""
        return all(values[key] in allowed for key, allowed in self.when.items())


@dataclass(frozen=True)
class Slider(Setting):
    """A number from increasing `stops`.

    With the default None, the slider shows its entry in `Frame.follow` until the user moves it.
    """

    stops: Sequence[float]
    _: KW_ONLY
    free: bool = False
    """Whether a typed or linked value may lie between the stops, or above them."""
    plays: tuple[float, float] | None = None
    """Where the play button starts and ends, if not from the first stop up to the last."""

    def accept(self, raw: Any) -> float:
        value = float(raw.replace(",", ".") if isinstance(raw, str) else raw)
        if not math.isfinite(value):
            raise ValueError(raw)
        if self.free and value > self.stops[0]:
            return round(value) if isinstance(self.stops[0], int) else value
        value = min(max(value, self.stops[0]), self.stops[-1])
        return min(self.stops, key=lambda stop: abs(stop - value))

    def text(self, value: Any) -> str:
        return f"{value:.12g}"

    def offers(self, value: Any) -> bool:
        return value == self.default or value in self.stops

    def control(self) -> dict[str, Any]:
        return {**super().control(), "stops": list(self.stops), "plays": self.plays}


@dataclass(frozen=True)
class Choice(Setting):
    """One of `options`, which maps each value to its label (plain text)."""

    options: Mapping[str, str]
    _: KW_ONLY
    menu: bool = False
    """A drop-down menu in place of a row of buttons."""
    tabs: int = 0
    """Show this many options as tabs above the other controls, and the rest in a menu."""

    def accept(self, raw: Any) -> str:
        if not isinstance(raw, str) or raw not in self.options:
            raise ValueError(raw)
        return raw

    def offers(self, value: Any) -> bool:
        return True

    def control(self) -> dict[str, Any]:
        options = list(self.options.items())
        return {**super().control(), "options": options, "menu": self.menu, "tabs": self.tabs}


@dataclass(frozen=True)
class Several(Setting):
    """Any of `options`, as chips to switch on and off. The value is a tuple, in their order."""

    options: Mapping[str, str]
    _: KW_ONLY
    colours: Mapping[str, str] = field(default_factory=dict)

    def accept(self, raw: Any) -> tuple[str, ...]:
        chosen = set(raw.split("-") if isinstance(raw, str) else raw) - {"", "none"}
        if not chosen <= self.options.keys():
            raise ValueError(raw)
        return tuple(option for option in self.options if option in chosen)

    def text(self, value: Any) -> str:
        return "-".join(value) or "none"

    def offers(self, value: Any) -> bool:
        return True

    def control(self) -> dict[str, Any]:
        chips = [(key, label, self.colours.get(key)) for key, label in self.options.items()]
        return {**super().control(), "options": chips}


@dataclass(frozen=True)
class Pick(Setting):
    """The number of a point that the user clicks in a figure. It has no control of its own."""

    def accept(self, raw: Any) -> int:
        index = int(raw)
        if index < 0:
            raise ValueError(raw)
        return index


@dataclass(frozen=True)
class Search(Setting):
    """Words that the user types, or a name that she clicks in a figure."""

    def accept(self, raw: Any) -> str:
        if not isinstance(raw, str):
            raise ValueError(raw)
        return raw.strip()[:_MAX_SEARCH]


@dataclass(frozen=True)
class Ranges(Setting):
    """Ranges that the user marks along a figure's axes, each as a name and its two ends."""

    def accept(self, raw: Any) -> tuple[tuple[str, float, float], ...]:
        try:
            given = json.loads(raw) if isinstance(raw, str) else raw
            ranges = tuple((str(name), float(low), float(high)) for name, low, high in given)
        except (RecursionError, OverflowError):
            raise ValueError(raw) from None
        if not all(-math.inf < low <= high < math.inf for _, low, high in ranges):
            raise ValueError(raw)
        return ranges

    def text(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class Curve(Setting):
    """The inner points of a curve that falls from (0, 1) to (1, 0), dragged in a figure."""

    def accept(self, raw: Any) -> tuple[tuple[float, float], ...]:
        pairs = [pair.split("_") for pair in raw.split("-")] if isinstance(raw, str) else raw
        points = tuple((round(float(x), 2), round(float(y), 2)) for x, y in pairs)
        path = pairwise([(0.0, 1.0), *points, (1.0, 0.0)])
        is_falling = all(x0 < x1 and y0 > y1 for (x0, y0), (x1, y1) in path)
        if not (is_falling and 1 <= len(points) <= _MAX_CURVE_POINTS):
            raise ValueError(raw)
        return points

    def text(self, value: Any) -> str:
        return "-".join(f"{x:g}_{y:g}" for x, y in value)


@dataclass(frozen=True)
class Zoom(Setting):
    """How figures were zoomed or turned, as in "front:0,0.5,0,0.5". assets/web/chart.js applies it."""

    def accept(self, raw: Any) -> str:
        if not re.fullmatch(rf"({_ZOOMED}(;{_ZOOMED}){{0,20}})?", raw, re.ASCII):
            raise ValueError(raw)
        return str(raw)


ZOOM = Zoom("zoom", "Zoom", default="")


def steps(low: float, high: float, step: float) -> tuple[float, ...]:
    """Evenly spaced stops, both ends included, without floating-point noise in their last digits."""
    stops = (low + step * index for index in range(round((high - low) / step) + 1))
    return tuple(stop if isinstance(stop, int) else float(f"{stop:.12g}") for stop in stops)


def round_steps(reach: float) -> tuple[float, ...]:
    """From 0 to a little past `reach`, in 80 to 200 steps of 1, 2 or 5 times a power of ten."""
    reach = reach if reach > 0 else 1.0
    power = 10.0 ** math.floor(math.log10(reach / _MAX_ROUND_STEPS))
    round_sizes = (power * factor for factor in (1, 2, 5, 10))
    step = next(size for size in round_sizes if reach / size <= _MAX_ROUND_STEPS)
    # The slider ends at a whole number of tens of steps, at least 5% past `reach`.
    tens = math.ceil(reach * 1.05 / step / 10)
    return steps(0.0, step * 10 * tens, step)


def resolve(settings: Iterable[Setting], given: Values) -> dict[str, Any]:
    """A value for every setting: the given one where it is allowed, else the default."""
    return {
        setting.key: _accept_or_default(setting, given.get(setting.key)) for setting in settings
    }


def _accept_or_default(setting: Setting, raw: Any) -> Any:
    try:
        return setting.default if raw is None else setting.accept(raw)
    except (TypeError, ValueError):
        return setting.default


def to_link(settings: Iterable[Setting], values: Values) -> dict[str, str]:
    """The URL parameters of these values. Defaults are left out."""
    return {s.key: s.text(values[s.key]) for s in settings if values[s.key] != s.default}


def link_problems(
    settings: Iterable[Setting], link: Mapping[str, str], *, impossible_only: bool = False
) -> list[str]:
    """One sentence for each parameter of a link that cannot be taken as it stands.

    With `impossible_only`, a value that only has to move to a slider's nearest stop is no problem.
    """
    problems = []
    for setting in settings:
        raw = link.get(setting.key)
        if raw is None:
            continue
        given = f"The link's {setting.key}={raw[:_MAX_QUOTED]}"
        try:
            value = setting.accept(raw)
        except (TypeError, ValueError):
            problems.append(
                f"{given} is not a possible value{'.' if impossible_only else ', so the default is shown.'}"
            )
            continue
        if impossible_only:
            continue
        if isinstance(setting, Slider) and not math.isclose(value, float(raw.replace(",", "."))):
            problems.append(f"{given} is not on the slider, so {setting.text(value)} is shown.")
    return problems
