import re
from dataclasses import replace

import pytest

from paretoscope.core import InputError
from paretoscope.ui.export import write_site
from paretoscope.ui.tour import ROUTES
from tests.support.exported import HOSTILE, recordings, words_of

TWO = [stop for stop in ROUTES["short"] if stop.page in ("covers", "monotonicity")][:2]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_short_route_shares_its_scripts_by_relative_addresses(tmp_path):
    pages = write_site(tmp_path, ROUTES["short"], max_stops=2)
    files = contents(tmp_path)
    assert [name for name, content in files.items() if len(content) > 10**6] == ["plotly.min.js"]
    for page, stop in zip(pages, ROUTES["short"], strict=True):
        (content,) = recordings(files[page.file])
        assert content["slider"]["key"] == stop.slider
        assert content["tour"]["stop"]["point"] == stop.point
        assert all(frame["panels"] for frame in content["frames"])
    html = b"".join(content for name, content in files.items() if name.endswith(".html")).decode()
    linked = set(re.findall(r'(?:href|src)="(?!data:)([^"#]*)', html))
    assert linked == files.keys() - {"index.html"}


def test_the_words_of_a_stop_stay_text(tmp_path):
    write_site(tmp_path, [replace(TWO[0], title=HOSTILE, point=HOSTILE)], max_stops=1)
    files = contents(tmp_path)
    assert words_of(files["index.html"]).count(HOSTILE) == 2
    assert b"<img src=x" not in files["index.html"] + files["stop-01.html"]


def test_exporting_again_replaces_only_its_own_files(tmp_path):
    write_site(tmp_path, TWO, max_stops=1)
    mine = {"notes.txt": b"mine", "stop-99.html": (tmp_path / "stop-01.html").read_bytes()}
    for name, content in mine.items():
        (tmp_path / name).write_bytes(content)
    write_site(tmp_path, TWO[:1], max_stops=1)
    assert mine.items() <= contents(tmp_path).items()
    assert not (tmp_path / "stop-02.html").exists()


def test_an_edited_file_stops_the_export_and_nothing_changes(tmp_path):
    write_site(tmp_path, TWO[:1], max_stops=1)
    index = tmp_path / "index.html"
    index.write_bytes(index.read_bytes().replace(b"Start the tour", b"Begin"))
    before = contents(tmp_path)
    with pytest.raises(InputError, match=r"index\.html.*changed since"):
        write_site(tmp_path, TWO, max_stops=1)
    assert contents(tmp_path) == before
