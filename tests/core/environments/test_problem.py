import numpy as np
import pandas as pd
import pytest

from paretoscope.core import InputError
from paretoscope.core.environments import describe, report
from tests.support.environments import cameras, sites, study_of

TABLE = sites()


def noted(study, kind):
    """The one note of this kind."""
    [note] = [note for note in study.notes if note.kind == kind]
    return note


@pytest.mark.parametrize(
    ("column", "finding"),
    [
        (7.5, "constant-in-source"),
        (2 * TABLE.a - TABLE.c + 1, "collinear"),
        ("word", "not-numbers"),
        ([f"note {row}" for row in TABLE.index], "not-numbers"),
        (TABLE.site.map({"east": "dry", "west": "wet", "north": "icy"}), "other-categories"),
        (TABLE.index, "identifier-columns"),
        (TABLE.a.pow(2).where(TABLE.site != "north"), "mostly-gaps"),
    ],
)
def test_an_unusable_column_is_left_out_with_a_note(column, finding):
    study = study_of(TABLE.assign(extra=column), environment="site")
    assert study.problem.features == ("a", "b", "c")
    assert noted(study, finding).subject == ("extra",)
    assert "“extra”" in noted(study, finding).text


def test_gaps_and_stray_text_cost_their_rows_only():
    table = TABLE.astype(object)
    table.loc[0, "a"], table.loc[1, "site"], table.loc[449, "y"] = "broken", None, None
    problem = study_of(table).problem
    assert (len(problem.source), len(problem.target_rows)) == (298, 149)
    assert (
        "“y” and “a” are left out: 2 of 450, 1 of them in the target" in noted(problem, "gaps").text
    )
    assert "“a” counts as a gap (1 in all, such as “broken”)" in noted(problem, "unreadable").text
    assert noted(problem, "no-environment").text.endswith("left out: 1.")


def test_two_files_are_matched_by_name():
    north = TABLE[TABLE.site == "north"][["y", "c", "b", "a"]].rename(columns={"a": "A"})
    two = study_of(TABLE[TABLE.site != "north"], target_table=north, environment="site")
    one = study_of(TABLE)
    assert two.scores(20)["two_stage"].mean == pytest.approx(one.scores(20)["two_stage"].mean)
    assert list(two.problem.source_rows) == ["east", "west"]


@pytest.mark.parametrize("label", ["Total", "Grand total", "TOTAL:", "north total", "Mean"])
def test_a_summary_row_is_named_and_changes_nothing(label):
    summed = pd.concat([TABLE, pd.DataFrame([{"site": label, **TABLE.iloc[:, 1:].sum()}])])
    study = study_of(summed)
    assert noted(study, "summary-rows").text.endswith(f"“{label}” (1 row).")
    assert list(study.problem.source_rows) == ["east", "west"]
    assert study.subset_errors == pytest.approx(study_of(TABLE).subset_errors)


def test_a_total_is_found_among_the_numbers_of_a_target_file():
    north = TABLE[TABLE.site == "north"].drop(columns="site")
    summed = pd.concat([north, pd.DataFrame([{**north.sum(), "a": "Total"}])])
    study = study_of(TABLE[TABLE.site != "north"], target_table=summed)
    assert noted(study, "summary-rows").subject == ("Total",)
    assert study.all_n == 150


def test_a_frequent_label_is_a_category_and_no_summary():
    study = study_of(TABLE.assign(grade=np.resize(["average", "total", "good"], len(TABLE))))
    assert (study.all_n, len(study.problem.feature_terms["grade"])) == (150, 2)


@pytest.mark.parametrize(("column", "value"), [("y", -9999), ("y", 5e4), ("a", 999), ("c", -99)])
def test_a_wild_value_is_named_and_costs_its_row_unless_it_is_kept(column, value):
    table = TABLE.copy()
    table.loc[400, column] = value
    study = study_of(table)
    assert noted(study, "wild").subject == (column,)
    assert f"is {value:,g} in 1 row".replace("-", "−") in noted(study, "wild").doubt
    assert study.subset_errors == pytest.approx(study_of(TABLE.drop(index=400)).subset_errors)
    kept = study_of(table, keep_wild=True)
    assert kept.all_n == 150
    assert "is kept" in noted(kept, "wild").doubt


@pytest.mark.parametrize(
    "column",
    [
        np.random.default_rng(0).lognormal(0, 1.5, len(TABLE)),
        np.random.default_rng(0).standard_t(2, len(TABLE)),
        (TABLE.index % 100 == 0) * 1000.0,
        TABLE.c.where(TABLE.index >= 30, 1000.0),
    ],
    ids=["long tail", "heavy tails", "rare flag", "set in one environment"],
)
def test_a_tail_a_flag_or_a_shift_is_not_wild(column):
    table = TABLE.assign(c=column, site=TABLE.site.where(TABLE.index >= 30, "south"))
    assert "wild" not in [note.kind for note in study_of(table).notes]


def test_a_response_that_was_never_measured_in_the_target_is_a_doubt():
    study = study_of(TABLE.assign(y=TABLE.y.where(TABLE.site != "north", 0.0)))
    assert "were measured" in noted(study, "exact-in-target").doubt


def test_categories_are_fitted_as_least_squares_fits_dummies_and_stay_together():
    table = cameras()
    study = study_of(table, target="target", features=["a", "soil"])
    assert study.problem.features == ("a", "soil = clay", "soil = sand")
    assert study.candidates.subsets == ((), (0,), (1, 2), (0, 1, 2))
    source = table[table.site != "target"]
    design = np.column_stack([np.ones(600), source.a, source.soil == "clay", source.soil == "sand"])
    expected = np.linalg.lstsq(design, source.y, rcond=None)[0]
    assert study.coefficients(30)["source"] == pytest.approx(expected)


def test_categories_work_across_two_files_and_as_codes():
    table = cameras()
    source, target = table[table.site != "target"], table[table.site == "target"]
    one = study_of(table, target="target")
    two = study_of(source, target_table=target.iloc[:, ::-1])
    codes = table.assign(soil=table.soil.map({"loam": 7, "clay": 1, "sand": 3}))
    coded = study_of(codes, target="target", categorical=["soil"])
    assert "soil = 3" in coded.problem.features
    assert two.subset_errors == pytest.approx(one.subset_errors)
    assert coded.subset_errors == pytest.approx(one.subset_errors)


def test_logarithms_undo_exponentials():
    logged = study_of(TABLE.assign(y=np.exp(TABLE.y / 10)), log=["y"])
    assert logged.problem.response == "log(y)"
    assert "logarithm's scale" in noted(logged, "log").text
    assert logged.subset_errors * 100 == pytest.approx(study_of(TABLE).subset_errors)


def test_a_feature_that_is_constant_in_the_target_is_kept():
    study = study_of(TABLE.assign(c=TABLE.c.where(TABLE.site != "north", 0.25)))
    assert noted(study, "constant-in-target").subject == ("c",)
    assert study.scores(100)["target_only"].mean < 1
    assert np.isfinite(report.coefficient_table(study, 30, recommended="erm").iloc[:, 1:]).all(
        axis=None
    )


def test_many_features_are_screened_on_the_source():
    noise = np.random.default_rng(1).normal(size=(11, len(TABLE)))
    study = study_of(TABLE.assign(**{f"n{at}": column for at, column in enumerate(noise)}))
    assert len(study.candidates.subsets) == 2**10 + 1
    assert {"a", "b"} <= set(noted(study, "screening").subject)
    assert "10 of the 14 features" in noted(study, "screening").text


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (TABLE, {"target": "south"}, "no environment “south”"),
        (TABLE, {"response": "y", "features": ["y"]}, "is the response"),
        (TABLE, {"features": ["site"]}, "names the environments"),
        (TABLE, {"environment": "a"}, "too many"),
        (TABLE, {"categorical": ["a"]}, "too many for categories"),
        (TABLE, {"screen": 13}, "1 to 12"),
        (TABLE.assign(a=-TABLE.a), {"log": ["a"]}, "no logarithm"),
        (TABLE.assign(k=1), {"features": ["k"]}, "No feature is left. .* constant"),
        (TABLE.assign(y=1), {}, "constant"),
        (TABLE.assign(y=TABLE.a + TABLE.b), {}, "exact linear"),
        (TABLE.assign(a=TABLE.a * 1e200), {}, "rescale"),
        (TABLE.assign(t="word"), {"response": "t"}, "does not hold numbers"),
        (TABLE.head(303), {}, r"too few complete rows \(3\)"),
        (TABLE.head(150), {}, "fewer than two"),
        (TABLE.drop(columns="site"), {}, "No column looks like"),
    ],
)
def test_refusals_name_their_cause(table, options, message):
    with pytest.raises(InputError, match=message):
        study_of(table, **options)


def test_a_rare_category_a_small_source_and_a_small_target_are_named():
    table = cameras(20)
    table.loc[0, "soil"], table.loc[1:3, "site"] = "peat", "tiny"
    study = study_of(table, target="target")
    assert "counted as that one: “peat”" in noted(study, "categories").text
    assert noted(study, "untested-sources").subject == ("tiny",)
    assert "only 20 rows" in describe.roughness(study)
