import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope.ui.settings import (
    Choice,
    Slider,
    link_problems,
    resolve,
    round_steps,
    steps,
    to_link,
)

T = Slider("t", "t", steps(0.0, 1.0, 0.1), default=0.5, shared=True)
SHAPE = Choice("shape", "Shape", {"a": "A", "b": "B"}, default="a")


@pytest.mark.parametrize(
    ("raw", "value"),
    [("0.3", 0.3), ("0,3", 0.3), ("0.33", 0.3), ("-4", 0), ("1e300", 1), ("nan", 0.5), ("x", 0.5)],
)
def test_a_linked_value_lands_on_the_slider(raw, value):
    assert resolve([T], {"t": raw}) == {"t": value}
    assert bool(link_problems([T], {"t": raw})) == (raw not in ("0.3", "0,3"))


def test_a_free_slider_keeps_a_typed_value():
    assert Slider("t", "t", steps(0.0, 1.0, 0.1), free=True).accept("1.234") == 1.234
    assert Slider("k", "k", range(1, 9), free=True).accept(40.2) == 40


@given(st.sampled_from(T.stops), st.sampled_from("ab"))
def test_a_link_gives_back_its_values(t, shape):
    values = {"t": t, "shape": shape}
    assert resolve([T, SHAPE], to_link([T, SHAPE], values)) == values


@given(st.floats(1e-9, 1e9))
def test_round_steps_reach_past_their_end(reach):
    stops = round_steps(reach)
    assert stops[0] == 0
    assert reach < stops[-1] < 1.3 * reach
    assert 80 <= len(stops) <= 225
