import numpy as np
import pytest

from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning.simulation import SPREAD_WEIGHTS, simulate
from paretoscope.core.pareto.learning.tasks import smooth_task
from paretoscope.ui.lessons.rates import LESSON, SHAPE, T


@pytest.mark.parametrize(("dp", "dt", "seed"), [(0, 0, 1), (-1, -0.01, 2), (1, 0.01, 3)])
def test_the_lead_with_few_samples_is_not_luck(dp, dt, seed):
    tasks = [smooth_task(Shape("lp", p=SHAPE.p + dp), w=w) for w in SPREAD_WEIGHTS]
    pareto, everything = (
        simulate(tasks, learner, [1, 3, 7, 10_000], t=T + dt, seed=seed).mean
        for learner in ("pareto", "all")
    )
    assert (pareto < 0.8 * everything).tolist() == [True, True, True, False]


def test_the_guarantee_falls_to_one_best_t_and_rises_again():
    scene = LESSON.scenes["guarantee"]
    curve = scene.frame().panels["sum"].data[0]
    best = int(curve["y"].argmin())
    assert (np.diff(curve["y"][: best + 1]) < 0).all()
    assert (np.diff(curve["y"][best:]) > 0).all()
    assert min(curve["y"][0], curve["y"][-1]) > 1.1 * curve["y"][best]
    assert "This t is the best" in scene.frame({"t": curve["x"][best]}).headline


@pytest.mark.parametrize("step", LESSON.steps, ids=lambda step: step.key)
def test_the_axes_hold_still(step):
    (slider,) = step.settings
    first, *others = (LESSON.scenes[step.key].frame({slider.key: stop}) for stop in slider.stops)
    for frame in others:
        assert [one.layout for one in frame.panels.values()] == [
            one.layout for one in first.panels.values()
        ]
