"""Error bars: the chance of being on the front, and no claim on the strength of noise."""

import pytest
from scipy.stats import norm

from paretoscope import core
from paretoscope.core.advice import describe
from tests.support.advice import cover

CLOSE = "model,a,b\nA,80 ± 2,70 ± 2\nB,79 ± 2,69 ± 2\nC,40 ± 2,30 ± 2\n".encode()


def test_the_chance_of_being_on_the_front_matches_its_closed_form():
    ahead = norm.cdf(1, scale=2 * 2**0.5)
    expected = {"A": 1 - (1 - ahead) ** 2, "B": 1 - ahead**2, "C": 0}
    assert core.recommend(CLOSE, 1).chance_on_front == pytest.approx(expected, abs=0.04)
    assert core.recommend(b"model,a\nA,1\nB,2\n", 1).chance_on_front is None


@pytest.mark.parametrize("choose", [core.recommend, cover])
def test_a_lead_within_the_noise_is_not_called_at_least_as_good(choose):
    result = choose(CLOSE, 1)
    assert result.close_rivals == ["B"]
    for sentence in (describe.radius.statement(result), result.why("B")):
        assert "at least as good" not in sentence
    assert "at least as good" in result.why("C")
    assert result.marked_table()["status"].tolist() == [
        "shortlisted",
        "beaten within noise",
        "beaten",
    ]
    assert result.to_frame().loc[0, "a ±"] == 2
