import numpy as np
import pytest

from paretoscope.core.example_runs import choose_once, run_erm
from paretoscope.core.examples import example_items
from paretoscope.ui.lessons.question import LESSON, LUCK_N, TASK
from paretoscope.ui.scenes.question import FEW_T
from tests.support.scenes import corners


@pytest.mark.parametrize("task", example_items().targets)
def test_the_old_favourite_is_never_the_best(task):
    clean, new = (example_items().errors[name].mean(axis=1) for name in ("clean", task))
    assert new[clean == clean.min()].min() > new.min()
    assert f"{100 * new.min():.1f}%" in LESSON.scenes["new-task"].frame({"task": task}).headline


def test_most_draws_choose_a_model_that_is_not_the_best():
    choices = [choose_once(TASK, LUCK_N, seed=seed) for seed in range(1, 31)]
    assert np.median([one.risks[one.chosen] - one.risks.min() for one in choices]) > 0.03


def test_the_short_list_wins_with_few_samples_and_hardly_matters_with_many():
    step = LESSON.steps[LESSON.index_of("short-list")]
    for n in (3, 4, 5, 6, 8):
        assert step.exercise.work({"n": n}).outcome == "few"
    assert step.exercise.finding(LESSON.scenes[step.key]).outcome == "few"
    assert abs(run_erm("all", TASK, 500).mean - run_erm("cover", TASK, 500, t=FEW_T).mean) < 0.002


@pytest.mark.parametrize("key", ["new-task", "luck", "excess-risk", "short-list"])
def test_no_dot_or_bar_leaves_the_picture(key):
    scene = LESSON.scenes[key]
    for values in corners(scene):
        figure = list(scene.frame(values).panels.values())[-1]
        assert max(np.nanmax(one["y"]) for one in figure.data) < figure.layout["yaxis"]["range"][1]
