import causalicp
import numpy as np
import pytest
from numpy.testing import assert_allclose

from paretoscope.core.errors import InputError
from paretoscope.core.invariance.candidates import all_subsets, invariance_tests
from paretoscope.core.invariance.models import PRESETS

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SUBSETS = all_subsets(range(4))


def draw(preset, shifts=(0, 1, 2), n=300):
    rng = np.random.default_rng(0)
    samples = [PRESETS[preset].scm.sample(n + 17 * at, s, rng) for at, s in enumerate(shifts)]
    return [(X[:, :4], y) for X, y in samples]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("shifts", [(0, 2), (0, 0.5, 1)])
def test_it_agrees_with_causalicp(preset, shifts):
    environments = draw(preset, shifts)
    ours = invariance_tests(environments, SUBSETS)
    theirs = causalicp.fit([np.c_[X, y] for X, y in environments], 4, alpha=0.05)
    assert set(ours.accepted) == {tuple(sorted(each)) for each in theirs.accepted_sets}
    assert ours.estimate == (None if theirs.estimate is None else tuple(sorted(theirs.estimate)))
    if ours.accepted:  # Its p-value for a feature is the largest among the subsets without it.
        for feature in range(4):
            without = [feature not in subset for subset in SUBSETS]
            assert ours.p_values[without].max() == pytest.approx(theirs.pvalues[feature], abs=1e-9)


@pytest.mark.parametrize(
    ("preset", "status", "estimate"),
    [
        ("covariate", "found", (0,)),
        ("default", "inconclusive", ()),
        ("response", "all rejected", None),
    ],
)
def test_the_three_outcomes_are_kept_apart(preset, status, estimate):
    tests = invariance_tests(draw(preset, n=2000), SUBSETS)
    assert (tests.status, tests.estimate) == (status, estimate)


def test_one_usable_environment_is_inconclusive():
    first, (X, y), _ = draw("response")
    tests = invariance_tests([(X[:1], y[:1]), first], [[0, 1]])
    assert (tests.status, tests.estimate, tests.is_tested) == ("inconclusive", (), False)


def test_units_offsets_and_copied_columns_change_nothing():
    environments = draw("covariate")
    changed = [(np.c_[X * 1e-6, X + 1e6], 1e4 * y + 1e9) for X, y in environments]
    doubled = [(*subset, *(at + 4 for at in subset)) for subset in SUBSETS]
    expected = invariance_tests(environments, SUBSETS).p_values
    assert_allclose(invariance_tests(changed, doubled).p_values, expected, atol=1e-6)


def test_an_exact_fit_is_accepted():
    exact = [(X, 0.3 * X[:, 0] + 0.1) for X, _ in draw("covariate")]
    assert invariance_tests(exact, SUBSETS).accepted == tuple(s for s in SUBSETS if 0 in s)
    constant = [(X, np.full(len(X), 0.1)) for X, _ in exact]
    assert invariance_tests(constant, SUBSETS).accepted == SUBSETS


@pytest.mark.parametrize(
    ("environments", "message"),
    [
        ([], "pairs"),
        ([1, 2], "pairs"),
        ([([[1, 2]], [1]), ([[1]], [1])], "environment 1 has 1 features"),
        ([([[1, np.nan]], [1])], "missing"),
    ],
)
def test_bad_input_is_explained(environments, message):
    with pytest.raises(InputError, match=message):
        invariance_tests(environments, [[0]])
