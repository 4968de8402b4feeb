import numpy as np
import pytest

from paretoscope.core.environments.choices import choose
from paretoscope.core.environments.data import read_data
from tests.support.environments import cameras, clinics

ROLES = {"environment": "clinic", "response": "marker", "target": "B"}


def open_roles(table, **given):
    return [guess.kind for guess in choose(read_data(table), **given).questions]


def test_a_table_that_names_no_role_gets_three_questions_and_no_identifier():
    choices = choose(read_data(clinics()))
    assert [guess.kind for guess in choices.questions] == ["environment", "response", "target"]
    assert [option.label for option in choices.questions[0].options] == ["clinic", "sex", "dose"]
    assert choices.features == ("sex", "price", "age", "dose")


def test_clear_headers_and_given_roles_leave_no_question():
    assert open_roles(cameras()) == open_roles(clinics(), **ROLES) == []


def test_the_targets_name_settles_the_environment_only_if_one_column_holds_it():
    assert open_roles(clinics(), response="marker", target="B") == []
    twice = clinics().assign(ward=np.resize(["B", "D"], 450))
    assert open_roles(twice, response="marker", target="B") == ["environment"]


def test_the_guesses_do_not_depend_on_the_order_of_the_rows():
    table = clinics().assign(counter=range(450))
    first, second = (
        choose(read_data(each)) for each in (table, table.sample(frac=1, random_state=0))
    )
    assert first == second
    assert "counter" not in first.features


@pytest.mark.parametrize(
    ("name", "values", "is_used", "is_asked"),
    [
        ("userId", np.arange(450) * 7, False, False),
        ("household_id", np.arange(450) // 3, False, False),
        ("day", np.arange(450) + 1900, False, False),
        ("code", np.arange(450) + 1900, False, True),
        ("acid", np.arange(450) ** 2, True, False),
        ("case", np.arange(450) % 2, True, False),
        ("index", np.linspace(0.1, 9.9, 450), True, False),
    ],
)
def test_an_identifier_is_certain_only_if_header_and_values_agree(name, values, is_used, is_asked):
    data = read_data(clinics().assign(**{name: values}))
    choices = choose(data, **ROLES)
    assert (name in choices.features, bool(choices.questions)) == (is_used, is_asked)
    assert choose(data, **ROLES, features=[name]).features == (name,)
