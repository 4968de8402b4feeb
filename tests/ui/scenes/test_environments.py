import numpy as np
import pytest

from paretoscope.core import InputError
from paretoscope.core.environments import describe
from paretoscope.ui.dataset import Dataset, Upload
from paretoscope.ui.frame import to_json
from paretoscope.ui.scenes.environments import environments_scene, fit_of, stability_scene
from paretoscope.ui.settings import resolve
from tests.support.environments import as_csv, sites
from tests.support.scenes import check_frame, corners, words


def uploaded(table):
    return Dataset.of(Upload.read("mine.csv", as_csv(table)))


@pytest.mark.slow
@pytest.mark.parametrize(
    "dataset",
    [
        Dataset.example(),
        uploaded(sites(6)),
        uploaded(sites(drift=6)[["site", "a", "y"]]),
        uploaded(sites(6).assign(y=[0, 1] * 9)),
        uploaded(sites(30).assign(patient=np.arange(90) // 10)),
        uploaded(sites().assign(y=lambda rows: (rows.y > 13) & (rows.site != "north"))).change(
            target="north"
        ),
    ],
)
def test_every_corner(dataset):
    scene = environments_scene(None, dataset)
    check_frame(scene.frame(quick=True))
    for values in corners(scene):
        check_frame(scene.frame(values))
    for view in ("figures", "curves", "margins"):
        check_frame(scene.frame({"view": view}), validate=True)
    check_frame(stability_scene(dataset.study, 4).frame(), validate=True)


@pytest.mark.slow
def test_the_example_shows_its_point_and_a_prepared_drag_is_complete():
    dataset = Dataset.example()
    scene = environments_scene(None, dataset)
    shares = list(scene.prepare(resolve(scene.settings, {})))
    assert shares == sorted(shares)
    assert to_json(scene.frame({"n": 100}, quick=True)) == to_json(scene.frame({"n": 100}))
    fit = fit_of(dataset, resolve(scene.settings, {"n": 40}))
    assert fit.helped == "yes"
    lead = scene.frame().headline.rpartition("<i>")[0]
    assert "with all 200 target rows" in lead
    assert describe.error(fit.study, fit.expected_error) in lead
    assert all(scene.frame({"n": n}).headline.startswith(lead) for n in fit.study.grid)
    assert "With only 40 rows, invariance would help." in scene.frame({"n": 40}).headline
    assert "all 200 target rows are used" in words(scene.frame({"n": 5000}))


def test_the_error_axis_holds_still_in_a_drag():
    scene = environments_scene(None, uploaded(sites()))
    axes = [
        scene.frame({"n": n, "view": "figures"}).panels["errors"].layout["xaxis"]
        for n in (2, 30, 150)
    ]
    assert axes[0] == axes[1] == axes[2]


@pytest.mark.slow
def test_the_bars_can_be_told_apart_with_the_fewest_rows():
    labels = environments_scene(None).frame({"n": 2, "view": "figures"}).panels["errors"].labels
    assert len({label.x for label in labels if label.x}) >= 3


def test_a_users_text_stays_text():
    table = sites().rename(columns={"a": "<u>%{x}", "y": "<u>y"})
    dataset = uploaded(table).change(response="<u>y")
    scene = environments_scene(None, dataset)
    frames = [scene.frame({"view": view}) for view in ("figures", "curves", "margins", "numbers")]
    for frame in [*frames, stability_scene(dataset.study, 30).frame()]:
        assert b"&lt;u&gt;" in to_json(frame)
        assert b"<u>" not in to_json(frame)


def test_choices_survive_a_link_and_give_way_to_each_other():
    fresh = uploaded(sites())
    changed = fresh.change(features=["a", "c"], log=["c"], target="east", screen=1)
    assert fresh.follow(changed.link()).choices == changed.choices
    assert changed.change(response="a").choices.features == ("c",)
    assert changed.change(features=["a"]).choices.log == ()
    assert Dataset.example().link() == {}
    assert Dataset.example().follow({"screen": ["3"]}).choices.questions == []
    for keep in (True, False):
        settled = fresh.change(keep_wild=keep)
        assert fresh.follow(settled.link()).given["keep_wild"] is keep
    with pytest.raises(InputError, match="no column"):
        fresh.follow({"response": ["z"]})
