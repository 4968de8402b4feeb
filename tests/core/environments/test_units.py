"""Rows that depend on each other are found, and held out together."""

import numpy as np
import pandas as pd
import pytest

from paretoscope.core import InputError, fit_target
from paretoscope.core.environments import methods
from tests.support.environments import sites, study_of
from tests.support.tool_cases import FOLDER
from tools.report_environments.simulation import Design, Shift, rejects_causes, run, world

PATIENTS = pd.read_csv(FOLDER / "patients.csv")
NUMBERS = pd.factorize(PATIENTS.patient_id)[0]
UNNAMED = PATIENTS.drop(columns="patient_id")
ROLES = {"response": "y", "target": "T", "screen": 2}
TABLE = sites()


def test_the_error_is_that_on_new_patients():
    """The truth is measured by fitting without each half of the patients in turn."""
    fit, naive = fit_target(PATIENTS, **ROLES), fit_target(PATIENTS, rows="independent", **ROLES)
    errors = []
    for half in (0, 1):
        is_new = (PATIENTS.site == "T") & (half == NUMBERS % 2)
        new = PATIENTS[is_new]
        errors.append(np.mean((fit_target(PATIENTS[~is_new], **ROLES).predict(new) - new.y) ** 2))
    assert naive.final.interval[1] < np.mean(errors) < fit.final.interval[1]
    assert fit.expected_error > 2 * naive.expected_error
    assert fit.to_dict()["units"] == {"kind": "groups", "column": "patient_id", "count": 12}
    assert fit.doubts == []


@pytest.mark.parametrize("labels", [NUMBERS, [f"cow {each}" for each in NUMBERS]])
def test_a_group_is_found_by_its_values_alone_and_is_then_a_question(labels):
    table = UNNAMED.assign(k=labels).sample(frac=1, random_state=0)
    fit = fit_target(table, **ROLES)
    assert fit.expected_error == pytest.approx(fit_target(PATIENTS, **ROLES).expected_error)
    assert "k" not in fit.coef
    [question] = fit.questions
    answers = [option.read_options for option in question.options]
    assert answers == [{"group": "k"}, {"rows": "independent"}]
    assert all(fit_target(table, **ROLES, **each).questions == [] for each in answers)


def test_groups_are_found_across_two_files():
    source, target = (PATIENTS[(PATIENTS.site == "T") == side] for side in (False, True))
    fit = fit_target(source, target_data=target, response="y", screen=2)
    assert fit.expected_error == pytest.approx(fit_target(PATIENTS, **ROLES).expected_error, 0.01)


def test_a_measurement_that_marks_the_groups_is_not_called_a_group_itself():
    fit = fit_target(
        UNNAMED.assign(age=np.sqrt(NUMBERS * 37 % 101 + 2.0)),
        group="age",
        features=["x0", "age"],
        **ROLES,
    )
    assert "on a new group." in repr(fit)


@pytest.mark.parametrize(
    "table",
    [
        TABLE.sort_values("y"),
        TABLE.assign(y=TABLE.y + TABLE.a**2).sort_values(["site", "a"]),
        TABLE.assign(age=(5 * TABLE.a).round(), y=TABLE.y + (TABLE.a - 5) ** 2),
        TABLE.assign(year=np.resize(range(2019, 2024), len(TABLE))),
        TABLE.assign(batch=TABLE.index // 5),
        TABLE.assign(y=TABLE.y + (TABLE.a - 5) ** 2).rename(columns={"a": "time"}),
    ],
    ids=[
        "sorted by y",
        "sorted by a curved cause",
        "rounded curved cause",
        "years",
        "idle label",
        "duration",
    ],
)
def test_independent_rows_are_left_alone(table):
    assert study_of(table, response="y", environment="site").problem.units.kind == "rows"


@pytest.mark.parametrize(("column", "count"), [("day", 5), ("month", 12), ("quarter", 4)])
def test_a_category_with_a_name_for_time_stays_a_feature(column, count):
    level = TABLE.index % count
    table = TABLE.assign(**{column: np.array(list("abcdefghijkl"))[level]}, y=TABLE.y + level)
    problem = study_of(table, response="y", environment="site").problem
    assert (problem.units.kind, column in problem.feature_terms) == ("rows", True)


@pytest.mark.parametrize("column", ["date", "k", None])
def test_time_is_cut_into_blocks_in_its_order(column):
    table = world(Shift(), Design(200, 1, 0.9, "time", column), 0).table
    problem = study_of(table, response="y", target="target").problem
    assert (problem.units.kind, problem.units.column) == ("time", column)
    assert problem.target_rows.sizes.tolist() == [25] * 8
    in_order = world(Shift(), Design(200, 1, 0.9, "time"), 0).table.y.tail(200)
    assert problem.target_rows.y + problem.response_centre == pytest.approx(in_order)


def test_seconds_with_fractions_are_a_time_if_the_file_follows_them():
    table = world(Shift(), Design(200, 1, 0.9, "time"), 0).table
    problem = study_of(table.assign(time=table.index * 0.31), response="y", target="target").problem
    assert (problem.units.kind, problem.units.column) == ("time", "time")


def test_sources_at_different_levels_do_not_make_a_groups_rows_look_alike():
    table = TABLE.assign(k=TABLE.index // 5, y=TABLE.y + 9 * (TABLE.site == "west"))
    assert study_of(table, group="k", features=["a"]).problem.likeness < 0.2


def test_the_estimators_halves_and_ridges_folds_keep_each_patient_whole(monkeypatch):
    cuts, spans = [], methods._spans

    def watched(rows, count):
        found = spans(rows, count)
        cuts.append((count, sum(len(set(rows.unit[each])) for each in found) - len(set(rows.unit))))
        return found

    monkeypatch.setattr(methods, "_spans", watched)
    fit_target(PATIENTS, n=45, **ROLES)
    assert set(cuts) == {(2, 0), (8, 0)}


def test_a_patient_who_is_also_in_the_source_is_held_out_there_too():
    """Each patient has a flag of her own, from which the source could learn her level."""
    rng, patient = np.random.default_rng(0), np.tile(np.arange(80) // 5, 3)
    table = pd.DataFrame(np.eye(16)[patient][:, 1:] + rng.normal(0, 0.1, (240, 15))).add_prefix("x")
    y = rng.normal(0, 3, 16)[patient] + rng.normal(0, 0.1, 240)
    table = table.assign(site=np.repeat(["a", "b", "T"], 80), patient=patient, y=y)
    grouped, naive = (fit_target(table, **ROLES, rows=rows) for rows in (None, "independent"))
    assert grouped.study.mean_errors(80)["source"] > 3 * naive.study.mean_errors(80)["source"]


def test_two_patients_allow_no_answer():
    table = PATIENTS[(PATIENTS.site != "T") | np.isin(NUMBERS, [NUMBERS.max() - 1, NUMBERS.max()])]
    fit = fit_target(table, **ROLES)
    assert fit.helped == "can't tell"
    assert any("too few to hold some out" in doubt for doubt in fit.doubts)
    with pytest.raises(InputError, match="into 2 only"):
        fit_target(table, group="patient_id", **ROLES)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"group": "a", "time": "b"}, "only one of"),
        ({"group": "y"}, "another role"),
        ({"time": "when"}, "no column"),
        ({"rows": "sorted"}, "independent"),
    ],
)
def test_a_bad_option_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        fit_target(TABLE, response="y", target="north", **options)


@pytest.mark.slow
def test_on_simulated_groups_the_stated_error_holds_and_there_is_no_false_yes():
    design = Design(200, 10, 0.9, "groups", "k")
    runs = [run(world(Shift(intercept=seed % 2), design, seed)) for seed in range(20)]
    assert 1 / 1.3 < np.median([each.stated_error / each.true_error for each in runs]) < 1.3
    assert sum(each.is_covered for each in runs) >= 18
    assert sum(each.helped == "yes" for each in runs) <= 1


@pytest.mark.slow
def test_under_slow_drift_the_stated_error_holds_and_the_test_keeps_its_level():
    worlds = [world(Shift(), Design(200, 1, 0.97, "time", "date"), seed) for seed in range(60)]
    assert sum(map(rejects_causes, worlds)) <= 6
    ratios = [each.stated_error / each.true_error for each in map(run, worlds[:30])]
    assert 1 / 1.3 < np.median(ratios) < 1.3
