import numpy as np

from paretoscope.core.pareto.learning import ExcessCurve, ExcessSeries


def test_samples_for_a_goal():
    ns = np.array([1, 100, 10_000])
    curve = ExcessCurve(ns, *[ns**-0.5] * 2, 1, 1, 0.0)
    assert [curve.samples_for(goal) for goal in (2, 0.5, 0.02, 0.001)] == [1, 4, 2500, None]


def series(means, standard_error):
    means, errors = np.array(means), np.full(len(means), standard_error)
    return ExcessSeries(np.arange(len(means)), means, errors, 100)


def test_a_clear_gain_is_beyond_the_noise():
    mine, rival = series([1, 1.9, 2.1, 3], 0.1), series([2, 2, 2, 2], 0.1)
    assert mine.gain_over(rival).sign.tolist() == [1, 0, 0, -1]
    assert (mine.leads_until(rival), mine.trails_from(rival)) == (0, 3)
    assert (mine.leads_until(mine), mine.trails_from(mine)) == (None, None)


def test_a_difference_at_one_point_of_curves_that_coincide_is_no_lead():
    mine, rival = series([2, 1, 3, 2], 0.1), series([2, 2, 2, 2], 0.1)
    assert (mine.leads_until(rival), mine.trails_from(rival)) == (None, None)


def test_a_clear_gain_is_over_five_percent_and_more_than_rounding():
    gain = series([0.96, 0.94, 0], 0).gain_over(series([1, 1, 1e-12], 0))
    assert gain.sign.tolist() == [0, 1, 0]


def test_a_goal_is_never_reached_only_if_the_best_model_misses_it():
    curve = ExcessCurve(np.array([1, 10]), *[np.array([0.5, 0.2])] * 2, 1, 1, best=0.1)
    assert [curve.never_reaches(goal) for goal in (0.3, 0.15, 0.05)] == [False, False, True]
