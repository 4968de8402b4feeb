"""A tour of version 1 shows what it showed in the release that wrote it."""

from pathlib import Path

import pytest

from paretoscope.core.tables import File
from paretoscope.ui.tour import read_tour, read_tour_file, stage, tour_text
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import words

TOUR = read_tour_file(Path(__file__).with_name("version-1-links.toml"))
# The length and the first two models of each stop's list, as that release showed them.
LISTS = [
    (3, "Llama-3.1-405B-FP8", "Qwen1.5-72B"),
    (10, "SVM · rot+shift+occl", "QDA · rot+shift+occl"),
    (2, "SVM · rot+shift+occl", "QDA · rot+shift+occl"),
    (2, "SVM · noise+blur+occl", "kNN · plain"),
    (2, "SVM · rot+shift+occl", "SVM · noise+shift+blur"),
    (2, "SVM · rot+shift+occl", "SVM · noise+blur+occl"),
    (3, "Qwen2-72B", "Llama-3.1-70B"),
    (2, "Llama-3.1-405B-FP8", "Qwen2-72B"),
    (2, "Qwen1.5-72B", "Llama-3.1-405B-FP8"),
    (1, "Ours"),
]


def frame_of(index, upload=None):
    staged = stage(TOUR, index, upload)
    return staged.scene.frame(staged.link)


def listed(frame):
    return [row[0].rpartition("<b>")[2].removesuffix("</b>") for row in frame.panels["list"].rows]


@pytest.mark.parametrize("index", range(len(LISTS)))
def test_a_list_is_the_same(index):
    names = listed(frame_of(index))
    assert (len(names), *names[:2]) == LISTS[index]


def test_a_lessons_page_shows_the_digits():
    assert "With 10 models" in words(frame_of(10))
    assert "only comes within 23.2" in words(frame_of(10))


def test_an_address_from_a_built_in_tour_names_the_same_step():
    assert [stop.step.key for stop in TOUR.stops[11:]] == ["nearly-monotone", "shortest"]


def test_a_stop_without_a_table_still_shows_the_upload():
    upload = Workspace.read(File("t.csv", b"model,a,b\nA,90,90\nB,99,\nC,10,10\n"))
    assert listed(frame_of(1, upload)) == ["A"]


def test_it_is_migrated_once_and_a_link_of_version_2_is_not_guessed_about():
    assert read_tour(tour_text(TOUR).encode()) == TOUR
    (stop,) = read_tour(b'version = 2\n[[stop]]\nlink = "/benchmarks?t=5"').stops
    assert (stop.link, stop.example) == ("/benchmarks?t=5", "")


TABLES = read_tour_file(Path(__file__).with_name("version-1-tables.toml"))
# Each stop's title, figures and read-outs, as that release showed them.
SHOWN = [
    ("Trade-offs", "models risks ratios", "61 · 15% · 0.65"),
    ("Trade-offs", "models risks ratios", "61 · 59% · 0.65"),
    ("Monotonicity", "space modulus digits", "7.6 points · 2.9 points · 0 points · 45"),
    ("Monotonicity", "list pairs digits", "40 points · 39 points · 0.3 points · 2,006"),
    ("Monotonicity", "violations", "13 points · 13 points · 0 points · 132"),
    ("Covers", "pareto simplex", "3 models · 7 models · 3 models"),
    ("Covers", "pareto curve", "7 models · 45 models · not reached"),
    ("Covers", "pareto curve", "5 models"),
    ("Density", "front ladder", "10 models · 61 models · 0.42"),
    ("Density", "distance size", "3 models · 3 models · 0"),
    ("Rates", "front excess", "1 sample · 70 samples · 130 samples"),
    ("Rates", "front excess", "0.025 · 0.037"),
    ("Rates", "sizes excess", "0.026 · 0.045 · 0.058"),
    ("Rates", "split rivals", "0.764 · 0.16 · 0.686 · 0.341"),
    ("Covers", "pareto euclidean simplex", "4 models · 0.0494 · 0.187 · 0.0795"),
]


@pytest.mark.parametrize("index", range(len(SHOWN)))
def test_a_lessons_picture_of_a_table_is_the_same_on_explore(index):
    staged = stage(TABLES, index)
    frame = staged.scene.frame(staged.link)
    readouts = " · ".join(one.value for one in frame.readouts)
    assert (staged.guide.titles[index], " ".join(frame.panels), readouts) == SHOWN[index]


def test_their_controls_and_what_they_play_follow_them():
    guides = [stage(TABLES, index).guide for index in (0, 4, 6, 10)]
    assert [(one.controls, one.played) for one in guides] == [
        (["ratio", "ringed"], "ratio"),
        (["part", "column"], ""),
        (["t"], "t"),
        (["n", "t_share"], "t_share"),
    ]
    assert stage(TABLES, 10).scene.slider("t_share").plays == (0.1, 0.02)


@pytest.mark.parametrize("query", ["", "?n=40"])
def test_environments_show_the_bars_and_the_answer_for_40_rows(query):
    staged = stage(read_tour(f'[[stop]]\nlink = "/environments{query}"'.encode()), 0)
    frame = staged.scene.frame(staged.link)
    assert frame.headline.startswith("<b>Yes, invariance helps with 40 target rows.</b>")
    assert "Use the best subset." in frame.headline
    assert {"0.573", "0.683", "0.665"} <= {label.text for label in frame.panels["errors"].labels}
