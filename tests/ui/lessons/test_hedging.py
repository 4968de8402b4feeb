import pytest

from paretoscope.ui.lessons.hedging import LESSON


@pytest.mark.parametrize(
    ("w", "name"), [(0, "specialist 2"), (0.5, "all-rounder"), (1, "specialist 1")]
)
def test_the_best_model_is_named(w, name):
    assert name in LESSON.scenes["three-models"].frame({"w": w}).headline
