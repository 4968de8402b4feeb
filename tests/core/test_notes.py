"""Tables, item results and regression data raise one kind of note, and its options work."""

import json

import pytest

from paretoscope import core
from paretoscope.core.advice.comparison import compare
from paretoscope.core.notes import Note
from tests.support.environments import clinics

SIDEWAYS = b"name,GPT-4o,Llama 3 8B,Qwen2-7B\nx,80,60,62\ny,70,75,50\nz,55,40,66"
TWO_VALUES = b"model,task,accuracy,f1\nA,x,80,1.5\nA,y,70,2.5\nB,x,60,3.5\nB,y,75,4.5"
TWO_FILTERS = b"model,item,filter,score\nA,1,strict,0\nA,1,loose,1\nB,1,strict,1\nB,1,loose,0"
RAISERS = {
    "layout": (core.read_table, SIDEWAYS),
    "value-column": (core.read_table, TWO_VALUES),
    "scoring": (core.read_items, TWO_FILTERS),
    "environment": (core.fit_target, clinics(90)),
}


@pytest.mark.parametrize("kind", RAISERS)
def test_an_option_is_a_keyword_of_the_reader_and_settles_its_question(kind):
    read, source = RAISERS[kind]
    result = read(source)
    [question] = [note for note in result.questions if note.kind == kind]
    assert question.doubt in result.doubts
    stored = json.loads(json.dumps(question.to_dict()))
    assert stored == question.to_dict()
    answered = read(source, **stored["options"][1]["read_options"])
    assert question.key not in [note.key for note in answered.questions]
    assert answered.notes != result.notes


@pytest.mark.parametrize("kind", RAISERS)
def test_the_sentences_follow_from_the_records(kind):
    read, source = RAISERS[kind]
    result = read(source)
    assert all(isinstance(note, Note) and note.kind for note in result.note_records)
    assert sorted(result.notes) == sorted(set(map(str, result.note_records)))
    assert result.notes[: len(result.doubts)] == result.doubts


def test_a_settled_question_leaves_the_doubts_and_the_json():
    table = core.read_table(TWO_VALUES)
    [question] = table.questions
    assert core.recommend(table).to_dict()["questions"] == [question.to_dict()]
    settled = compare(table, settled=[question.key])
    assert question.doubt not in [*settled.doubts, *settled.all_notes]


def test_a_question_about_one_of_several_files_stays_as_a_doubt():
    table = core.read_table([TWO_VALUES, b"model,x,y\nC,50,50"])
    assert "value-column" not in [question.kind for question in table.questions]
    assert any(doubt.startswith("table 1: The scores come from") for doubt in table.doubts)
