import pytest

from paretoscope.core.environments import describe, notes
from paretoscope.core.environments.note_text import note_text
from paretoscope.core.environments.verdicts import Comparison, ErrorVerdict, InvarianceVerdict
from paretoscope.core.significance import Difference
from tests.support.environments import sites, study_of


@pytest.mark.parametrize(
    ("verdict", "phrase"),
    [
        (InvarianceVerdict("untested", 3, 8), "untested"),
        (InvarianceVerdict("all rejected", 60, 8), "rejected between the source and 60 target"),
        (InvarianceVerdict("inconclusive", 60, 8, 8), "detects no shift"),
        (InvarianceVerdict("inconclusive", 60, 8, 3), "share no feature"),
        (InvarianceVerdict("found", 60, 8, 2, ("a",), 2, 1), "(1 also against the target)"),
    ],
)
def test_each_result_of_the_test_has_its_sentence(verdict, phrase):
    assert phrase in describe.invariance(verdict)


def test_only_a_clear_difference_is_stated_flatly():
    comparisons = (
        Comparison("target_only", 2.0, Difference.of(-1.0, standard_error=0.1)),
        Comparison("source", 0.9, Difference.of(0.1, standard_error=0.1)),
    )
    assert describe.errors(ErrorVerdict(30, "shrinkage", 1.0, comparisons, 0.4)) == (
        "With 30 target rows, shrinkage has error 1: below target only (2) and not clearly above "
        "the source model (0.9). With so few rows ERM over subsets did far better (0.4)."
    )


def test_caveats_are_given_only_where_they_apply():
    study = study_of(sites(drift=6), features=["a", "c"])
    needs = "two-stage needs 8, shrinkage needs 4 and target only needs 3"
    assert needs in describe.too_few_rows(study, 2)
    assert "all subsets" in describe.collection_fallback(study, "accepted")
    assert describe.too_few_rows(study, 8) == describe.collection_fallback(study, "all") == ""


@pytest.mark.parametrize(
    ("note", "phrase"),
    [
        *((notes.ColumnNote(finding, ("{a}",)), "“{a}”") for finding in notes.Finding),
        (notes.UnreadableCells(("a",), 1, "broken"), "“broken”"),
        (notes.Logarithms(("y",), includes_response=True), "logarithm's scale"),
        (notes.RowsWithGaps(("a",), 2, 450, 1), "2 of 450, 1 of them in the target"),
        (notes.RowsWithoutEnvironment(1200), "1,200"),
        (notes.Screening(("a", "b"), 14), "2 of the 14 features"),
        (notes.UntestedSources(("east",)), "“east”"),
        (notes.FewHeldOutRows(7), "7 rows"),
        (notes.ReadingNote("As read."), "As read."),
    ],
)
def test_a_note_gives_its_facts(note, phrase):
    assert phrase in note_text(note)
