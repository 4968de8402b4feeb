"""The built-in example is consistent, and shows what it is there to show."""

import moocore
import numpy as np
import pytest

from paretoscope.core import InputError
from paretoscope.core.examples import example_items, example_table, sample_digit


def test_the_table_holds_the_item_means():
    scores, items = example_table().scores, example_items()
    assert tuple(scores.index) == items.names
    assert tuple(scores.columns) == items.benchmarks
    for condition in items.benchmarks:
        accuracy = 100 * (1 - items.errors[condition].mean(axis=1))
        np.testing.assert_allclose(scores[condition], accuracy, rtol=0, atol=1e-9)


def test_every_column_is_read_as_a_benchmark_where_higher_is_better():
    table = example_table()
    assert list(table.benchmarks) == ["clean", "noise", "rotation", "shift", "blur", "occlusion"]
    assert all(table.higher_is_better[column] for column in table.benchmarks)


def test_the_targets_are_measured_but_kept_out_of_the_table():
    items = example_items()
    assert len(items.targets) == 3
    assert not set(items.targets) & set(example_table().scores.columns)
    assert tuple(items.errors) == items.benchmarks + items.targets
    for errors in items.errors.values():
        assert errors.dtype == bool
        assert errors.shape == (len(items.names), 1000)


def test_the_shared_record_cannot_be_changed():
    items = example_items()
    with pytest.raises(ValueError, match="read-only"):
        items.errors["clean"][0, 0] = True
    with pytest.raises(TypeError):
        items.errors["clean"] = None


def test_names_are_distinct_and_fit_in_a_figure():
    names = example_items().names
    assert len(set(names)) == len(names)
    assert max(map(len, names)) <= 25


def test_the_models_specialise():
    scores = example_table().scores.to_numpy()
    assert moocore.is_nondominated(scores, maximise=True).sum() >= 30
    largest_deficit = (scores.max(axis=0) - scores).max(axis=1)
    assert largest_deficit.min() > 10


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
