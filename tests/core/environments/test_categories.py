"""Categories that are rare, new or spelt in several ways."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import fit_target
from tests.support.environments import as_csv, cameras, study_of
from tests.support.tool_cases import FOLDER

OWN_FITS = ("target_only", "source_shrinkage", "shrinkage", "two_stage", "cautious")


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.floats(-1e4, 1e4), st.integers(0, 4), st.integers(8, 30))
def test_a_constant_added_to_the_targets_response_leaves_target_onlys_error_unchanged(
    seed, constant, rare_rows, n
):
    table = cameras(45, seed=seed)
    table.loc[[*range(20), *table.index[len(table) - rare_rows :]], "soil"] = "peat"
    moved = table.assign(y=table.y + constant * (table.site == "target"))
    studies = [study_of(each, target="target", features=["a", "soil"]) for each in (table, moved)]
    before, after = (study.mean_errors(n)["target_only"] for study in studies)
    assert after == pytest.approx(before, rel=1e-6)


def test_a_category_that_a_draw_lacks_takes_no_part_of_the_intercept():
    fit = fit_target(FOLDER / "rare_category.csv", response="y", target="c", n=25)
    errors = fit.study.mean_errors(25)
    assert all(errors[method] < 1.15 * errors["ridge"] < 1.6 for method in OWN_FITS)


@pytest.mark.parametrize("species", ["Adelie", "Chinstrap", "Gentoo"])
def test_the_penguins_own_fit_is_off_by_about_300_grams(real_data, species):
    file = real_data / "more_real" / "penguins.csv"
    errors = fit_target(file, response="body_mass_g", target=species).study.mean_errors(30)
    assert 280 < errors["target_only"] ** 0.5 < 360


def test_a_category_that_only_the_target_has_gets_its_effect_and_a_new_one_the_average():
    table = cameras()
    table.loc[table.index[-30:], "soil"] = "peat"
    fit = fit_target(table.assign(y=table.y + 5 * (table.soil == "peat")), screen=2)
    assert fit.coef["soil = peat"] == pytest.approx(5.5, abs=0.6)
    target = table[table.site == "target"]
    with pytest.warns(UserWarning, match="new category"):
        assert fit.predict(target.assign(soil="moss")).mean() == pytest.approx(
            fit.predict(target).mean()
        )


def test_spellings_of_an_environment_or_a_category_are_one():
    clean = cameras().replace({"target": "New farm"})
    spellings = np.resize(["New farm", "New farm", "new farm", "New\u00a0farm"], len(clean))
    typed = clean.assign(
        site=clean.site.where(clean.site != "New farm", spellings),
        soil=clean.soil.where(clean.index % 5 > 0, clean.soil.str.upper() + "\u00a0"),
    )
    fit, expected = (fit_target(as_csv(each), target="NEW FARM") for each in (typed, clean))
    assert (fit.choices.target, fit.study.all_n) == ("New farm", 200)
    assert fit.coef.to_dict() == pytest.approx(expected.coef.to_dict())
    assert fit.predict(typed) == pytest.approx(expected.predict(clean))
    assert [n.subject for n in fit.note_records if n.kind == "spellings"] == [("site",), ("soil",)]
