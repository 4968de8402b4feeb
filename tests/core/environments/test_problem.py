import numpy as np
import pytest

from paretoscope.core import InputError
from paretoscope.core.environments import report, words
from tests.support.environments import sites, study_of

TABLE = sites()


@pytest.mark.parametrize(
    ("column", "note"),
    [
        (7.5, "constant in the source"),
        (2 * TABLE.a - TABLE.c + 1, "collinear"),
        ("word", "only columns of numbers"),
        (TABLE.index, "row numbers"),
        (TABLE.a.pow(2).where(TABLE.site != "north"), "mostly gaps"),
    ],
)
def test_an_unusable_column_is_left_out_with_a_note(column, note):
    study = study_of(TABLE.assign(extra=column))
    assert study.problem.features == ("a", "b", "c")
    assert [line for line in words.notes(study) if note in line and "“extra”" in line]


def test_gaps_and_stray_text_cost_their_rows_only():
    table = TABLE.astype(object)
    table.loc[0, "a"], table.loc[1, "site"], table.loc[449, "y"] = "broken", None, None
    problem = study_of(table).problem
    assert (len(problem.source), len(problem.usable) + len(problem.held_out)) == (298, 149)
    assert "2 of 450, 1 of them in the target" in " ".join(problem.notes)
    assert "“broken”" in " ".join(problem.notes)


def test_two_files_are_matched_by_name():
    north = TABLE[TABLE.site == "north"][["y", "c", "b", "a"]].rename(columns={"a": "A"})
    two = study_of(TABLE[TABLE.site != "north"], target_table=north, environment="site")
    one = study_of(TABLE)
    assert two.score("two_stage", 20).mean == pytest.approx(one.score("two_stage", 20).mean)
    assert list(two.problem.source_rows) == ["east", "west"]


def test_logarithms_undo_exponentials():
    logged = study_of(TABLE.assign(y=np.exp(TABLE.y / 10)), log=["y"])
    assert logged.problem.response == "log(y)"
    assert logged.subset_errors * 100 == pytest.approx(study_of(TABLE).subset_errors)


def test_a_feature_that_is_constant_in_the_target_is_kept():
    study = study_of(TABLE.assign(c=TABLE.c.where(TABLE.site != "north", 0.25)))
    assert "Constant in the target" in " ".join(words.notes(study))
    assert study.score("target_only", 100).mean < 1
    assert np.isfinite(report.coefficient_table(study, 30).iloc[:, 1:]).all(axis=None)


def test_many_features_are_screened_on_the_source():
    noise = np.random.default_rng(1).normal(size=(11, len(TABLE)))
    study = study_of(TABLE.assign(**{f"n{at}": column for at, column in enumerate(noise)}))
    assert len(study.candidates.subsets) == 2**10 + 1
    assert {0, 1} <= set(study.candidates.varied)
    assert "10 of the 14 features" in " ".join(words.notes(study))


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (TABLE, {"target": "south"}, "no environment “south”"),
        (TABLE, {"features": ["y"]}, "is the response"),
        (TABLE, {"features": ["site"]}, "names the environments"),
        (TABLE, {"environment": "a"}, "too many"),
        (TABLE, {"screen": 13}, "1 to 12"),
        (TABLE.assign(a=-TABLE.a), {"log": ["a"]}, "no logarithm"),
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
