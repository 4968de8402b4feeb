import subprocess
import sys
from pathlib import Path

import pytest

from paretoscope.cli import ROOT
from paretoscope.ui.tour import ROUTES
from tests.support.advice import run_cli


def test_it_reports_progress_and_what_it_wrote(capsys, monkeypatch, tmp_path):
    stop = next(stop for stop in ROUTES["short"] if stop.page == "monotonicity")
    monkeypatch.setitem(ROUTES, "short", (stop,))
    run = run_cli(capsys, "export", tmp_path / "new" / "site", "--route", "short", "--json")
    assert run.err == f"1 of 1: {stop.title}\n"
    (page,) = run.json["stops"]
    assert page["positions"] > 2
    assert page["file"] in Path(run.json["index"]).read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("index.html", "is a file"), ("index.html/in", "cannot be written"), (".", "not written by")],
)
def test_a_bad_folder_gives_one_message(capsys, tmp_path, name, cause):
    (tmp_path / "index.html").write_text("mine")
    run = run_cli(capsys, "export", tmp_path / name)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.slow
def test_exports_need_no_streamlit():
    code = (
        "import sys; sys.modules['streamlit'] = None\n"
        "from paretoscope.ui import export, intake, memory, registry\n"
        "for page in registry.PAGES_WITH_SCENES:\n"
        "    page.build_scene()"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
