"""The views beyond the simulated curves."""

import itertools

import pytest

from paretoscope.core.example_runs import POOLS, run_erm
from paretoscope.core.examples import example_items
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning.risk_bound import guarantee
from paretoscope.core.pareto.targets import Target
from paretoscope.core.phrases import number
from paretoscope.ui.frame import to_json
from paretoscope.ui.scenes.rates.scene import VIEWS, rates_scene
from paretoscope.ui.settings import resolve
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame, words

SCENE = rates_scene(Workspace.example())
OTHER_VIEWS = ("bound", "fast", "weights", "finite")
DEFAULTS = resolve(SCENE.settings, {})
DEFAULTS |= {"n": 100, "t": 0.03, "w": 0.5, "c": 0.0, "targets": "one"}
ENDS = {"n": (10, 10**6), "t": (0.0, 0.6), "w": (0.0, 1.0), "c": (0.0, 4.0), "K": (1, 2, 3, 8)}


def frame(view, quick=False, **given):
    """Draw a view directly, so that its values can lie beyond the sliders' ends."""
    return VIEWS[view].draw(DEFAULTS | given | {"view": view}, quick)


@pytest.mark.parametrize("view", OTHER_VIEWS)
def test_every_corner_draws(view):
    keys = [key for key in ENDS if key in VIEWS[view].controls]
    fronts = ("lp", "quadratic", "drawn") if "front" in VIEWS[view].controls else ("lp",)
    for front, *ends in itertools.product(fronts, *(ENDS[key] for key in keys)):
        drawn = frame(view, True, front=front, **dict(zip(keys, ends, strict=True)))
        check_frame(drawn)
        assert len(to_json(drawn)) < 40_000
    progress = list(VIEWS[view].prepare(DEFAULTS | {"view": view}))
    assert progress[-1] == 1
    check_frame(frame(view), validate=True)


@pytest.mark.parametrize("view", OTHER_VIEWS)
def test_the_axes_hold_still(view):
    before, after = frame(view), frame(view, n=3000, t=0.1, w=0.2)
    for name, panel in before.panels.items():
        assert panel.layout == after.panels[name].layout
        assert len(panel.data) == len(after.panels[name].data)


def test_the_bound_shown_is_the_cores():
    bound = guarantee(Target(Shape("lp", 4)), [0.03]).pareto(100).total[0]
    assert frame("bound").readouts[0].value == number(bound)


def test_the_fitted_slope_is_about_minus_one():
    assert float(frame("fast").readouts[0].value.replace("−", "-")) == pytest.approx(-1, abs=0.05)


def test_the_finite_view_shows_the_cores_numbers_and_its_losses():
    assert tuple(SCENE.settings[-1].options) == example_items().targets
    drawn = frame("finite", task="bold", columns=2)
    means = [run_erm(pool, "bold", 100, n_benchmarks=2, t=0.03).mean for pool in POOLS]
    assert [r.value for r in drawn.readouts] == [f"{100 * mean:.2f} points" for mean in means]
    assert "the cover loses to" in words(drawn)
    assert "digit" in drawn.panels
