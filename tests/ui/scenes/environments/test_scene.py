import pytest

from paretoscope.core import InputError
from paretoscope.core.environments import error_verdict
from paretoscope.core.phrases import number
from paretoscope.ui.frame import to_json
from paretoscope.ui.scenes.environments import Dataset, Upload, environments_scene
from paretoscope.ui.settings import resolve
from tests.support.environments import as_csv, sites
from tests.support.scenes import check_frame, corners, words


def uploaded(table):
    return Dataset.of(Upload.read("mine.csv", as_csv(table)))


@pytest.mark.parametrize(
    "dataset",
    [Dataset.example(), uploaded(sites(6)), uploaded(sites(drift=6)[["site", "a", "y"]])],
)
def test_every_corner(dataset):
    scene = environments_scene(None, dataset)
    check_frame(scene.frame(quick=True))
    for values in corners(scene):
        check_frame(scene.frame(values))
    check_frame(scene.frame(), validate=True)


def test_the_example_shows_its_point_and_a_prepared_drag_is_complete():
    dataset = Dataset.example()
    scene = environments_scene(None, dataset)
    shares = list(scene.prepare(resolve(scene.settings, {})))
    assert shares == sorted(shares)
    assert to_json(scene.frame({"n": 100}, quick=True)) == to_json(scene.frame({"n": 100}))
    comparisons = error_verdict(dataset.study, 30).comparisons
    signs = {each.baseline: each.difference.sign for each in comparisons}
    assert signs == {"target_only": -1, "source": -1}
    assert number(dataset.study.score("target_only", 30).mean) in scene.frame().headline
    assert "Only 1,000 target rows" in words(scene.frame({"n": 5000}))


def test_a_users_text_stays_text():
    scene = environments_scene(None, uploaded(sites().rename(columns={"a": "<i>%{x}"})))
    for view in ("figures", "numbers"):
        sent = to_json(scene.frame({"view": view}))
        assert b"&lt;i&gt;" in sent
        assert b"<i>" not in sent


def test_choices_survive_a_link_and_give_way_to_each_other():
    fresh = uploaded(sites())
    changed = fresh.change(features=["a", "c"], log=["c"], target="east", screen=1)
    assert fresh.follow(changed.link()).choices == changed.choices
    assert changed.change(response="a").choices.features == ("c",)
    assert changed.change(features=["a"]).choices.log == ()
    assert Dataset.example().link() == {}
    with pytest.raises(InputError, match="no column"):
        fresh.follow({"response": ["z"]})
