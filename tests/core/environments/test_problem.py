import numpy as np
import pytest

from paretoscope.core import InputError
from paretoscope.core.environments import describe, report
from paretoscope.core.environments.notes import (
    ColumnNote,
    Finding,
    RowsWithGaps,
    RowsWithoutEnvironment,
    UnreadableCells,
)
from tests.support.environments import sites, study_of

TABLE = sites()


@pytest.mark.parametrize(
    ("column", "finding"),
    [
        (7.5, Finding.CONSTANT_IN_SOURCE),
        (2 * TABLE.a - TABLE.c + 1, Finding.COLLINEAR),
        ("word", Finding.NOT_NUMBERS),
        (TABLE.index, Finding.ROW_NUMBERS),
        (TABLE.a.pow(2).where(TABLE.site != "north"), Finding.MOSTLY_GAPS),
    ],
)
def test_an_unusable_column_is_left_out_with_a_note(column, finding):
    study = study_of(TABLE.assign(extra=column))
    assert study.problem.features == ("a", "b", "c")
    assert ColumnNote(finding, ("extra",)) in study.notes
    assert any("“extra”" in line for line in describe.notes(study))


def test_gaps_and_stray_text_cost_their_rows_only():
    table = TABLE.astype(object)
    table.loc[0, "a"], table.loc[1, "site"], table.loc[449, "y"] = "broken", None, None
    problem = study_of(table).problem
    assert (len(problem.source), len(problem.usable) + len(problem.held_out)) == (298, 149)
    assert RowsWithGaps(("y", "a"), count=2, total=450, in_target=1) in problem.notes
    assert UnreadableCells(("a",), count=1, example="broken") in problem.notes
    assert RowsWithoutEnvironment(1) in problem.notes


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
    assert ColumnNote(Finding.CONSTANT_IN_TARGET, ("c",)) in study.notes
    assert study.score("target_only", 100).mean < 1
    assert np.isfinite(report.coefficient_table(study, 30).iloc[:, 1:]).all(axis=None)


def test_many_features_are_screened_on_the_source():
    noise = np.random.default_rng(1).normal(size=(11, len(TABLE)))
    study = study_of(TABLE.assign(**{f"n{at}": column for at, column in enumerate(noise)}))
    assert len(study.candidates.subsets) == 2**10 + 1
    [screening] = study.candidates.notes
    assert {"a", "b"} <= set(screening.kept)
    assert (len(screening.kept), screening.total) == (10, 14)
    assert screening in study.notes


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (TABLE, {"target": "south"}, "no environment “south”"),
        (TABLE, {"features": ["y"]}, "is the response"),
        (TABLE, {"features": ["site"]}, "names the environments"),
        (TABLE, {"environment": "a"}, "too many"),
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
