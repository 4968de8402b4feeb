"""Saved work opens whole, and a file from anyone is safe to open."""

import base64
import json
import tomllib
import zlib
from dataclasses import fields, replace
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope import ROOT
from paretoscope.core import InputError
from paretoscope.core.tables import File
from paretoscope.ui import packing, testing, workspace
from paretoscope.ui.dataset import Dataset, Upload
from paretoscope.ui.registry import PAGES_WITH_SCENES
from paretoscope.ui.tour import stage
from paretoscope.ui.work import Work
from paretoscope.ui.workspace import Workspace
from tests.support.environments import as_csv, sites
from tests.support.scenes import extremes
from tests.support.work import opened, saved

# All later releases must open this file, so never edit it.
SAMPLE = Path(__file__).with_name("version-1.paretoscope")
LONG = b"model,task,AUC,Brier\nA,x,0.8,0.3\nA,y,0.7,0.4\nB,x,0.6,0.1\nB,y,0.5,0.2"


def sample():
    return json.loads(SAMPLE.read_bytes())


def test_the_sample_of_version_1_opens_whole():
    work = opened(sample())
    table, rows, example = work.tables.data, work.environments.data, work.tables.kept["llm"]
    assert (table.name, table.choices.lower) == ("ours.csv", {"p", "q", "r"})
    assert table.table.scores.loc["Emu"].tolist() == [0.05] * 3
    assert [file.name for file in table.testing.results.files] == ["round 1.csv", "round 2.csv"]
    assert table.item_results().in_file_order().loc["Ant"].tolist() == [1, 1, 1]
    assert table.testing.budget == 120
    assert [one.label for one in work.tables.answers()] == ["Lower is better", "The earlier file"]
    assert (example.choices.weights, example.choices.missing) == ((("MMLU", 3),), "drop")
    assert example.testing.results.is_example
    assert (rows.choices.response, rows.choices.target, rows.new_rows.name) == (
        "marker",
        "B",
        "new.csv",
    )
    assert work.environments.kept["harvests"].choices.screen == 3
    first, second, third = (stage(work.tour, index) for index in range(3))
    assert [len(one.data.table.scores) for one in (first, second)] == [4, 5]
    assert (third.guide.paragraphs, third.link["t"]) == (["My own words."], "0.1")
    scenes = {page.name: page for page in PAGES_WITH_SCENES}
    assert work.memory.values(scenes["benchmarks"].build_scene(table))["size"] == 2
    assert work.memory.values(scenes["covers"].build_scene())["p"] == 2
    assert work.memory.values(scenes["covers"].lesson.scenes["stand-in"])["t"] == 0.1


def test_saving_what_was_opened_changes_nothing():
    once = saved(opened(sample()))
    assert saved(opened(once)) == once
    assert saved(Work())["parts"] == {}


def test_every_setting_of_every_scene_is_stored():
    for page in PAGES_WITH_SCENES:
        for scene in (page.build_scene(), *(page.lesson.scenes.values() if page.lesson else ())):
            work = Work()
            work.memory.change(scene, {one.key: extremes(one)[-1] for one in scene.settings})
            again = opened(saved(work)).memory.values(scene)
            assert again == work.memory.values(scene), scene.key


def test_an_answer_keeps_its_effect_when_a_later_release_guesses_otherwise_and_asks_nothing(
    monkeypatch,
):
    work = Work()
    work.tables.data = Workspace.read(File("t.csv", LONG))
    [question] = work.tables.data.questions()
    work.tables.answer(question, question.options[0])
    document, read = saved(work), workspace.read_table

    def later_release(files, **options):
        table = read(files, **{"value_column": "Brier", **options})
        lower = dict.fromkeys(table.higher_is_better, False)
        return replace(table, higher_is_better=lower, benchmarks=["x"], note_records=[])

    monkeypatch.setattr(workspace, "read_table", later_release)
    again = opened(document).tables
    assert again.data.table.scores.loc["A", "x"] == 0.8
    assert (again.data.choices.benchmarks, again.data.choices.lower) == (("x", "y"), set())
    assert [one.question for one in again.answers()] == [question.text]


def test_what_no_longer_fits_is_named_and_the_rest_stays():
    document = sample()
    part = document["parts"]["table"]
    part["link"] |= {"weight": ["gone=2"], "later": ["1"], "lower": ["p", "q", "r", "gone"]}
    part["cells"].append(["Ant", "gone", "1"])
    work = Work()
    lost = work.open(json.dumps(document))
    assert sorted(lost) == ["1 typed cell", "later “1”", "lower “gone”", "weight “gone=2”"]
    assert saved(work) == saved(opened(sample()))


def with_content(content, key=None):
    document, key = sample(), key or sha256(content).hexdigest()
    document["contents"][key] = base64.b64encode(zlib.compress(content)).decode()
    document["parts"]["table"]["files"]["table"][0]["sha256"] = key
    return json.dumps(document)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: SAMPLE.read_bytes()[:-40], "damaged"),
        (lambda: b"model,a\nA,1", "no saved work"),
        (lambda: b"[" * 100_000, "damaged"),
        (lambda: json.dumps(sample() | {"paretoscope_work": 2}), "newer"),
        (lambda: json.dumps(sample() | {"parts": {"more": {"link": {}}}}), "newer"),
        (lambda: json.dumps(sample() | {"contents": {}}), "missing"),
        (lambda: with_content(b"model,a\nA,1", "0" * 64), "damaged"),
        (lambda: with_content(b"only words"), "table cannot be read"),
        (lambda: with_content(bytes(2_000_000)), "too much"),
    ],
)
def test_a_bad_file_gets_its_cause_and_replaces_nothing(make, cause, monkeypatch):
    monkeypatch.setattr(packing, "MAX_BYTES", 1_000_000)
    work = opened(sample())
    before = saved(work)
    with pytest.raises(InputError, match=cause):
        work.open(make())
    assert saved(work) == before


def test_the_largest_work_fits_into_a_message_each_way():
    server = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text("utf-8"))["server"]
    limit = min(server["maxWidgetStateSize"], server.get("maxMessageSize", 200)) * 10**6
    assert packing.MAX_BYTES * 4 / 3 < packing.MAX_DOCUMENT_BYTES < limit


def test_a_name_is_never_a_path(tmp_path):
    (path := tmp_path / "secret.csv").write_bytes(b"model,a\nSecret,1\nOther,2\n")
    document = sample()
    document["parts"]["table"]["files"]["table"][0]["name"] = str(path)
    document["parts"]["tour"]["stop"] = [{"link": "/benchmarks", "table": str(path)}]
    work = opened(document)
    assert "Secret" not in work.tables.data.table.scores.index
    assert work.tour.stops[0].files == ()


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


@pytest.mark.slow
@settings(max_examples=150)
@given(
    st.sampled_from(list(places(sample()))[1:]),
    st.sampled_from([None, True, -1, 1e308, "", "x", [], ["x"], [[]], {}, {"a": 1}, {"a": ["b"]}]),
)
def test_any_value_in_any_place_is_refused_or_opens_and_saves(path, value):
    document = inner = sample()
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    work = Work()
    try:
        work.open(json.dumps(document))
    except InputError:
        assert work.parts() == {}
    else:
        opened(saved(work))


def test_every_option_of_a_plan_is_stored():
    """A field that no link holds would be lost with a reload. Give a new one a value here."""
    options = {"budget": 70, "max_items": 9, "size": 2, "higher_is_better": False}
    options |= {"max_models": 3, "rounds": 2, "money": 1e-05, "good_enough": 1.5, "task_name": "é&"}
    options |= {"price_column": "x", "price": ("a=0.5", "b=1"), "also": ("a",), "current": "b"}
    options |= {"ignores_table": 1}
    assert {one.name for one in fields(testing.Testing)} == {*options, "results", "earlier"}
    work = Work()
    work.tables.data = replace(
        Workspace.read(File("t.csv", LONG)), testing=testing.Testing(**options)
    )
    assert opened(saved(work)).tables.data.testing == work.tables.data.testing


@pytest.mark.parametrize(
    "options",
    [{"group": "k", "positive": "0"}, {"time": "k", "task": "regression"}, {"rows": "ordered"}],
)
def test_the_units_and_the_task_of_environments_are_stored(options):
    table = sites().assign(k=lambda rows: rows.index // 5, y=lambda rows: 1 * (rows.y > 13))
    work = Work()
    work.environments.data = Dataset.of(Upload.read("mine.csv", as_csv(table))).change(**options)
    choices = opened(saved(work)).environments.data.choices
    assert choices == work.environments.data.choices
    assert {key: getattr(choices, key) for key in options} == options


def test_no_undo_throws_away_a_tour_that_another_tab_brought():
    work = Work()
    work.earlier_tours.append(None)
    work.open(SAMPLE.read_bytes(), ["tour"])
    assert (len(work.tour.stops), list(work.earlier_tours)) == (3, [])
