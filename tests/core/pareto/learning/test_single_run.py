import numpy as np
import pytest

from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning import erm_run, simulate, smooth_task


def test_single_runs_average_to_the_simulated_curve():
    task = smooth_task(Shape("lp", p=6), w=0.75)
    runs = [erm_run(task, 5, seed=seed) for seed in range(150)]
    assert all(run.empirical[run.chosen] == run.empirical.min() for run in runs)
    expected = simulate(task, "all", [5]).mean[0]
    assert np.mean([run.excess for run in runs]) == pytest.approx(expected, rel=0.25)
