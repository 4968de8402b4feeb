"""Results files add up, and every answer can be taken back."""

import io
import zipfile
from dataclasses import replace

import pytest

from paretoscope import core
from paretoscope.core.advice.commands import plan_command
from paretoscope.core.notes import Note, Option
from paretoscope.core.tables import File, NoResults
from paretoscope.ui import workspace as module
from paretoscope.ui.dataset import Dataset, Upload
from paretoscope.ui.inputs import linked_options, options_link
from paretoscope.ui.intake import Intake
from paretoscope.ui.workspace import Workspace
from tests.support.advice import run_cli
from tests.support.environments import as_csv, clinics

TABLE = File("t.csv", b"model,a acc,b acc\nA,70,60\nB,80,50\nC,65,55\n")
FIRST = File("one.csv", b"model,q1,q2\nA,1,0\nB,1,1\n")
OVERLAPPING = File("two.csv", b"model,q2,q3\nA,0,1\n")
DIFFERING = File("three.csv", b"model,q2,q4\nB,0,1\n")


def intake_of(data):
    intake = Intake(type(data), "table", ["table"], "")
    intake.data = data
    return intake


def with_files(*files):
    workspace = Workspace.read(TABLE)
    for file in files:
        workspace = workspace.with_results(file)
    return workspace


def test_a_file_that_shares_an_evaluation_adds_up_and_can_be_removed_and_undone():
    both = with_files(FIRST, OVERLAPPING)
    assert (both.plan().used, both.results_questions()) == (5, [])
    assert [(one.results, one.repeats) for (one,) in both.ledger()] == [(4, 0), (2, 1)]
    fewer = both.without_results(FIRST)
    assert fewer.plan().used == 2
    assert fewer.without_results(FIRST) is fewer
    assert fewer.testing.undone().results.files == (FIRST, OVERLAPPING)
    assert fewer.testing.undone().undone().undone().results is None


def test_a_file_that_brings_nothing_is_refused():
    with pytest.raises(core.InputError, match="already"):
        with_files(FIRST, FIRST)
    with pytest.raises(NoResults):
        with_files(FIRST, File("empty.csv", b"model,q8,q9\nA,,\n"))


def test_an_archive_is_one_line_of_the_ledger():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in (FIRST, OVERLAPPING):
            archive.writestr(file.name, file.content)
    ledger = with_files(File("runs.zip", packed.getvalue()), DIFFERING).ledger()
    assert [[one.results for one in row] for row in ledger] == [[4, 2], [2]]


@pytest.mark.parametrize("at", range(4))
def test_the_page_the_command_and_the_library_add_files_alike(at, tmp_path, capsys, monkeypatch):
    files = FIRST, OVERLAPPING, DIFFERING
    workspace = with_files(*files)
    [question] = workspace.results_questions()
    option = question.options[at]
    workspace = workspace.answered(question, option)
    monkeypatch.chdir(tmp_path)
    for file in (TABLE, *files):
        (tmp_path / file.name).write_bytes(file.content)
    words = plan_command(workspace.plan(), workspace.origin()).split()[1:]
    library = core.plan("t.csv", core.read_items(files, **option.read_options), budget=500)
    for other in (run_cli(capsys, *words, "--json").json, library.to_dict()):
        assert other["candidates"] == workspace.plan().to_dict()["candidates"]


def test_only_a_new_disagreement_is_asked_about_again():
    workspace = with_files(FIRST, DIFFERING).results_read(conflicts="earlier")
    assert not workspace.with_results(OVERLAPPING).results_questions()
    assert workspace.with_results(File("four.csv", b"model,q1,q5\nA,0,1\n")).results_questions()


def test_an_open_direction_holds_up_the_plan():
    files = File("a.csv", b"model,item,loss\nA,1,3"), File("b.csv", b"model,item,score\nB,1,4")
    workspace = with_files(*files)
    [question] = workspace.results_questions()
    assert workspace.awaits_direction()
    for option, choice in zip(question.options, "AB", strict=True):
        answered = workspace.answered(question, option)
        assert (answered.awaits_direction(), answered.plan().pareto_erm) == (False, choice)


def test_so_does_a_direction_that_only_the_table_puts_in_doubt():
    errors = Workspace.read(File("t.csv", b"model,a WER,b WER\nA,7,6\nB,8,5\n"))
    workspace = errors.with_results(File("r.csv", b"model,q1,q2\nA,0.3,0.2\nB,0.1,0.15\n"))
    assert workspace.awaits_direction()
    [question] = workspace.results_questions()
    assert not workspace.answered(question, question.options[0]).results_questions()


def test_a_question_of_a_new_kind_is_settled_even_without_a_keyword(monkeypatch):
    new = Note("new", "Is it so?", doubt="Taken so.", options=(Option("Yes"), Option("No")))
    monkeypatch.setattr(
        module, "read_items", lambda *a, **k: replace(core.read_items(*a, **k), note_records=[new])
    )
    answered = with_files(FIRST).answered(new, new.options[0])
    assert not Workspace.from_inputs(answered.inputs()).results_questions()


def test_a_readers_keyword_of_any_plain_type_goes_through_a_link():
    options = {
        "a": "1",
        "b": 1,
        "c": True,
        "d": (("x", 2), "y"),
        "match": ("p=q",),
        "header_row": 3,
    }
    assert linked_options(options_link(options, "of_"), options, "of_") == options


def harness(**scores):
    results = ", ".join(f'"{task}": {{"acc,none": {one}}}' for task, one in scores.items())
    return File("results.json", f'{{"results": {{{results}}}, "model_name": "mine"}}'.encode())


ASKING = {
    "direction": lambda: Workspace.read(
        File("t.csv", b"model,p,q\nA,0.1,0.2\nB,0.4,0.5\nC,0.7,0.6\nD,0.3,0.35\n")
    ),
    "value column": lambda: Workspace.read(
        File("t.csv", b"model,task,AUC,Brier\nA,x,0.8,0.3\nA,y,0.7,0.4\nB,x,0.6,0.1\nB,y,0.5,0.2")
    ),
    "failed run": lambda: Workspace.read(
        File("t.csv", b"model,a acc,b acc\nA,70,60\nB,80,-999\nC,65,55\nD,60,50\n")
    ),
    "oracle": lambda: Workspace.read(
        File("t.csv", b"model,a acc,b acc\nA,70,60\nB,60,70\nOracle,80,80\n")
    ),
    "join": lambda: Workspace.example("llm").joined_with(harness(mmlu_5=0.95, arc_challenge=0.95)),
    "results": lambda: with_files(FIRST, DIFFERING),
    "roles": lambda: Dataset.of(Upload.read("mine.csv", as_csv(clinics()))),
}


def questions_of(data):
    return (
        data.questions
        if isinstance(data, Dataset)
        else [*data.questions(), *data.results_questions()]
    )


@pytest.mark.parametrize("kind", ASKING)
def test_every_answer_is_made_again_from_the_inputs_and_can_be_taken_back(kind):
    data = ASKING[kind]()
    questions = questions_of(data)
    assert questions
    for question, option in ((one, each) for one in questions for each in one.options):
        intake = intake_of(data)
        intake.answer(question, option)
        assert question not in questions_of(intake.data)
        again = type(data).from_inputs(intake.data.inputs())
        assert (again.link(), again.inputs()) == (intake.data.link(), intake.data.inputs())
        [answer] = intake.answers()
        intake.take_back(answer)
        assert (intake.data.link(), intake.data.inputs()) == (data.link(), data.inputs())
        assert (questions_of(intake.data), intake.answers()) == (questions, [])


def test_a_reading_that_drops_her_results_is_a_loss_that_the_browser_can_undo():
    intake = intake_of(with_files(FIRST))
    intake.adopt_reading(lambda: intake.data.reread(encoding="cp1252"))
    assert not intake.losses
    intake.adopt_reading(lambda: intake.data.reread(layout="transposed"))
    assert (intake.data.testing.results, len(intake.losses)) == (None, 1)


def test_taking_back_an_answer_leaves_the_later_ones():
    intake = intake_of(ASKING["join"]())
    while questions := intake.data.questions():
        intake.answer(questions[0], questions[0].options[-1])
    first, *later = intake.answers()
    intake.take_back(first)
    assert later
    assert intake.answers() == later
    assert [one.key for one in intake.data.questions()] == first.added["settled"]


@pytest.mark.parametrize("choice", [0, 1])
def test_taking_back_a_layout_takes_back_the_answers_about_that_reading(choice):
    text = b"model,task,p,q\nA,x,0.8,0.3\nA,y,0.7,0.4\nB,x,0.6,0.1\nB,y,0.5,0.2"
    data = Workspace.read(File("t.csv", text))
    intake = intake_of(data)
    intake.answer(data.questions()[0], data.questions()[0].options[choice])
    direction = intake.data.questions()[0]
    intake.answer(direction, direction.options[1])
    first, _ = intake.answers()
    intake.take_back(first)
    assert (intake.answers(), intake.data.link()) == ([], data.link())
    assert intake.data.questions() == data.questions()
