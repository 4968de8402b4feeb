import subprocess
import sys
from pathlib import Path

import pytest

from paretoscope import ROOT
from tests.support.advice import run_cli


def test_it_reports_progress_and_what_it_wrote(capsys, tmp_path):
    tour = tmp_path / "tour.toml"
    tour.write_text('[[stop]]\nlink = "/tradeoffs?lesson=shape"\ntitle = "Shapes"')
    site = tmp_path / "new" / "site"
    run = run_cli(capsys, "export", site, "--tour", tour, "--no-lessons", "--json")
    assert run.err == "1 of 1: Shapes\n"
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


def test_names_may_begin_with_a_tilde_that_means_no_home(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("~runs.csv").write_text("model,a,b\nA,90,60\nB,60,85\n")
    Path("~week9.toml").write_text('[[stop]]\nlink = "/benchmarks"\ntable = "~runs.csv"')
    run = run_cli(capsys, "export", "~site9", "--tour", "~week9.toml", "--no-lessons")
    assert run.status == 0
    assert Path("~site9/index.html").is_file()


@pytest.mark.parametrize("command", [[], ["export", "site"]])
def test_a_bad_tour_is_refused_before_anything_starts(capsys, monkeypatch, tmp_path, command):
    monkeypatch.chdir(tmp_path)
    Path("tour.toml").write_text('[[stop]]\nlink = "/nowhere"')
    run = run_cli(capsys, *command, "--tour", "tour.toml")
    assert (run.status, "Stop 1" in run.err, Path("site").exists()) == (2, True, False)


@pytest.mark.slow
def test_exports_need_no_streamlit():
    code = (
        "import sys; sys.modules['streamlit'] = None\n"
        "from paretoscope.ui import export, intake, memory, registry\n"
        "for page in registry.PAGES_WITH_SCENES:\n"
        "    page.build_scene()"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
