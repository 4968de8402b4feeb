import pytest

from paretoscope import core


@pytest.mark.parametrize("rows", ["A,0.3,0.4\nB,0.4,0.3", "A,0.4,0.3\nB,0.3,0.4", "B,8,6\nA,6,8"])
@pytest.mark.parametrize("asked", [{"size": 1}, {"t": 2}, {"size": 1, "method": "mean"}])
def test_the_earlier_name_wins_a_tie(rows, asked):
    assert core.shortlist(f"model,a,b\n{rows}\n".encode(), **asked).names == ["A"]
