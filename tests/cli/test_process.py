"""What only shows when the command is a process of its own."""

import os
import subprocess
import sys

import pytest

from paretoscope import ROOT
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
    run = python("-m", "cli", "recommend", write_rows(tmp_path, ROWS), env=ascii_only)
    assert run.returncode == 0
    assert rb"\u6a21\u578b" in run.stdout


@pytest.mark.slow
def test_a_closed_pipe_ends_it_quietly(tmp_path):
    read, write = os.pipe()
    os.close(read)
    with os.fdopen(write, "wb") as closed:
        run = python("-m", "cli", "recommend", write_rows(tmp_path, ROWS), stdout=closed)
    assert run.returncode == 141
    assert b"Error" not in run.stderr


@pytest.mark.slow
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="There is no device that is full")
def test_a_full_disk_gives_one_message(tmp_path):
    with open("/dev/full", "wb") as full:
        run = python("-m", "cli", "recommend", write_rows(tmp_path, ROWS), stdout=full)
    assert run.returncode == 2
    assert run.stderr.splitlines()[-1].startswith(b"paretoscope: The result cannot be written")


@pytest.mark.slow
@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_a_closed_stream_is_an_empty_one(tmp_path, stream):
    script = f"import sys, cli; sys.{stream} = None; sys.exit(cli.main())"
    file = "-" if stream == "stdin" else write_rows(tmp_path, ROWS)
    run = python("-c", script, "recommend", file, "--json")
    assert run.returncode == (2 if stream == "stdin" else 0)
    assert run.stdout[:1] == (b"{" if stream == "stderr" else b"")


@pytest.mark.slow
@pytest.mark.parametrize("command", ["inspect", "recommend"])
def test_the_result_is_not_appended_to_the_table(tmp_path, command):
    table = write_rows(tmp_path, ROWS)
    before = table.read_bytes()
    with table.open("ab") as appended:
        run = python("-m", "cli", command, table, stdout=appended)
    assert (run.returncode, table.read_bytes()) == (2, before)


@pytest.mark.slow
def test_commands_do_not_import_streamlit(tmp_path):
    script = "import sys, cli; sys.exit(cli.main() or 'streamlit' in sys.modules)"
    assert python("-c", script, "recommend", write_rows(tmp_path, ROWS)).returncode == 0


@pytest.mark.slow
def test_redirected_output_is_utf8_whatever_the_locale(tmp_path):
    narrow = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    run = python("-m", "cli", "recommend", write_rows(tmp_path, ROWS), env=os.environ | narrow)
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
