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
