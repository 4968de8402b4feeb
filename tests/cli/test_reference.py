"""The reference says what the code does."""

import doctest
import re
import shlex

import pytest

from paretoscope import ROOT, core
from paretoscope.core.advice.methods import METHODS
from paretoscope.core.examples import EXAMPLE_PATH
from tests.support.advice import run_cli

REFERENCE = ROOT / "docs" / "reference"
TEXT = "".join(
    (REFERENCE / name).read_text("utf-8")
    for name in ("commands.md", "recommend.md", "plan.md", "run.md", "python.md")
)


def test_its_examples_run(capsys, monkeypatch):
    outcome = doctest.testfile(
        str(REFERENCE / "python.md"), module_relative=False, encoding="utf-8"
    )
    assert outcome.attempted
    assert not outcome.failed
    monkeypatch.chdir(ROOT)
    lines = re.findall(r"(?m)^paretoscope (\w+ assets/.*)", TEXT)
    assert {run_cli(capsys, *shlex.split(line)).status for line in lines} == {0}


@pytest.mark.slow
def test_the_example_with_scikit_learn_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testfile(str(REFERENCE / "run.md"), module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed


def test_it_names_everything_public(capsys):
    names = {*core.__all__}
    for command in ([], ["inspect"], ["recommend"], ["plan"]):
        names |= set(re.findall(r"--[a-z-]+", run_cli(capsys, *command, "--help").out))
        if command:
            names |= set(run_cli(capsys, *command, EXAMPLE_PATH, "--json").json)
    assert {name for name in names if name not in TEXT} <= {"--help"}


def test_the_help_names_every_method(capsys):
    text = " ".join(run_cli(capsys, "recommend", "--help").out.split())
    assert set(METHODS) <= set(
        re.findall(r"\w+", text.partition("how to choose:")[2].split("--")[0])
    )
