from paretoscope.core.environments import error_verdict, invariance_verdict
from tests.support.environments import sites, study_of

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


def test_the_leader_is_the_better_guarded_estimator():
    errors, verdict = STUDY.mean_errors(30), error_verdict(STUDY, 30)
    assert verdict.error == errors[verdict.leader] == min(errors["two_stage"], errors["shrinkage"])
    signs = {each.baseline: each.difference.sign for each in verdict.comparisons}
    assert list(signs) == ["target_only", "source"]
    assert signs["source"] == -1


def test_with_very_few_rows_erm_leads_and_meets_only_the_source_model():
    verdict = error_verdict(STUDY, 3)
    assert verdict.leader == "erm"
    assert [each.baseline for each in verdict.comparisons] == ["source"]
