import numpy as np
import pytest

from paretoscope.core import InputError
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.targets import Target, contour_lines, hypothesis_class, target_study

SHAPES = [
    *(Shape("lp", p, k) for p in (0.6, 4) for k in (1, 2, 3, 8)),
    Shape("quadratic", n_risks=4),
    Shape("drawn", points=((0.3, 0.2),)),
]


def test_the_approximately_monotone_target_on_l4():
    study = target_study(Target(Shape("lp", p=4), "approximate"))
    assert study.upper(0) == pytest.approx(0.098, abs=0.002)
    assert study.floor == pytest.approx(0.057, abs=0.001)


@pytest.mark.parametrize("shape", SHAPES)
def test_which_targets_are_monotone(shape):
    for kind in ("mixture", "worst", "approximate"):
        study = target_study(Target(shape, kind, w=0.3, c=0))
        assert (study.violations.count, study.upper(0), study.floor) == (0, 0, 0)
        assert (study.upper.losses <= study.upper.gaps + 1e-12).all()
    patch = target_study(Target(shape, "patch"))
    assert patch.violations.count > 0
    assert patch.upper(0) == 0


def test_the_triangles_tile_the_sampled_front():
    models = hypothesis_class(Shape("lp", n_risks=3))
    assert np.unique(models.triangles).tolist() == list(range(len(models.front.risks)))
    assert np.ptp(models.risks[models.midpoint]) < 1e-12


@pytest.mark.parametrize("n_risks", [2, 5])
@pytest.mark.parametrize(
    ("kind", "c"), [("mixture", 0), ("worst", 0), ("approximate", 0.1), ("approximate", 4)]
)
def test_the_target_is_constant_along_each_contour(n_risks, kind, c):
    target = Target(Shape("lp", 4, n_risks), kind, w=0.7, c=c)
    x, y = contour_lines(target, 0, 1.2)
    values = target(np.column_stack([x, *[y] * (n_risks - 1)]))
    lines = values.reshape(np.isnan(values).sum(), -1)[:, :-1]
    assert np.ptp(lines, axis=1).max() < 1e-9
    assert (np.diff(lines[:, 0]) > 0).all()


@pytest.mark.parametrize("options", [{"kind": "best"}, {"w": 2}, {"c": -1}, {"w": "1"}])
def test_a_bad_target_is_refused(options):
    with pytest.raises(InputError):
        Target(Shape("lp"), **options)
