"""Failed runs and slipped decimal points are named, and one option mends them."""

import pytest

from paretoscope.core.tables import Edit, apply_edits, share_a_unit
from tests.support.reading import doubted, front, read

SLIPPED = "model,MMLU,BoolQ / A,51.2,60.1 / B,492,63.5 / C,48.7,66.2 / D,53.3,58.4"


@pytest.mark.parametrize("code", ["0", "-999"])
def test_a_failed_run_that_wins_is_made_missing_by_one_option(code):
    table = read(f"model,a WER,b WER / A,4,15 / B,9,6 / C,12,14 / crashed,{code},{code}")
    (question,) = table.questions
    assert "“crashed”" in question.doubt
    mended = apply_edits(table, question.options[1].edits)
    assert front(mended, mended.benchmarks) == ["A", "B"]
    assert (mended.questions, mended.doubts) == ([], [])
    assert question.doubt not in mended.notes


def test_a_row_of_zeros_among_good_scores_is_asked_about():
    assert doubted(read("model,MMLU,BoolQ / A,60,70 / B,55,80 / C,0,0"), "“C”")


@pytest.mark.parametrize(
    "rows",
    [
        "model,MMLU,AIME / A,70,30 / B,60,25 / C,65,28 / weak,26,0",
        "model,HLE,AIME / A,8,30 / B,3,6 / C,1,2 / weak,0,0",
        "model,MMLU,AIME / A,70,4.1 / B,60,5.2 / C,65,4.6 / strong,88,49.2",
        "model,MMLU,GSM8K / A,70,51 / B,60,48 / C,65,55 / D,62,50 / E,66,53 / weak,26,5.1",
        "model,Elo / A,1010 / B,999 / C,1100 / D,950",
    ],
)
def test_true_extremes_raise_nothing(rows):
    assert not read(rows).questions


def test_a_slipped_decimal_point_is_named_and_mended():
    table = read(SLIPPED)
    (question,) = table.questions
    assert "492 for “B” in “MMLU”" in question.doubt
    mended = apply_edits(table, question.options[1].edits)
    assert mended.scores.loc["B", "MMLU"] == 49.2
    assert (mended.questions, mended.doubts) == ([], [])
    assert share_a_unit(mended, mended.benchmarks)


def test_a_slip_downwards_is_found_too():
    table = read("model,WER / A,21.2 / B,2.31 / C,24.7 / D,19.3 / E,22.5 / F,25.1")
    assert table.questions[0].options[1].edits == (Edit("B", "WER", "23.1"),)


def test_an_edit_settles_only_its_own_cell():
    table = read(SLIPPED.replace("66.2", "662"))
    assert apply_edits(table, [Edit("A", "MMLU", "50")]).questions == table.questions
    (question,) = apply_edits(table, [Edit("B", "MMLU", "49")]).questions
    assert question.options[1].edits == (Edit("C", "BoolQ", "66.2"),)
