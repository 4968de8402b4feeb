import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope.core.phrases import gap_text, in_unit, number


def read(text):
    return float(text.replace(",", "").replace("−", "-"))


@given(st.floats(1e-30, 1e30))
def test_a_promise_is_rounded_up_by_at_most_a_tenth(value):
    assert value * (1 - 1e-8) <= read(gap_text(value)) <= value * 1.1000001


@given(st.floats(1e-3, 1e4), st.floats(1.001, 2))
def test_a_promise_stays_within_what_was_asked(value, slack):
    assert (
        value * (1 - 1e-8) <= read(gap_text(value, limit=value * slack)) <= value * slack * 1.000001
    )


@pytest.mark.parametrize(
    ("value", "unit", "words"),
    [
        (0, "percent", "0 points"),
        (1, "percent", "1 point"),
        (80.3 - 78.4, "percent", "1.9 points"),
        (0.01801, "fraction", "1.9 points"),
        (1234.2, "seconds", "1,235 seconds"),
        (173, "parameters", "173"),
        (2.5, "$", "$2.5"),
    ],
)
def test_amounts_read_naturally(value, unit, words):
    assert in_unit(value, unit) == words


@given(st.floats(-1e30, 1e30).filter(lambda value: abs(value) > 1e-30), st.integers(1, 6))
def test_a_number_keeps_its_significant_digits(value, digits):
    written = read(number(value, digits))
    assert written == pytest.approx(value, rel=0.5000001 * 10 ** (1 - digits), abs=0)
