import numpy as np
import pytest

from paretoscope.core import InputError
from paretoscope.core.examples import example_items, sample_digit


def test_every_condition_of_the_example_has_a_digit_of_its_own():
    digits = np.array([sample_digit(name) for name in example_items().errors])
    assert digits.shape == (9, 8, 8)
    assert (digits.min(), digits.max()) == (0, 1)
    assert len(np.unique(digits, axis=0)) == 9


def test_the_digits_show_what_their_names_say():
    clean = sample_digit("clean")
    for name in ("dropout", "occlusion"):
        changed = sample_digit(name) != clean
        assert changed.any()
        assert not sample_digit(name)[changed].any()
    assert (sample_digit("bold") >= clean).all()


def test_an_unknown_condition_is_refused():
    with pytest.raises(InputError, match="Use one of clean"):
        sample_digit("sepia")
