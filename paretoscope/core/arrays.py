"""The kinds of NumPy array that functions pass to one another, and how to share one safely."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

ArrayT = TypeVar("ArrayT", bound=np.ndarray)
RecordT = TypeVar("RecordT")


def read_only(array: ArrayT) -> ArrayT:
    """Make `array` read-only, and return it."""
    array.setflags(write=False)
    return array


def with_read_only_arrays(record: RecordT) -> RecordT:
    """Make every array among the fields of `record` read-only, and return the record."""
    for value in vars(record).values():
        if isinstance(value, np.ndarray):
            read_only(value)
    return record
