import numpy as np
import pytest

from paretoscope.core import fit_target
from paretoscope.core.environments.methods import PLAIN_METHODS, competitors
from paretoscope.core.environments.verdicts import (
    WORTHWHILE,
    Comparison,
    invariance_verdict,
    verdict,
)
from paretoscope.core.significance import Difference
from tests.support.environments import cameras, sites, study_of
from tools.report_environments import simulation

TABLE = sites()
STUDY = study_of(TABLE)


def test_the_three_results_of_the_test_are_kept_apart():
    verdicts = [invariance_verdict(study_of(sites(seed=seed)), 30) for seed in range(20)]
    # At the 5% level the true subset is rejected now and then.
    assert sum((each.status, each.shared_features) == ("found", ("a",)) for each in verdicts) >= 16
    alike = study_of(TABLE.sample(frac=1, random_state=0).assign(site=TABLE.site.to_numpy()))
    assert invariance_verdict(alike, 30).status == "inconclusive"
    drifting = study_of(sites(drift=6), features=["a", "c"])
    assert invariance_verdict(drifting, 30).status == "all rejected"


def test_one_source_is_tested_against_the_target():
    study = study_of(TABLE[TABLE.site != "west"])
    assert invariance_verdict(study, 3).status == "untested"
    verdict = invariance_verdict(study, 60)
    assert (verdict.n_sources, verdict.n_accepted_by_both) == (None, None)
    assert verdict.n_accepted == len(study.target_tests(60).accepted)


@pytest.mark.parametrize(
    ("gain", "error", "answer"),
    [
        (0.3, 0.1, "yes"),
        (0.1, 0.1, "can't tell"),
        (-0.1, 0.1, "can't tell"),
        (-0.3, 0.1, "no"),
        (0.01, 0.001, "no"),
    ],
)
def test_a_gain_must_be_clear_and_worthwhile(gain, error, answer):
    difference = Difference.of(gain, standard_error=error, negligible=WORTHWHILE)
    assert Comparison("ridge", 1.0, difference).answer == answer


def test_invariance_helps_where_an_effect_breaks():
    study = study_of(cameras(600), target="target")
    found = verdict(study, 20)
    assert (found.helped, found.comparisons[0].baseline) == ("yes", "ridge")
    assert found.recommended not in PLAIN_METHODS
    assert found.expected_error >= study.scores(20)[found.recommended].mean
    assert found.interval[0] < 1.05 < found.interval[1]


def test_being_the_source_model_is_no_help_though_it_beats_ridge():
    found = verdict(study_of(cameras(600, noise=0.5), target="target"), 20)
    assert (found.helped, found.recommended) == ("no", "source")
    ridge, source = found.comparisons
    assert ridge.gain.value > 0 > source.gain.value


def test_a_shift_of_the_mean_is_for_ridge():
    table = cameras(600, noise=0.5)
    table.loc[table.site == "target", "y"] += 3
    found = verdict(study_of(table, target="target"), 30)
    assert (found.helped, found.recommended) == ("no", "ridge")


def test_a_tiny_target_cannot_tell():
    assert verdict(study_of(cameras(14), target="target"), 3).helped == "can't tell"


def test_what_is_best_with_few_rows_is_not_taken_home_if_all_rows_do_better():
    table = cameras(900)
    table.loc[table.site == "target", "y"] += 0.4 * table.a
    fit = fit_target(table, n=5)
    errors = fit.study.mean_errors(900)
    assert fit.recommended in ("erm", "aggregation")
    assert errors[fit.method] < 0.95 * errors[fit.recommended]
    assert errors[fit.method] <= (1 + WORTHWHILE) * min(errors[each] for each in competitors())


@pytest.mark.slow
def test_without_a_shift_it_does_not_say_yes_and_states_the_true_error():
    worlds = (simulation.world(simulation.Shift(), simulation.Design(60), s) for s in range(20))
    runs = [simulation.run(each, n=30) for each in worlds]
    assert sum(run.helped == "yes" for run in runs) <= 1
    stated, true = np.mean([(run.stated_error, run.true_error) for run in runs], axis=0)
    assert stated == pytest.approx(true, rel=0.15)
