from dataclasses import replace

import pytest

from paretoscope import core
from paretoscope.core.advice.comparison import Constraints
from paretoscope.core.notes import Edit
from paretoscope.core.tables import File
from paretoscope.ui.choices import Choices
from paretoscope.ui.scenes.benchmarks import list_scene, result_of
from paretoscope.ui.settings import resolve
from paretoscope.ui.testing import ResultsFiles
from paretoscope.ui.workspace import Workspace

FILE = b"model,family,a,b,c,cost\nA,x,70,60,50,1\nB,y,80,70,,9\nC,z,65,55,60,2\n"
RESULTS = ResultsFiles((File("items.csv", b"model,q1,q2\nA,1,0\nB,1,1\n"),))


def chosen(**changes):
    workspace = Workspace.read(File("t.csv", FILE))
    return workspace.chosen(replace(workspace.choices, **changes))


def test_a_link_restores_the_choices_and_the_budget():
    choices = Choices(
        ("b", "c", "cost"),
        frozenset({"b"}),
        "rank",
        weights=(("c", 2.5),),
        groups=(("b", "c"),),
        missing="drop",
    )
    first = Workspace.read(File("t.csv", FILE)).reread(model_column="family").chosen(choices)
    first = first.tested(budget=70, max_items=9, size=2)
    second = Workspace.read(File("t.csv", FILE)).follow(first.link())
    assert (second.choices, second.testing) == (first.choices, first.testing)
    assert second.advice().names == ("x", "z")
    assert second.advice().higher_is_better == (False, True, True)


@pytest.mark.parametrize(
    "link",
    [
        {"benchmarks": ["nope"]},
        {"scale": ["nope"]},
        {"weight": ["nope=2"]},
        {"evaluations": ["nope"]},
    ],
)
def test_a_link_that_does_not_fit_is_refused(link):
    with pytest.raises(core.InputError, match=r"nope|evaluations"):
        Workspace.read(File("t.csv", FILE)).follow(link)


@pytest.mark.parametrize(
    "options", [{"t": 3}, {"method": "cover"}, {"t": 3, "method": "portfolio"}]
)
def test_a_link_with_t_or_a_method_gives_the_librarys_list(options):
    workspace = Workspace.read(File("t.csv", FILE)).follow(
        {key: [str(v)] for key, v in options.items()}
    )
    values = resolve(list_scene(workspace).settings, options)
    assert result_of(workspace, values).to_dict() == core.recommend(FILE, **options).to_dict()


def test_a_new_version_of_the_file_keeps_the_settings_and_says_what_it_cannot():
    before = chosen(constraints=Constraints.of(keep="A", exclude="C")).tested(results=RESULTS)
    mended = before.replaced_by(File("t (1).csv", FILE.replace(b"70,,", b"70,75,")))
    assert (mended.choices, mended.testing) == (before.choices, before.testing)
    shorter = before.replaced_by(File("t.csv", FILE.replace(b"\nC,", b"\nD,")))
    assert shorter.choices.constraints == Constraints.of(keep="A")
    assert "exclude C" in shorter.notice


def test_results_leave_with_their_table():
    other = (
        chosen()
        .tested(results=RESULTS, budget=70)
        .replaced_by(File("t.csv", b"model,x\nP,1\nQ,2\n"))
    )
    assert (other.testing.results, other.testing.budget) == (None, 70)
    assert "removed" in other.notice


def test_groups_and_weights_leave_with_their_column():
    before = chosen(groups=(("a", "b"),), weights=(("a", 2.0),))
    after = before.chosen(replace(before.choices, benchmarks=("b", "c")))
    assert (after.choices.groups, after.choices.weights) == ((), ())


def test_the_teaching_pages_get_only_measured_models_and_the_front_is_found_once():
    workspace = chosen()
    assert (workspace.comparison().names, workspace.advice().names) == (("A", "C"), ("A", "B", "C"))
    assert workspace.comparison() is workspace.comparison()


def test_another_column_of_scores_brings_its_own_direction_and_no_typed_cells():
    content = b"model,task,AUC,Brier\nA,x,0.8,0.1\nA,y,0.7,0.2\nB,x,0.6,0.3\nB,y,0.5,0.4"
    workspace = Workspace.read(File("t.csv", content)).edited([Edit("A", "x", "0.9")])
    [question] = workspace.questions()
    answered = workspace.answered(question, question.options[1])
    assert answered.choices.lower == {"x", "y"}
    assert answered.table.scores.loc["A", "x"] == 0.1
    assert "1 cell that you had typed" in answered.notice


def test_a_new_version_keeps_the_typed_cells_that_it_does_not_overtake():
    typed = [Edit("Mine", "a", "75"), Edit("B", "c", "66"), Edit("A", "a", "71")]
    old = Workspace.read(File("t.csv", FILE)).edited(typed)
    new = old.replaced_by(File("t.csv", FILE.replace(b"70,60", b"72,60") + b"D,z,1,2,3,4\n"))
    assert new.edits == tuple(typed[:2])
    assert new.table.scores["a"].to_dict() == {"A": 72, "B": 80, "C": 65, "D": 1, "Mine": 75}
    assert "except for: 1 cell that you had typed" in new.notice
    fractions = b"model,a,b,c\nA,0.7,0.6,0.5\nB,0.8,0.7,\nC,0.65,0.55,0.6\n"
    assert old.replaced_by(File("t.csv", fractions)).edits == ()
