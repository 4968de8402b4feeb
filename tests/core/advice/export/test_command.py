import shlex

import pytest

from paretoscope import core
from paretoscope.core.advice.export import Origin, list_command
from tests.support.advice import FIVE, run_cli, table_of, write_rows

ROWS = (
    "model,alias,-x,it's $b,c d / A,p,70,60,50 / B,q,80,40,60 / C,r,65,75,45 / D,s,50,50,90 / "
    "E,t,75,55,55"
)


def test_defaults_are_not_spelled_out():
    result = core.shortlist(table_of(FIVE), benchmarks=["a", "b"], higher=["a"], scale="raw")
    assert list_command(result, Origin("a.csv", {"sheet": None})) == "paretoscope shortlist a.csv"


@pytest.mark.parametrize("file_name", ["my table.csv", "-t.csv"])
@pytest.mark.parametrize(
    ("read_options", "options"),
    [
        ({}, {"size": 2, "effort": "quick"}),
        ({}, {"t": 0.1 + 0.2, "scale": "rank", "method": "portfolio"}),
        ({}, {"t": 10, "benchmarks": ["c d", "-x"], "lower": ["-x", "c d"]}),
        (
            {"model_column": "alias", "header_row": 0},
            {"size": 1, "benchmarks": ["it's $b"], "higher": ["it's $b"]},
        ),
    ],
)
def test_the_command_reproduces_the_result(
    tmp_path, monkeypatch, capsys, file_name, read_options, options
):
    path = write_rows(tmp_path, ROWS, name=file_name)
    result = core.shortlist(core.read_table(path, **read_options), **options)
    monkeypatch.chdir(tmp_path)
    _, *words = shlex.split(list_command(result, Origin(file_name, read_options)))
    printed = run_cli(capsys, *words, "--json").json
    assert {key: printed[key] for key in result.to_dict()} == result.to_dict()


def test_a_control_character_is_escaped_and_the_command_still_works(tmp_path, monkeypatch, capsys):
    path = write_rows(tmp_path, "model,a,b / A\x1bc,1,2 / B,3,4")
    table = core.read_table(path)
    result = core.shortlist(table, 1, keep=table.scores.index[:1])
    line = list_command(result, Origin(path.name))
    assert r"A\x1bc" in line
    monkeypatch.chdir(tmp_path)
    assert run_cli(capsys, *shlex.split(line)[1:], "--json").json["shortlist"] == ["A\x1bc"]
