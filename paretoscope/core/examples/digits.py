"""The built-in example: small digit classifiers, measured under several test conditions."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType

import numpy as np

from paretoscope import ROOT
from paretoscope.core.arrays import Mask
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.readonly import read_only
from paretoscope.core.tables import BenchmarkTable, read_table

EXAMPLE_PATH = ROOT / "assets" / "example" / "digits.csv"
_ITEMS_PATH = EXAMPLE_PATH.with_name("digits_items.npz")


@dataclass(frozen=True, eq=False)
class ExampleItems:
    """Which test image each model of the example got wrong, under each condition."""

    names: tuple[str, ...]
    """The models, in the order of the table's rows."""
    benchmarks: tuple[str, ...]
    """The conditions that are the table's columns."""
    targets: tuple[str, ...]
    """The conditions kept out of the table, to play the part of a new task."""
    errors: Mapping[str, Mask]
    """For each condition, a read-only array of models × items: true where the model is wrong."""

    def target_errors(self, task: str) -> Mask:
        """The `errors` on `task`. Raises `InputError` unless that is one of the `targets`."""
        if task not in self.targets:
            raise InputError(f"Unknown task {task!r}. Use one of {', '.join(self.targets)}.")
        return self.errors[task]


def example_table() -> BenchmarkTable:
    """Read the example's accuracies, in percent, just as an uploaded file is read.

    >>> example_table().scores.shape
    (210, 6)
    """
    return read_table(EXAMPLE_PATH)


@lru_cache(maxsize=1)
def example_items() -> ExampleItems:
    """Load the example's item-by-item results. All callers share one read-only record.

    >>> items = example_items()
    >>> items.targets
    ('dropout', 'bold', 'photo')
    >>> items.errors["photo"].shape
    (210, 1000)
    """
    with np.load(_ITEMS_PATH, allow_pickle=False) as stored:
        names, benchmarks, targets = (
            tuple(stored[key].tolist()) for key in ("names", "benchmarks", "targets")
        )
        bits = np.unpackbits(stored["packed_errors"], axis=2, count=int(stored["n_items"]))
    errors = read_only(bits.astype(bool))
    by_condition = dict(zip(benchmarks + targets, errors, strict=True))
    return ExampleItems(names, benchmarks, targets, MappingProxyType(by_condition))
