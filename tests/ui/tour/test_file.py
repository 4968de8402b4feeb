from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretoscope.core import InputError
from paretoscope.core.tables import Edit
from paretoscope.ui.tour import Stop, Tour, built_in, read_tour, read_tour_file, stage, tour_text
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
        ('link = "/environments?data=t.csv"', "only with its example"),
        ('link = "/environments?response=x"', "only with its example"),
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
    [(f"version = 3\n{GOOD}", "newer"), ('title = "x"', "no stops"), (GOOD * 201, "at most 200")],
    ids=["newer", "empty", "long"],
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
        ("a:\n- b\n  c\n2. d", ["a:", "- b c", "2. d"]),
        ("a\n0.5 b\n-1", ["a 0.5 b -1"]),
    ],
)
def test_paragraphs_and_the_items_of_a_list_keep_their_lines(say, paragraphs):
    assert stage(Tour(stops=(Stop("/", say),)), 0).guide.paragraphs == paragraphs
