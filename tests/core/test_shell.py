import re
import shlex
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope.core import shell

PIECES = st.sampled_from([*"\x1b\n\"'%$`\\“<&|^ ,;@(", r"\x41"]) | st.characters()
WORDS = st.lists(st.lists(PIECES, min_size=1, max_size=6).map("".join), max_size=3)


def line_on(platform, words):
    with patch.object(shell, "sys", SimpleNamespace(platform=platform)):
        return shell.command_line(words)


@pytest.mark.parametrize("platform", ["linux", "win32"])
@given(WORDS)
def test_a_line_is_printable_and_reads_back(platform, words):
    line = line_on(platform, ["inspect", *words])
    assert line.isprintable()
    if platform == "win32":
        # Nothing that cmd or PowerShell acts on inside quotes, and only plain words outside them.
        assert re.fullmatch(r'paretoscope( [\w./-]+| "[^"%$`“”„]*(?<!\\)")+', line)
        _, *read = (word.strip('"') for word in re.findall(r'"[^"]*"|\S+', line))
    else:
        _, *read = shlex.split(line)
    if read[0] == shell.ESCAPED:
        read = [shell.unescape(word) for word in read[1:]]
    assert read == ["inspect", *words]


def test_a_usual_line_needs_no_escapes_on_windows():
    words = ["recommend", "my table.csv", "--limit", "size<=13", "--keep", "it's"]
    expected = 'paretoscope recommend "my table.csv" --limit "size<=13" --keep "it\'s"'
    assert line_on("win32", words) == expected
