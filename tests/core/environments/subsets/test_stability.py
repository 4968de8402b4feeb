import numpy as np
import pytest

from tests.support.environments import sites, study_of


def test_the_change_is_the_distance_between_the_pooled_fit_and_each_sources_own():
    table = sites()
    study, source = study_of(table), table[table.site != "north"]

    def design(rows, subset):
        return np.column_stack([np.ones(len(rows)), rows[["a", "b", "c"]].iloc[:, list(subset)]])

    def fit(rows, subset):
        return np.linalg.lstsq(design(rows, subset), rows.y, rcond=None)[0]

    for subset, change in zip(study.candidates.subsets, study.stability.changes, strict=True):
        squares = [
            np.mean((design(rows, subset) @ (fit(rows, subset) - fit(source, subset))) ** 2)
            for _, rows in source.groupby("site")
        ]
        assert change == pytest.approx(np.mean(squares) ** 0.5)


def test_the_subsets_with_the_cause_and_without_the_drifting_effect_are_the_most_stable():
    study = study_of(sites(2000))
    assert {study.candidates.subsets[at] for at in study.stability.order[:2]} == {(0,), (0, 2)}


def test_tiny_environments_have_no_stability():
    assert study_of(sites(6)).stability is None
