import json
import re
from dataclasses import replace

import pytest

from paretoscope.core import InputError
from paretoscope.core.tables import Edit, File
from paretoscope.ui.export import write_site
from paretoscope.ui.export.still import still_frame
from paretoscope.ui.registry import PAGES
from paretoscope.ui.tour import Stop, Tour, built_in, stage
from tests.support.exported import HOSTILE, frames_of, main_of, words_of

TWO = (Stop("/covers?lesson=shortest"), Stop("/tradeoffs?p=3"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def write_stops(folder, stops):
    return write_site(folder, Tour("Week 3", tuple(stops)), with_lessons=False, max_frames=3)


@pytest.mark.slow
def test_a_site_has_every_lesson_with_the_apps_numbers_and_no_dead_link(tmp_path):
    site = write_site(tmp_path, built_in("short"), max_frames=3)
    files = contents(tmp_path)
    assert len(site.stops) == 6
    for page in (page for page in PAGES.values() if page.lesson):
        html = main_of(files[f"{page.name}.html"])
        steps = json.loads(re.search(r'application/json">(.*?)</script>', html)[1])["steps"]
        for step, written in zip(page.lesson.steps, steps, strict=True):
            content = json.loads(files[written["file"]].partition(b" = ")[2].rpartition(b";")[0])
            keys = [control["key"] for control in content["controls"]]
            assert keys == [setting.key for setting in step.settings]
            assert bool(written["guide"]["exercise"]) == bool(step.exercise)
            for position, frame in frames_of(content).items():
                shown = page.lesson.scenes[step.key].frame(dict(zip(keys, position, strict=True)))
                assert frame["headline"] == shown.headline
    texts = [content for name, content in files.items() if name.endswith(".html")]
    linked = set(re.findall(r'(?:href|src)="(?!data:)([^"#]*)', b"".join(texts).decode()))
    assert linked == {name for name in files if not name.startswith("picture-")}
    assert not [
        one for text in texts for one in re.findall(r"All controls|full view|Click", words_of(text))
    ]
    # Every formula has been turned into MathML.
    assert not [found for text in texts for found in re.findall(r"[$\\]\S*", words_of(text))]


def test_the_words_of_a_stop_stay_text(tmp_path):
    write_stops(tmp_path, [replace(TWO[0], title=HOSTILE, say=HOSTILE)])
    files = contents(tmp_path)
    assert words_of(files["index.html"]).count(HOSTILE) == 1
    assert b"<img src=x" not in files["index.html"] + files["stop-01.html"]


def test_stops_that_differ_only_in_cells_or_in_a_files_content_get_their_own_pictures(tmp_path):
    files = [File("pasted.txt", b"model,a acc\nA,%d\nB,50" % score) for score in (90, 10)]
    plain = Stop("/benchmarks?size=1", table=("pasted.txt",), files=(files[0],))
    others = replace(plain, cells=(Edit("C", "a acc", "99"),)), replace(plain, files=(files[1],))
    write_stops(tmp_path, [plain, *others, replace(plain, say="Only other words.")])
    assert len(list(tmp_path.glob("picture-*"))) == 3


def test_each_of_several_sliders_has_all_its_stops_when_it_is_moved_alone(tmp_path):
    tour = Tour(stops=(Stop("/monotonicity?t=0.1&c=2"),))
    write_site(tmp_path, tour, with_lessons=False, max_frames=400)
    (picture,) = tmp_path.glob("picture-*")
    content = json.loads(picture.read_bytes().partition(b" = ")[2].rpartition(b";")[0])
    scene = stage(tour, 0).scene
    for control in content["controls"]:
        key, alone = control["key"], control["alone"]
        assert control["stops"] == list(scene.slider(key).stops)
        for value, at in list(zip(alone["values"], alone["frames"], strict=True))[::13]:
            shown = still_frame(scene.frame({"t": 0.1, "c": 2, key: value}))
            assert content["parts"][at]["headline"] == shown.headline


def test_exporting_again_replaces_only_its_own_files(tmp_path):
    write_stops(tmp_path, TWO)
    mine = {"notes.txt": b"mine", "stop-99.html": (tmp_path / "stop-01.html").read_bytes()}
    for name, content in mine.items():
        (tmp_path / name).write_bytes(content)
    write_stops(tmp_path, TWO[:1])
    assert mine.items() <= contents(tmp_path).items()
    assert not (tmp_path / "stop-02.html").exists()
    assert len(list(tmp_path.glob("picture-*"))) == 1


def test_an_edited_file_stops_the_export_and_nothing_changes(tmp_path):
    write_stops(tmp_path, TWO[:1])
    index = tmp_path / "index.html"
    index.write_bytes(index.read_bytes().replace(b"Start the tour", b"Begin"))
    before = contents(tmp_path)
    with pytest.raises(InputError, match=r"index\.html.*changed since"):
        write_stops(tmp_path, TWO)
    assert contents(tmp_path) == before
