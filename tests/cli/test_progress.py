import sys
from threading import Event

import pytest

from paretoscope import core
from paretoscope.cli import progress
from tests.support.advice import run_cli, write_rows

ROWS = "model,a,b / A,80,60 / B,60,80 / C,70,"


def on_screen(text):
    """The lines that a terminal is left with, where a carriage return starts a line over."""
    lines = []
    for line in text.split("\n"):
        shown = ""
        for part in line.split("\r"):
            shown = part + shown[len(part) :]
        lines.append(shown.rstrip())
    return "\n".join(lines)


@pytest.mark.parametrize("options", [["--json"], [], ["--benchmarks", "absent"]])
def test_a_terminal_sees_progress_and_is_left_with_the_same_text(
    tmp_path, capsys, monkeypatch, options
):
    words = ["recommend", write_rows(tmp_path, ROWS), *options]
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    redirected = run_cli(capsys, *words)
    assert "\r" not in redirected.err

    is_drawn, draw, read_table = Event(), progress._Line.draw, core.read_table

    def draw_and_tell(line, text):
        draw(line, text)
        if text.startswith("Reading"):
            is_drawn.set()

    def read_slowly(*sources, **keywords):
        is_drawn.wait(30)
        return read_table(*sources, **keywords)

    monkeypatch.setattr(progress._Line, "draw", draw_and_tell)
    monkeypatch.setattr(core, "read_table", read_slowly)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    watched = run_cli(capsys, *words)
    assert "Reading the table... " in watched.err
    assert (watched.out, on_screen(watched.err)) == (redirected.out, redirected.err)
