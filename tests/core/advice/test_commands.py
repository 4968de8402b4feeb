import re
import shlex
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope import core
from paretoscope.core.advice import commands
from paretoscope.core.advice.commands import Origin, list_command
from tests.support.advice import FIVE, cover, run_cli, table_of, write_rows

ROWS = (
    "model,alias,-x,it's $b,c d / A,p,70,60,50 / B,q,80,40,60 / C,r,65,75,45 / D,s,50,50,90 / "
    "E,t,75,55,55"
)


def test_defaults_are_not_spelled_out():
    result = core.recommend(table_of(FIVE), benchmarks=["a", "b"], higher=["a"], scale="auto")
    assert list_command(result, Origin("a.csv", {"sheet": None})) == "paretoscope recommend a.csv"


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
    result = cover(core.read_table(path, **read_options), **options)
    monkeypatch.chdir(tmp_path)
    _, *words = shlex.split(list_command(result, Origin(file_name, read_options)))
    printed = run_cli(capsys, *words, "--json").json
    assert {key: printed[key] for key in result.to_dict()} == result.to_dict()


PIECES = st.sampled_from([*"\x1b\n\"'%$`\\“<&|^ ,;@(\xa0", "%PATH%"]) | st.characters()
WORDS = st.lists(st.lists(PIECES, min_size=1, max_size=4).map("".join), max_size=3)


def line_on(platform, words):
    with patch.object(commands, "sys", SimpleNamespace(platform=platform)):
        return commands.command_line(words)


@given(WORDS)
def test_a_posix_line_reads_back_unless_it_would_hold_a_control_character(words):
    line = line_on("linux", words)
    has_control = any(ord(each) < 32 or 127 <= ord(each) < 160 for each in "".join(words))
    assert line == commands.NO_COMMAND if has_control else shlex.split(line)[1:] == words


@given(WORDS)
def test_a_windows_line_holds_nothing_that_the_shell_acts_on(words):
    line = line_on("win32", words)
    if line != commands.NO_COMMAND:
        assert re.fullmatch(r'paretoscope( [\w./-]+| "[^"$`“”„]*(?<!\\)")*', line)
        assert "%PATH%" not in line
        assert [word.strip('"') for word in re.findall(r'"[^"]*"|[^ ]+', line)][1:] == words


def test_a_usual_line_is_offered_on_windows():
    words = ["recommend", "my table.csv", "--limit", "size<=13", "--tolerance", "cost=10%"]
    expected = 'paretoscope recommend "my table.csv" --limit "size<=13" --tolerance "cost=10%"'
    assert line_on("win32", words) == expected
