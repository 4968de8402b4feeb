from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.tables import Edit, File
from paretoscope.ui.tour import (
    Stop,
    Tour,
    built_in,
    read_tour,
    read_tour_file,
    stage,
    tour_document,
    tour_text,
)
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import words

SAMPLE = Path(__file__).with_name("version-1.toml")
GOOD = '[[stop]]\nlink = "/"\n'


def test_the_sample_of_version_1_opens_whole():
    tour = read_tour_file(SAMPLE)
    first, second, third, fourth = (stage(tour, index) for index in range(4))
    assert tour.title == "Week 9: covers <b>and</b> “fronts”"
    assert first.guide.paragraphs == ["Eight models stand for the whole front."]
    assert (first.link, first.guide.controls) == ({"t": "0.05", "p": "2"}, ["t", "p"])
    assert (second.stop.step.key, second.link["t"]) == ("guarantee", "0.1")
    assert second.guide.formula
    assert third.guide.paragraphs == ["A first paragraph, on two lines.", "A second one."]
    assert list(third.scene.frame().panels) == ["pareto", "simplex"]
    assert third.scene.slider(third.guide.played).plays == (0.1, 0.02)
    assert "the best of all 4." in words(fourth.scene.frame(fourth.link))
    assert read_tour(tour_text(tour).encode()) == tour


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_a_windows_editor_saves_it_is_the_same_tour(encoding):
    saved = SAMPLE.read_text("utf-8").replace("\n", "\r\n").encode(encoding)
    assert read_tour(saved) == read_tour(SAMPLE.read_bytes())


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff"), min_size=1, max_size=40))
def test_any_words_survive_saving_and_loading(text):
    tour = Tour(text, (Stop("/", say=text, title=text),))
    assert read_tour(tour_text(tour).encode()) == tour


@pytest.mark.parametrize(
    ("stop", "cause"),
    [
        ('say = "x"', "no link"),
        ('link = "/cover"', "no picture at"),
        ('link = "/glossary"', "no picture at"),
        ('link = "/covers?lesson=x"', "no step"),
        ('link = "/covers?t=much"', "not a possible value"),
        ('link = "/covers?tt=0.1"', "no setting “tt”"),
        ('link = "/"\nsya = "x"', "no key “sya”.*say"),
        ('link = "/"\nsay = 3', "must be text"),
        ('link = "/"\nsay = “x”', "straight quotation marks"),
        ('link = "/"\ncontrols = ["x"]', "no control “x”"),
        ('link = "/"\nfigures = ["x"]', "must name some"),
        ('link = "/benchmarks"\nexample = "x"', "one of llm"),
        ('link = "/"\nplay = "x"', "no slider “x”"),
        ('link = "/"\nrange = [1]', "two numbers"),
        ('link = "/"\nrange = [70, 80]', "nothing to play"),
        ('link = "/invariance"\ntable = "t.csv"', "shows no table"),
        ('link = "/?zoom=front:1,2"', "not a possible value"),
        ('link = "/"\nupload = true', "shows no table"),
        ('link = "/"\nupload = "yes"', "true or false"),
        ('link = "/benchmarks"\nfiles = [{ name = "t.csv", sha256 = "00" }]', "missing"),
        ('link = "/environments?response=x"', "no column “x”"),
        ('link = "/"\nlink = "/covers"', "once in a stop"),
        ('link = "/"\nsay = "two\nlines"', "several lines"),
        *(
            (f'link = "/"\nsay = "$\\{name}$"', "LaTeX")
            for name in ["theta", "bar w", "frac", "rho"]
        ),
        ('link = "/tour?tour=mine&stop=1"', "no stop of a built-in"),
        ('link = "/tour?tour=short&stop=99"', "no stop of a built-in"),
        ('link = "/benchmarks"\ncells = ["a", "b", "1"]', "a model, a column and a value"),
        ('link = "/benchmarks"\ncells = [["a", "nowhere", 1]]', "nowhere"),
        ('link = "/hedging"\ncells = [["a", "b", 1]]', "shows no table"),
    ],
)
def test_a_bad_stop_is_named(stop, cause):
    with pytest.raises(InputError, match=f"^Stop 2: .*{cause}"):
        read_tour(f"{GOOD}[[stop]]\n{stop}".encode())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"version = 3\n{GOOD}", "newer"),
        ('title = "x"', "no stops"),
        (GOOD * 201, "at most 200"),
        ("model,a\nA,1", "not a tour"),
    ],
    ids=["newer", "empty", "long", "table"],
)
def test_a_bad_tour_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_tour(text.encode())


@pytest.mark.parametrize(
    "stop", ["link = '/benchmarks'\ntable = '{}'", "link = '/benchmarks?table={}'"]
)
def test_an_uploaded_tour_opens_no_path(stop):
    tour = read_tour(f"[[stop]]\n{stop.format(SAMPLE.with_suffix('.csv'))}".encode())
    assert tour.stops[0].files == ()
    with pytest.raises(InputError, match=r"shows “version-1\.csv”\. Upload"):
        stage(tour, 0)


def test_a_missing_table_is_named_with_its_stop(tmp_path):
    (tmp_path / "tour.toml").write_bytes(SAMPLE.read_bytes())
    with pytest.raises(InputError, match=r"Stop 4 \(“Our own models”\).*version-1\.csv"):
        read_tour_file(tmp_path / "tour.toml")


def test_typed_cells_are_saved_and_shown():
    cells = (Edit('Our "own"', "MMLU", "99"), Edit('Our "own"', "GSM8K", "99"))
    tour = Tour(
        stops=(Stop("/benchmarks?example=llm&benchmarks=MMLU&benchmarks=GSM8K", cells=cells),)
    )
    loaded = read_tour(tour_text(tour).encode())
    assert loaded == tour
    staged = stage(loaded, 0)
    assert "Our" in staged.scene.frame(staged.link).panels["list"].rows[0][0]


def test_an_address_copied_during_a_built_in_tour_names_that_stop():
    link = "localhost:8501/tour?tour=full&stop=2&n=20&present=1"
    (stop,) = read_tour(f'[[stop]]\nlink = "{link}"\ntitle = "Mine"'.encode()).stops
    original = built_in("full").stops[1]
    assert (stop.step, stop.say, stop.title) == (original.step, original.say, "Mine")
    assert stop.parameters["n"] == ["20"]


@pytest.mark.parametrize(
    ("say", "paragraphs"),
    [
        ("a\nb\n \nc", ["a b", "c"]),
        ("a:\n- b\n  c\n2. d", ["a:", "• b c", "2. d"]),
        ("a\n0.5 b\n-1", ["a 0.5 b -1"]),
    ],
)
def test_paragraphs_and_the_items_of_a_list_keep_their_lines(say, paragraphs):
    assert stage(Tour(stops=(Stop("/", say),)), 0).guide.paragraphs == paragraphs


def test_a_tables_limit_is_not_taken_for_the_slider_of_that_name():
    tour = read_tour(b'[[stop]]\nlink = "/tradeoffs?front=table&example=digits&limit=blur>50"')
    assert stage(tour, 0).data.choices.constraints.limit == ("blur>50",)


SECOND = SAMPLE.with_name("version-2.toml")
UPLOAD = Workspace.read(File("mine.csv", b"model,a,b\nA,90,60\nB,60,90\nC,10,10\n"))


def test_the_sample_of_version_2_opens_whole():
    tour = read_tour_file(SECOND)
    staged = [stage(tour, index) for index in range(7)]
    frames = [one.scene.frame(one.link) for one in staged]
    assert {key for stop in tour_document(tour)["stop"] for key in stop} >= set(vars(Stop("")))
    assert staged[0].guide.paragraphs == ["Two things:", "• one", "• two"]
    assert (list(frames[0].panels), staged[0].link["zoom"]) == (
        ["pareto", "simplex"],
        "pareto:0,0.5,0.1,0.6",
    )
    assert staged[0].scene.slider("t").plays == (0.1, 0.02)
    assert [len(one.data.table.scores) for one in staged[1:5]] == [4, 2, 4, 210]
    assert "Ours" in frames[1].panels["list"].rows[0][0]
    assert [stage(tour, index, UPLOAD).data for index in (5, 6)] == [None, UPLOAD]
    assert read_tour(tour_text(tour).encode()) == tour


def test_a_saved_tour_carries_its_tables_and_not_their_place(tmp_path):
    (tmp_path / "secret" / "runs").mkdir(parents=True)
    (tmp_path / "secret" / "runs" / "a.csv").write_bytes(UPLOAD.files[0].content)
    (tmp_path / "secret" / "t.toml").write_text('[[stop]]\nlink = "/benchmarks"\ntable = "runs"')
    text = tour_text(read_tour_file(tmp_path / "secret" / "t.toml"))
    (tmp_path / "alone.toml").write_text(text)
    assert "secret" not in text
    assert list(stage(read_tour_file(tmp_path / "alone.toml"), 0).data.table.scores.index) == [
        *"ABC"
    ]


def test_a_tour_with_a_large_table_opens_and_one_with_a_damaged_table_is_refused():
    large = File("t.bin", np.random.default_rng(0).bytes(2_000_000))
    text = tour_text(Tour(stops=(Stop("/benchmarks", files=(large,)),)))
    with pytest.raises(InputError, match=r"^Stop 1: "):  # It got as far as reading the table.
        read_tour(text.replace("\n", "\r\n").encode())
    with pytest.raises(InputError, match=r"^Stop 2.*damaged"):
        read_tour(SECOND.read_bytes().replace(b"= 'eA", b"= 'eB", 1))


@pytest.mark.parametrize(
    "link", ["/rates?lesson=front-only", "/monotonicity?lesson=more-benchmarks"]
)
def test_words_change_a_steps_picture_only_in_version_1(link):
    text = f'[[stop]]\nlink = "{link}"\nsay = "Mine."\n[[stop]]\nlink = "{link}"'
    for version, tables in ((1, [UPLOAD, None]), (2, [None, None])):
        tour = read_tour(f"version = {version}\n{text}".encode())
        assert [stage(tour, index, UPLOAD).data for index in (0, 1)] == tables
