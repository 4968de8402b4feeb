"""What only shows when the command is a process of its own."""

import os
import subprocess
import sys

import pytest

from paretoscope.cli import ROOT
from tests.support.advice import write_rows

ROWS = "model,a,b / 模型,80,60 / B,60,80"


def python(*words, **options):
    options.setdefault("stdout", subprocess.PIPE)
    return subprocess.run(
        [sys.executable, *words], cwd=ROOT, stderr=subprocess.PIPE, timeout=60, **options
    )


@pytest.mark.slow
def test_a_narrow_console_gets_escapes(tmp_path):
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    run = python("-m", "cli", "shortlist", write_rows(tmp_path, ROWS), env=ascii_only)
    assert run.returncode == 0
    assert rb"\u6a21\u578b" in run.stdout


@pytest.mark.slow
def test_a_closed_pipe_ends_it_quietly(tmp_path):
    read, write = os.pipe()
    os.close(read)
    with os.fdopen(write, "wb") as closed:
        run = python("-m", "cli", "shortlist", write_rows(tmp_path, ROWS), stdout=closed)
    assert run.returncode == 141
    assert b"Error" not in run.stderr


@pytest.mark.slow
def test_commands_do_not_import_streamlit(tmp_path):
    script = "import sys, cli; sys.exit(cli.main() or 'streamlit' in sys.modules)"
    assert python("-c", script, "shortlist", write_rows(tmp_path, ROWS)).returncode == 0


@pytest.mark.slow
def test_redirected_output_is_utf8_whatever_the_locale(tmp_path):
    narrow = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    run = python("-m", "cli", "shortlist", write_rows(tmp_path, ROWS), env=os.environ | narrow)
    assert "模型".encode() in run.stdout


@pytest.mark.slow
def test_help_and_the_version_load_neither_numpy_nor_pandas():
    script = """
import sys
from paretoscope.cli import main, program
for words in [["--version"], ["--help"], *([name, "--help"] for name in program.COMMANDS)]:
    assert main(words) == 0
sys.exit(" ".join({"numpy", "pandas"} & sys.modules.keys()) or 0)
"""
    run = python("-c", script)
    assert (run.returncode, run.stderr) == (0, b"")
