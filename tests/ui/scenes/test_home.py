import pytest

from paretoscope.core.examples import language_models
from paretoscope.ui.scenes.home import home_scene
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame

SCENE = home_scene(Workspace.example())


def kept(t):
    labels = SCENE.frame({"t": t}).panels["front"].labels
    return [language_models().names.index(label.text) for label in labels]


def test_the_list_shortens_as_t_grows():
    check_frame(SCENE.frame(), validate=True)
    assert [len(kept(t)) for t in (0, 1, 2, 3, 4, 6, 20)] == [8, 6, 4, 3, 2, 1, 1]


@pytest.mark.parametrize("t", [0, 0.7, 2, 4.5, 12.3, 20])
def test_the_headline_keeps_its_promise(t):
    errors, rows = language_models().errors, kept(t)
    assert (errors[rows, None] - errors).max(axis=2).min(axis=0).max() <= t + 1e-9
    headline = SCENE.frame({"t": t}).headline
    assert f"just {len(rows)}" in headline
    assert (f"at most {t:g} points" if t else "as good") in headline
