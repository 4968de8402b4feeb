import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError, fit_target
from paretoscope.core.spreadsheet import to_csv
from tests.support.environments import as_csv, cameras, clinics

TABLE, NEW = cameras(90), cameras(seed=1).tail(6)
FIT = fit_target(TABLE)
few = settings(max_examples=8, deadline=None, derandomize=True)


def assert_same(other, *, factor=1.0):
    """Every conclusion is as in FIT, with the response's unit changed by `factor`."""
    assert (other.helped, other.recommended, other.method) == (
        FIT.helped,
        FIT.recommended,
        FIT.method,
    )
    assert other.expected_error / factor**2 == pytest.approx(FIT.expected_error, rel=1e-4)
    errors = {key: error / factor**2 for key, error in other.study.mean_errors(30).items()}
    assert errors == pytest.approx(FIT.study.mean_errors(30), rel=1e-4)
    assert other.study.source_tests.p_values == pytest.approx(
        FIT.study.source_tests.p_values, abs=1e-4
    )
    assert other.study.stability.changes / factor == pytest.approx(
        FIT.study.stability.changes, rel=1e-4
    )


@pytest.mark.slow
@few
@given(st.integers(0, 999))
def test_the_order_of_the_rows_changes_nothing(seed):
    rounded = TABLE.round(0)  # Equal responses must not bring the file's order back.
    shuffled = rounded.sample(frac=1, random_state=seed)
    assert fit_target(shuffled).to_dict() == fit_target(rounded).to_dict()


@pytest.mark.slow
@few
@given(st.sets(st.sampled_from(["y", "a", "camera"]), min_size=1), st.sampled_from([1e8, -1e8]))
def test_a_large_offset_changes_nothing(columns, offset):
    def moved(table):
        return table.assign(**{name: table[name] + offset for name in columns})

    other = fit_target(as_csv(moved(TABLE)))
    assert_same(other)
    predicted = other.predict(moved(NEW)) - offset * ("y" in columns)
    assert predicted == pytest.approx(FIT.predict(NEW), abs=1e-4)


@pytest.mark.slow
@few
@given(st.floats(-9, 9), st.floats(-9, 9))
def test_a_change_of_units_changes_nothing(response_power, feature_power):
    factor = 10**response_power

    def converted(table):
        return table.assign(y=table.y * factor, b=table.b * 10**feature_power)

    other = fit_target(converted(TABLE))
    assert_same(other, factor=factor)
    assert other.predict(converted(NEW)) / factor == pytest.approx(FIT.predict(NEW), abs=1e-5)


def test_predictions_are_the_coefficients_times_the_features():
    design = NEW.assign(**{f"soil = {soil}": 1.0 * (NEW.soil == soil) for soil in ("clay", "sand")})
    expected = FIT.intercept + design[FIT.coef.index] @ FIT.coef
    assert FIT.predict(NEW) == pytest.approx(expected.to_numpy())
    assert FIT.to_frame().iloc[:, 1].tolist() == [FIT.intercept, *FIT.coef]
    assert FIT.coef["soil = clay"] == pytest.approx(2, abs=0.4)


def test_new_rows_may_have_columns_in_any_order_and_case_and_others_besides():
    other = NEW.drop(columns=["y", "site"]).iloc[:, ::-1].rename(columns=str.upper).assign(note="x")
    for rows in (other, as_csv(other), other.set_index("A")):
        assert FIT.predict(rows) == pytest.approx(FIT.predict(NEW))
    assert pickle.loads(pickle.dumps(FIT)).predict(NEW) == pytest.approx(FIT.predict(NEW))


def test_only_a_column_that_the_predictor_uses_may_not_be_missing():
    with pytest.raises(InputError, match="lack “a” and “soil”"):
        FIT.predict(NEW.drop(columns=["a", "soil"]))
    with pytest.raises(InputError, match="first line should name the columns “a”"):
        FIT.predict(b"Dear all\nhere are the rows")
    fit = fit_target(cameras(300, noise=100), n=10)
    assert fit.predictor.unused == ["camera"]
    assert fit.predict(NEW.drop(columns="camera")) == pytest.approx(fit.predict(NEW))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a\n1\n2.5\n", [1, 2.5]),
        ("A\r\n1,5\r\n-0,25\r\n", [1.5, -0.25]),
        ('"a"\n"1,5"\n\n2\n', [1.5, np.nan, 2]),
        ("a\n1", [1]),
    ],
)
def test_a_file_of_new_rows_may_have_a_single_column(text, values):
    fit = fit_target(TABLE, features=["a"])
    rows = fit.predict_frame(text.encode())
    assert rows.columns[1:].tolist() == ["predicted y", "remark"]
    expected = fit.intercept + fit.coef["a"] * np.array(values)
    assert rows["predicted y"].to_numpy() == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("columns", [["soil"], ["plot", "soil"]])
def test_a_file_of_new_rows_may_have_no_numbers(columns, separator):
    fit = fit_target(TABLE.assign(y=TABLE.y + 20 * (TABLE.soil == "sand")), features=["soil"])
    file = NEW.assign(plot="north")[columns].to_csv(index=False, sep=separator).encode()
    assert fit.predictor.columns == ["soil"]
    assert fit.predict(file) == pytest.approx(fit.predict(NEW))


def test_numbers_with_decimal_commas_come_back_as_numbers():
    rows = NEW.round(3).assign(a=-0.514)
    file = rows.to_csv(index=False, sep=";", decimal=",").encode()
    written = pd.read_csv(io.BytesIO(to_csv(FIT.predict_frame(file))))
    assert written[rows.columns].to_dict("list") == rows.to_dict("list")


def test_each_flawed_row_keeps_its_place_and_gets_a_remark():
    rows = NEW.astype({"a": object}).reset_index(drop=True)
    rows.loc[0, "a"], rows.loc[2, "soil"], rows.loc[3, "b"] = "broken", "peat", -9999
    rows.loc[1] = np.nan
    with pytest.warns(UserWarning, match="new category"):
        predicted = FIT.predict(rows)
    assert np.isnan(predicted).tolist() == [True, True, False, False, False, False]
    assert predicted[4:] == pytest.approx(FIT.predict(NEW)[4:])
    soils = TABLE.soil[TABLE.site == "target"]
    on_each_soil = FIT.predict(NEW.iloc[[2] * len(soils)].assign(soil=soils.to_numpy()))
    assert predicted[2] == pytest.approx(on_each_soil.mean())
    phrases = ["“a” is empty", "No prediction", "new category", "far outside"]
    remarks = FIT.predict_frame(rows)["remark"].tolist()
    assert all(phrase in remark for phrase, remark in zip(phrases, remarks, strict=False))
    assert remarks[4:] == ["", ""]


def test_a_logged_response_is_predicted_in_its_own_units():
    fit = fit_target(TABLE.assign(y=np.exp(TABLE.y), a=np.exp(TABLE.a)), log=["y", "a"])
    assert np.log(fit.predict(NEW.assign(a=np.exp(NEW.a)))) == pytest.approx(FIT.predict(NEW))
    assert "no logarithm" in fit.predict_frame(NEW.assign(a=0.0))["remark"].iloc[0]


def test_the_result_shows_its_doubts_and_keeps_names_as_text():
    fit = fit_target(clinics().rename(columns={"marker": "<b>", "age": "<i>"}))
    assert len(fit.doubts) == 3
    assert set(fit.doubts) <= set(fit.notes)
    html = fit._repr_html_()
    assert html.count("CHECK THIS") == repr(fit).count("CHECK THIS") == 3
    assert "<b>" not in html
    assert "<i>" not in html
    assert json.loads(json.dumps(fit.to_dict(), allow_nan=False))["doubts"] == fit.doubts


def test_a_category_type_makes_codes_categories_and_the_input_is_left_alone():
    table = clinics().astype({"dose": "category"})
    copy = table.copy()
    fit = fit_target(table, response="marker", target="B")
    assert sum(name.startswith("dose = ") for name in fit.coef.index) == 2
    fit.predict_frame(table)
    pd.testing.assert_frame_equal(table, copy)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": 2.5}, "whole number"),
        ({"n": 70}, "from 2 to 60"),
        ({"seed": None}, "whole number"),
        ({"collection": "best"}, "no collection “best”"),
        ({"target": "east", "target_data": NEW}, "not both"),
    ],
)
def test_a_bad_option_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        fit_target(TABLE, **options)
