"""The built-in regression data, and which of them a link is about."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from paretoscope.core.caching import cached_property
from paretoscope.core.environments import (
    EXAMPLE_ROLES,
    SHIFTS_ROLES,
    Data,
    example_csv,
    read_data,
    shifts_csv,
)

_NAMING_PARAMETERS = ("response", "environment", "target", "feature", "log", "categorical")
_SHIFTS_NAME = re.compile(r"x\d+|y|environment|shift [\d.]+", re.I)


@dataclass(frozen=True, eq=False)
class Example:
    csv: Callable[[], bytes]
    roles: Mapping[str, str]
    description: str

    @cached_property
    def data(self) -> Data:
        return read_data(self.csv())


HARVESTS = Example(
    example_csv,
    EXAMPLE_ROLES,
    "In this simulated example, eight features cause the harvest and two camera readings reflect "
    "it. The new farm's cameras are far noisier.",
)
SHIFTS = Example(
    shifts_csv,
    SHIFTS_ROLES,
    "This example is drawn from the causal model of Part II, at three small shifts and a large one.",
)


def example_for(link: Mapping[str, Sequence[str]]) -> Example:
    """The example that the choices in `link` are about.

    Links from before the harvests are about the shifts. Such a link names one of their columns or
    environments, or has a `screen` and no name at all.
    """
    names = [text.strip() for key in _NAMING_PARAMETERS for text in link.get(key, ())]
    is_older = any(map(_SHIFTS_NAME.fullmatch, names)) if names else "screen" in link
    return SHIFTS if is_older else HARVESTS
