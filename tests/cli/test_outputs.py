"""No output replaces an input, however the two are reached."""

import os
import sys
from pathlib import Path

import pytest

from paretoscope.cli import outputs, program
from tests.support.advice import run_cli, write_rows

COMMANDS = [
    *(
        [command, output]
        for command in ("recommend",)
        for output in ("--csv", "--marked-csv", "--report")
    ),
    ["plan", "--budget=50", "--template"],
    ["plan", "--budget=50", "--report"],
]


@pytest.fixture
def table(tmp_path, monkeypatch):
    """data/t.csv, with links to it beside that folder, and in the folder linked/."""
    for folder in ("data", "linked"):
        (tmp_path / folder).mkdir()
    path = write_rows(tmp_path / "data", "model,a,b / A,80,60 / B,60,80", name="t.csv")
    os.link(path, tmp_path / "hard.csv")
    for link in ("soft.csv", "linked/t.csv"):
        (tmp_path / link).symlink_to(path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    return path


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
@pytest.mark.parametrize("read", ["~/data/t.csv", "soft.csv", "data", "linked", "-"])
def test_the_table_stays(table, capsys, monkeypatch, command, read):
    before = table.read_bytes()
    with table.open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        for written in (table, "linked/../data/t.csv", "~/hard.csv", "soft.csv"):
            run = run_cli(capsys, command[0], read, *command[1:], written)
            assert (run.status, table.read_bytes()) == (2, before)
            assert "being read" in run.err


@pytest.mark.parametrize("output", ["--template", "--report"])
def test_the_results_stay(table, capsys, output):
    results = write_rows(Path(), "model,q1,q2 / A,1,0 / B,1,1", name="results.csv")
    run = run_cli(capsys, "plan", table, "--budget=50", "--results", results, output, results)
    assert "results that are being read" in run.err


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("data", "is a folder"),
        ("missing/out.csv", "there is no folder “missing”"),
        ("~no-such-user/out.csv", "there is no folder"),
        ("a\0b", "not a valid path"),
    ],
)
def test_an_output_without_a_place_is_refused_before_the_table_is_read(
    table, capsys, command, written, cause
):
    run = run_cli(capsys, command[0], "absent\0.csv", *command[1:], written)
    assert run.status == 2
    assert cause in run.err


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_a_name_may_begin_with_a_tilde_that_means_no_home(table, capsys, command):
    Path("~old.csv").write_bytes(table.read_bytes())
    assert run_cli(capsys, command[0], "~old.csv", *command[1:], "~new.csv").status == 0
    assert Path("~new.csv").is_file()


def test_a_name_that_is_too_long_is_refused(table, capsys):
    run = run_cli(capsys, "plan", table, "--budget=50", "--template", "a" * 300)
    assert run.status == 2
    assert "cannot be written" in run.err


def test_every_option_that_writes_a_file_is_checked():
    (commands,) = (
        each.choices for each in program.build_parser()._actions if each.dest == "command"
    )
    actions = [action for parser in commands.values() for action in parser._actions]
    assert {action.dest for action in actions if action.metavar == "OUT"} == set(outputs._OUTPUTS)
