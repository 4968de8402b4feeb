import shlex

import pytest

from paretoscope import core
from paretoscope.core.advice.commands import Origin, list_command
from paretoscope.core.tables import Edit, apply_edits
from tests.support.advice import cover, run_cli

FILE = b"model,a,b\nA,0.9,0.1\nB,0.2,oops\nC,0.1,0.5\nD,0.3,0.3\n"
EDITS = [Edit("B", "b", "0,8"), Edit("-mine", "a", "-1e-3"), Edit("-mine", "b", "0.95 ± 0.01")]


def test_edits_mend_a_cell_and_add_a_row_without_touching_the_original():
    table = core.read_table(FILE)
    edited = apply_edits(table, EDITS)
    assert edited.scores.loc[["B", "-mine"]].to_numpy().tolist() == [[0.2, 0.8], [-0.001, 0.95]]
    assert "oops" in " ".join(table.doubts)
    assert "oops" not in " ".join(edited.doubts + edited.notes)
    assert len(table.scores) == 4


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (Edit("A", "a", "high"), "not a number"),
        (Edit("A", "a", "inf"), "not a number"),
        (Edit("A", "a", "85"), "another scale"),
        (Edit("A", "c", "0.5"), "no numeric column"),
        (Edit(" ", "a", "0.5"), "needs a model's name"),
    ],
)
def test_a_bad_edit_is_refused(edit, message):
    with pytest.raises(core.InputError, match=message):
        apply_edits(core.read_table(FILE), [edit])


def test_the_command_reproduces_the_edits(capsys, tmp_path):
    (path := tmp_path / "t.csv").write_bytes(FILE)
    result = cover(apply_edits(core.read_table(path), EDITS), t=0)
    words = shlex.split(list_command(result, Origin(str(path), edits=EDITS)))[1:]
    assert run_cli(capsys, *words, "--json").json["models"] == result.models
    assert "-mine" in result.models
