"""Making arrays read-only, so that a cached result can be shared between callers."""

from typing import TypeVar

import numpy as np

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
