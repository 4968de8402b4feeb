import numpy as np
import pytest

from paretoscope.core import InputError, adapt
from paretoscope.core.environments import report
from paretoscope.core.invariance.estimators import ESTIMATORS, estimator
from paretoscope.core.invariance.estimators.registry import Estimator
from paretoscope.core.invariance.estimators.results import Fit
from paretoscope.ui.scenes.adaptation.scene import adaptation_scene
from tests.support.environments import sites, study_of
from tests.support.scenes import check_frame


def even_blend(task):
    weights = np.full((task.repetitions, task.m), 1 / task.m)
    return Fit(weights @ task.candidates, weights, np.zeros(task.repetitions, dtype=bool))


def test_a_new_estimator_is_one_function_and_one_line(monkeypatch):
    monkeypatch.setitem(ESTIMATORS, "even", Estimator("even blend", even_blend, lambda d: 0))
    result = adapt([[0], [1], [2]], [1, 3, 5], [[4]], [9], [[], [0]], method="even")
    assert result.coef == pytest.approx([1])
    assert report.to_dict(study_of(sites()), 30)["estimators"]["even"]["error"] > 0
    frame = adaptation_scene(None).frame({"view": "samples", "estimators": ["even"]}, quick=True)
    check_frame(frame)
    assert "even blend" in frame.headline


@pytest.mark.parametrize("method", ["lasso", "", None, ["erm"]])
def test_an_unknown_estimator_is_an_error(method):
    with pytest.raises(InputError, match="no method"):
        estimator(method)
