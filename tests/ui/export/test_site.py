import json
import re
from dataclasses import replace

import pytest

from paretoscope.core import InputError
from paretoscope.ui.export import write_site
from paretoscope.ui.registry import PAGES
from paretoscope.ui.tour import Stop, Tour, built_in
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
    # Every formula has been turned into MathML.
    assert not [found for text in texts for found in re.findall(r"[$\\]\S*", words_of(text))]


def test_the_words_of_a_stop_stay_text(tmp_path):
    write_stops(tmp_path, [replace(TWO[0], title=HOSTILE, say=HOSTILE)])
    files = contents(tmp_path)
    assert words_of(files["index.html"]).count(HOSTILE) == 1
    assert b"<img src=x" not in files["index.html"] + files["stop-01.html"]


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
