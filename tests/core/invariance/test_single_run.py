import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core.invariance.candidates import collection
from paretoscope.core.invariance.experiment import Experiment
from paretoscope.core.invariance.models import default_scm
from paretoscope.core.invariance.single_run import one_run

SCM = default_scm()
ALL = Experiment(SCM, collection(SCM, "all"))


def test_the_runs_are_those_behind_the_curves():
    few = Experiment(SCM, ALL.subsets, 6)
    runs = [one_run(few, 40, 2.0, number=number).excess for number in range(6)]
    assert few.against_shift(40, [0.0, 2.0]).mean("two_stage")[1] == pytest.approx(np.mean(runs))


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(22, 2000), st.floats(0, 10), st.integers(0, 20))
def test_a_runs_rounds_follow_from_each_other(n, shift, number):
    run = one_run(ALL, n, shift, number=number)
    left = run.guard_statistic <= run.guard_threshold
    for step in run.rounds:
        assert (step.members == left).all()
        assert (step.distances[step.dropped] > step.radius).all()
        left = left & ~step.dropped
    assert not run.weights[~left].any()
    assert run.excess == pytest.approx(
        run.rounds[-1].excess if run.rounds else run.target_only_excess
    )
