import pytest

from paretoscope.ui.lessons.hedging import LESSON


@pytest.mark.parametrize(
    ("w", "name"), [(0, "specialist 2"), (0.5, "all-rounder"), (1, "specialist 1")]
)
def test_the_best_model_is_named(w, name):
    assert name in LESSON.scenes["three-models"].frame({"w": w}).headline


def test_the_exercises_come_out_as_their_explanations_say():
    outcomes = {
        s.key: s.exercise.finding(LESSON.scenes[s.key]).outcome for s in LESSON.steps if s.exercise
    }
    assert outcomes == {"fast-rate": "100", "curvature": "same"}
