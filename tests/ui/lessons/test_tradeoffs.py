import pytest

from paretoscope.ui.lessons.tradeoffs import LESSON
from tests.support.scenes import words


@pytest.mark.parametrize(
    ("p", "kind"), [(0.6, "hollow"), (1.0, "flat"), (2.5, "bulging"), (10.0, "bulging")]
)
def test_the_balanced_model_has_the_risk_that_geometry_gives(p, kind):
    # Both risks are 1 − u, where 2·u^p = 1.
    said = words(LESSON.scenes["shape"].frame({"p": p}))
    assert f"The front is {kind}." in said
    assert f"a risk of {1 - 0.5 ** (1 / p):.2f} on both" in said


def test_the_middle_of_the_front_trades_one_for_one_and_its_ends_are_improper():
    scene = LESSON.scenes["proper"]
    assert "gains 1× what it loses. This model is a proper" in words(scene.frame({"place": 21}))
    assert all("an improper" in words(scene.frame({"place": end})) for end in (1, 41))
