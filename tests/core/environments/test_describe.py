from dataclasses import replace

import pytest

from paretoscope.core import fit_target
from paretoscope.core.environments import data, describe
from paretoscope.core.environments.example import EXAMPLE_ROLES, example_csv
from paretoscope.core.environments.verdicts import InvarianceVerdict
from tests.support.environments import cameras, sites, study_of


@pytest.mark.parametrize(
    ("verdict", "phrase"),
    [
        (InvarianceVerdict("untested", 3, 8), "untested"),
        (InvarianceVerdict("all rejected", 60, 8), "invariance between the source and 60 target"),
        (InvarianceVerdict("inconclusive", 60, 8, 8), "detects no shift"),
        (InvarianceVerdict("inconclusive", 60, 8, 8, (), 2, 1), "no shift among the sources"),
        (InvarianceVerdict("inconclusive", 60, 8, 3), "share no feature"),
        (InvarianceVerdict("found", 60, 8, 2, ("a",), 2, 1), "(1 also against the target)"),
    ],
)
def test_each_result_of_the_test_has_its_sentence(verdict, phrase):
    assert phrase in describe.invariance(verdict)


@pytest.mark.parametrize(
    ("table", "opening"),
    [(cameras(600), "Yes, "), (cameras(600, noise=0.5), "No, "), (cameras(14), "Can't tell ")],
)
def test_the_answer_comes_first_and_gives_the_computed_figures(table, opening):
    fit = fit_target(table, n=20 if len(table) > 700 else 9)
    text = " ".join(describe.finding(fit.study, fit.verdict))
    assert text.startswith(opening)
    ratio = (fit.verdict.subsets_error / fit.verdict.deciding.baseline_error) ** 0.5
    assert f"{abs(ratio - 1):.0%} {'higher' if ratio > 1 else 'lower'}" in text
    lead, what_if = repr(fit).split(" With only ")
    assert lead == repr(fit_target(table))
    assert f"typical error of {fit.expected_error**0.5:.3g}" in lead
    assert f"{fit.verdict.subsets_error**0.5:.3g} with it" in what_if


def test_an_open_answer_quotes_the_best_plain_estimator():
    fit = fit_target(cameras(14, noise=0.5), n=4)
    errors = fit.study.mean_errors(4)
    assert fit.helped == "can't tell"
    assert errors["source"] < errors["ridge"]
    assert "with the source model" in describe.finding(fit.study, fit.verdict)[1]


@pytest.mark.slow
def test_a_lead_that_the_choice_takes_away_is_explained():
    fit = fit_target(example_csv(), n="all", **EXAMPLE_ROLES)
    found = fit.verdict
    assert found.lowest_subsets_error < found.deciding.baseline_error < found.subsets_error
    gain = found.deciding.gain
    most = 1 - (1 - (gain.value + gain.margin) / found.deciding.baseline_error) ** 0.5
    assert f"allowing for luck. A gain of up to {most:.0%} is not" in repr(fit)
    assert "perhaps by luck" in describe.explanation(fit.study, found, "all")


def test_a_yes_quotes_the_strongest_rival():
    fit = fit_target(cameras(600, noise=3), n=3)
    errors = fit.study.mean_errors(3)
    assert (fit.helped, errors["source"] < errors["ridge"]) == ("yes", True)
    assert repr(fit).endswith(f"{errors['source'] ** 0.5:.3g} with the source model.")


@pytest.mark.parametrize(("fewer", "outlook"), [(100, "may help"), (20, "would gain little")])
def test_the_outlook_for_more_rows_allows_for_the_size_of_the_last_step(fewer, outlook):
    fit = fit_target(cameras())
    final = replace(fit.final, n=200, expected_error=1.0)
    before = replace(final, n=fewer, expected_error=1.1)
    assert describe.with_more_rows(fit.study, before, final).endswith(f"{outlook}.")


@pytest.mark.parametrize("screen", [None, 5])
def test_no_two_subsets_have_the_same_name(screen):
    study = study_of(cameras(), target="target", screen=screen)
    names = [describe.subset_name(study, subset) for subset in study.candidates.subsets]
    assert len(set(names)) == len(names)
    assert ("the 5 screened" if screen else "all but {soil}") in names


def test_caveats_are_given_only_where_they_apply():
    study = study_of(sites(drift=6), features=["a", "c"])
    assert "target only needs 3" in describe.too_few_rows(study, 2)
    assert "all subsets" in describe.collection_fallback(study, "accepted")
    assert describe.too_few_rows(study, 8) == describe.collection_fallback(study, "all") == ""


@pytest.mark.parametrize("kind", data._COLUMN_NOTES)
def test_a_note_names_its_columns_as_they_are_written(kind):
    assert "“{a}”" in data.column_notes(kind, ["{a}"])[0].text
