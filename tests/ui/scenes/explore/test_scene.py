import json
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from paretoscope import core
from paretoscope.core.tables import READ_OPTIONS, TASK_COLUMN, Edit, File
from paretoscope.ui.choices import LINK_KEYS
from paretoscope.ui.frame import to_json
from paretoscope.ui.notebook import figures
from paretoscope.ui.scenes.explore import explore_scene, used
from paretoscope.ui.scenes.explore.scene import VIEWS
from paretoscope.ui.settings import resolve
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame, extremes, trace, words

PICTURES = [{"view": view} for view in VIEWS] + [
    {"view": "task", "part": part} for part in ("violations", "modulus", "subsets")
]
every_picture = pytest.mark.parametrize("picture", PICTURES, ids=lambda one: "-".join(one.values()))
EXAMPLE = Workspace.example()
# E is on the front, and loses to a blend of A and C. B beats D.
FIVE = b"model,acc a,acc b\nA,90,50\nB,80,75\nC,50,90\nD,77,70\nE,60,80\n"
ODD_TABLES = [
    FIVE,
    b"model,a,b\nonly,1,2\n",
    b"model,a\nx,1\ny,2\n",
    b"model,a,b,c\nx,5,5,5\ny,5,5,5\n",
    b"model,a,<i>b,seconds\n<i>x,90,10,3\ny,70,30,\nz,50,20,900\nw,,25,7\nv,1,2,1\nu,3,40,2\n",
    b"model,<i>elo,acc,loss\na,1200,0.5,2.1\n<i>b,1100,0.7,1.9\nc,1150,,2\nd,900,0.1,48211\n",
]


def workspace_of(content):
    return Workspace.read(File("<i>.csv", content))


def frame(content=FIVE, **given):
    return explore_scene(workspace_of(content)).frame_or_sentence(given)


def press(workspace, what, **given):
    return used(workspace, resolve(explore_scene(workspace).settings, given), what)


@every_picture
def test_every_picture_of_the_example_is_valid_plotly_and_a_notebooks_figure(picture):
    drawn = explore_scene(EXAMPLE).frame(picture | {"model": "Qwen2-72B"})
    check_frame(drawn, validate=True)
    assert drawn.panels
    assert figures(EXAMPLE.table, **picture) or picture["view"] == "list"


@every_picture
@pytest.mark.parametrize("content", ODD_TABLES)
def test_odd_tables_draw_at_every_end_and_their_text_stays_text(content, picture):
    scene = explore_scene(workspace_of(content))
    for end in (0, -1):
        ends = {key: scene.slider(key).stops[end] for key in ("t", "w", "K")}
        for given in (ends, {"t": ends["t"], "model": "<i>"}, {"ranges": [["a", -1e300, 80]]}):
            drawn = scene.frame_or_sentence(picture | given, quick=bool(end))
            check_frame(drawn)
            assert "fault" not in drawn.warning
            assert b"<i>" not in to_json(without_data(drawn))


def without_data(drawn):
    """All of a frame that is markup. Names that a click sends back, and values of controls, are not."""
    panels = [
        [one.title, one.caption, *([one.rows] if one.kind == "table" else [one.labels, one.layout])]
        + [mark | {"customdata": None} for mark in getattr(one, "data", ())]
        for one in drawn.panels.values()
    ]
    buttons = [one.label for one in drawn.buttons]
    return [panels, buttons, drawn.headline, drawn.notes, drawn.warning, drawn.readouts]


@pytest.mark.slow
@pytest.mark.parametrize("view", VIEWS)
def test_a_huge_front_is_a_picture_or_says_why_not(view):
    rows = "".join(f"m{i},{i / 4000},{1 - i / 4000}\n" for i in range(4000))
    scene = explore_scene(workspace_of(f"model,a,b\n{rows}".encode()))
    drawn = scene.frame_or_sentence({"view": view}, quick=True)
    check_frame(drawn)
    assert drawn.panels or "Lower K" in drawn.warning


def test_no_setting_has_the_name_of_a_tables_parameter():
    table = {*LINK_KEYS, *READ_OPTIONS, "missing", "table", "example", "budget", "cost", "margin"}
    assert table.isdisjoint(setting.key for setting in explore_scene(EXAMPLE).settings)


def test_groups_merge_as_t_grows_and_each_dot_lies_at_its_gap():
    assert "4 of 5 models are on the front" in words(frame(t=0))
    assert "4 models can stand in for all, with no loss" in words(frame(t=0))
    drawn = frame(t=15)
    assert "B can stand in for all, to within 15 points" in words(drawn)
    dots = trace(drawn, "groups", "on the front")
    assert dict(zip(dots["customdata"], 15 * dots["x"], strict=True)) == {"A": 10, "C": 15, "E": 5}


def test_the_cover_is_the_librarys():
    size = len(core.pareto_cover(EXAMPLE.advice().risks, 1).indices)
    assert f"{size} models can stand in" in words(explore_scene(EXAMPLE).frame({"t": 1}))


def test_the_first_picture_names_the_whole_front_under_its_stand_ins():
    drawn = frame(t=15, model="D")
    names = [re.sub("<.*?>", "", one).strip() for one in drawn.panels["groups"].data[3]["text"]]
    assert names == ["B +4", "D", "C", "A", "E"]


@pytest.mark.parametrize("view", ["front", "benchmarks"])
def test_a_sentence_states_what_is_lost_and_not_what_was_allowed(view):
    assert "with no loss" in frame(b"m,acc a,acc b\nA,90,90\nB,10,20\n", view=view, t=30).headline
    assert (
        "within 2 points" in frame(b"m,acc a,acc b\nA,90,90\nB,10,92\n", view=view, t=30).headline
    )


def test_places_stay_places_when_a_range_is_marked():
    rows = "".join(f"m{i},{i},{20 - i}\n" for i in range(21))
    workspace = workspace_of(f"model,acc a,acc b\n{rows}".encode())
    scene = explore_scene(workspace.chosen(replace(workspace.choices, scale="rank")))
    # Of m0 to m4, m2 is two places from each end.
    drawn = scene.frame({"t": 0.1, "ranges": [["acc a", 0, 4]]})
    assert "m2 can stand in for all, to within 2 places" in words(drawn)
    assert "the 20 places from first to last" in words(drawn)


def test_ties_survive_rounding_and_a_beaten_model_is_not_the_winner():
    content = b"m,acc a,acc b,acc c\nA,0.1,0.7,0.1\nB,0.3,0.3,0.3\nC,0.6,0.1,0.2\nAa,0.6,0,0\n"
    said = words(frame(content, view="mixture", on="acc a"))
    assert re.search("[ABC], [ABC] and [ABC] tie for the lead.", said)
    assert "It is best" not in said
    assert "C ties for the lead" in words(frame(content, on="acc a", w=1, t=0))


def test_a_dot_beyond_the_rankings_scale_says_how_far_behind_it_is():
    rows = "".join(f"m{i},{90 - i},{90 - i}\n" for i in range(30))
    drawn = frame(f"model,acc a,acc b\n{rows}".encode(), view="mixture", model="m29")
    assert [one.text for one in drawn.panels["ranking"].labels] == ["29 points behind →"]


def test_a_tie_needs_any_gain_and_shares_its_place():
    drawn = frame(b"m,acc a,acc b\nA,90,90\nB,90,80\n", view="model", model="B")
    assert (
        "with any gain on acc a. It is strongest on acc a, where it shares place 1 of 2"
        in words(drawn)
    )


def test_the_grid_holds_the_trade_off_that_is_named():
    drawn = explore_scene(EXAMPLE).frame({"view": "benchmarks"})
    table = EXAMPLE.advice()
    on_front = pd.DataFrame(table.scores[table.front]).corr("spearman").min(axis=None)
    assert np.nanmin(drawn.panels["alike"].data[0]["z"]) == round(on_front, 2)
    assert f"−{-on_front:.2f} on the front" in drawn.panels["pairs"].rows[-1][1]


def test_a_fit_on_a_sample_does_not_take_the_other_scores_for_unknown():
    scores = pd.DataFrame(np.random.default_rng(0).uniform(20, 90, (2500, 2))).add_prefix("acc ")
    scores["acc mine"] = 0.9 * scores["acc 0"] + 0.1 * scores["acc 1"]
    content = scores.rename(index="m{}".format).to_csv(index_label="model").encode()
    said = words(frame(content, view="task"))
    assert "Score known for 2,500 models" in said
    assert "without a score" not in said


def test_a_fit_that_hardly_beats_equal_weights_is_not_urged():
    drawn = explore_scene(EXAMPLE).frame({"view": "task", "column": "HumanEval"})
    assert "about as well" in words(drawn)
    assert not any(one.is_main for one in drawn.buttons)


def test_a_drag_leaves_the_layouts_alone():
    scene = explore_scene(EXAMPLE)
    for view, key in (("front", "t"), ("front", "w"), ("mixture", "w")):
        ends = (scene.frame({"view": view, key: end}) for end in extremes(scene.slider(key)))
        first, last = ([getattr(one, "layout", 0) for one in end.panels.values()] for end in ends)
        assert to_json(first) == to_json(last)


def test_a_mixture_names_its_winner_its_range_and_who_never_wins():
    drawn = frame(view="mixture", on="acc a", w=0.5)
    assert "B is the best model. It is best from w = 0.333 to 0.714" in words(drawn)
    assert [row[0] for row in drawn.panels["never"].rows] == ["E"]


def test_a_model_is_told_who_beats_it_and_what_it_would_take():
    drawn = frame(view="model", model="d")
    assert (
        "D is beaten all round by B. It would reach the front with a gain of over 3 points on acc a."
        in words(drawn)
    )
    assert [row[-1] for row in drawn.panels["scores"].rows] == ["over 3 points", "over 5 points"]
    assert "No model" in frame(view="model", model="nobody").warning


@every_picture
def test_a_marked_range_filters_every_picture(picture):
    scene = explore_scene(EXAMPLE)
    drawn = scene.frame(picture | {"ranges": '[["MMLU", 40, 70]]'})
    n = EXAMPLE.table.scores["MMLU"].between(40, 70).sum()
    assert f"Only {n} of 70 models count: those with MMLU from 40 to 70" in words(drawn)
    assert b"Qwen2-72B" not in to_json(drawn)
    assert drawn.buttons[-1].changes == {"ranges": None}


def test_one_click_uses_the_fewest_benchmarks_and_one_takes_them_back():
    fewer = press(EXAMPLE, "benchmarks", view="benchmarks", t=2)
    whole, part = EXAMPLE.advice(), fewer.advice()
    assert len(part.benchmarks) == 2
    assert core.cover_radius(whole.risks, part.front) <= 2
    assert press(fewer, "all").choices == EXAMPLE.choices


def test_one_click_makes_a_mixture_or_the_fit_the_weights_of_the_list():
    mixed = press(EXAMPLE, "mixture", on="TruthfulQA", w=0.9)
    assert explore_scene(mixed).frame({"on": "TruthfulQA"}).follow["w"] == pytest.approx(0.9)
    fitted = press(EXAMPLE, "task", view="task", column="GSM8K")
    weights = core.fit_mixture(EXAMPLE.table, "GSM8K").weights
    assert {name: w / 100 for name, w in fitted.choices.weights} == pytest.approx(weights, abs=1e-6)


def test_benchmarks_that_leave_and_return_keep_a_say():
    fewer = press(press(EXAMPLE, "mixture", on="TruthfulQA", w=0.3), "benchmarks", t=2)
    assert sorted(dict(fewer.choices.weights).values()) == [10, 30]
    assert dict(press(fewer, "all").choices.weights)["MMLU"] == 20
    unweighted = press(press(EXAMPLE, "mixture", on="MMLU", w=1), "benchmarks", t=2)
    assert (len(unweighted.choices.benchmarks), unweighted.choices.weights) == (2, ())


def test_typed_scores_become_the_task_and_outlast_storing_and_a_new_version():
    scores = pd.DataFrame(np.random.default_rng(0).uniform(20, 90, (20, 3)).round(1)).add_prefix(
        "acc "
    )
    content = scores.rename(index="m{}".format).to_csv(index_label="model").encode()
    edits = [Edit(f"m{i}", TASK_COLUMN, str(scores.iloc[i, 1])) for i in range(12)]
    few = workspace_of(content).edited(edits[:3])
    drawn = explore_scene(few).frame({"view": "task"})
    assert "at least 5" in drawn.warning
    assert [one.use for one in drawn.buttons] == ["type"]
    typed = workspace_of(content).edited(edits)
    again = Workspace.from_inputs(typed.inputs()).replaced_by(
        File("new.csv", content + b"z,1,2,3\n")
    )
    assert again.choices.benchmarks == ("acc 0", "acc 1", "acc 2")
    assert "matches My task weighs acc 1" in words(explore_scene(again).frame({"view": "task"}))


def test_a_compared_cost_is_not_taken_for_her_task():
    workspace = workspace_of(b"model,acc a,acc b,price ($)\nA,90,50,3\nB,80,75,1\n")
    every = replace(workspace.choices, benchmarks=("acc a", "acc b", "price ($)"))
    assert resolve(explore_scene(workspace.chosen(every)).settings, {})["column"] == "acc b"


def test_her_results_are_a_task():
    names = EXAMPLE.advice().names[:8]
    rows = "".join(f"{name},{i % 2},{i // 4},1\n" for i, name in enumerate(names))
    tested = EXAMPLE.with_results(File("r.csv", f"model,q1,q2,q3\n{rows}".encode()))
    assert "Score known for 8 models" in words(explore_scene(tested).frame({"view": "task"}))


def test_violations_are_named():
    content = b"model,acc a,acc b,acc mine\nA,90,90,50\nB,80,80,70\nC,70,70,20\n"
    drawn = frame(content, view="task", part="violations")
    ((model, rival, by),) = drawn.panels["list"].rows
    assert (">A<" in model, rival, by) == (True, "B", "20 points")
    assert "In 2 (67" in words(frame(content, view="task", part="violations", better="lower"))


def test_only_the_digit_example_shows_digits():
    for key in ("digits", "llm"):
        drawn = explore_scene(Workspace.example(key)).frame({"view": "task", "part": "modulus"})
        assert ("digits" in drawn.panels) == (key == "digits")


def test_scores_that_are_no_rates_say_what_was_assumed():
    assert not frame(view="samples").warning
    assert "not shares of right answers" in frame(ODD_TABLES[-1], view="samples").warning


def test_500_benchmarks_can_be_simulated_and_no_more():
    def drawn(width):
        scores = pd.DataFrame(np.random.default_rng(0).uniform(20, 90, (3, width)), list("ABC"))
        return frame(
            scores.add_prefix("accuracy ").to_csv(index_label="model").encode(), view="samples"
        )

    assert "To choose a model" in drawn(500).headline
    assert "at most 500" in drawn(501).warning


def test_a_model_is_judged_by_the_gain_to_loss_limit():
    def said(**given):
        return words(frame(b"m,a,b\nA,100,0\nB,96,50\nC,0,60\nD,90,0\n", view="tradeoffs", **given))

    assert "gain 12 times" in said(model="A")
    assert "an improper trade-off" in said(ringed=0, ratio=12)
    assert "a proper trade-off" in said(ringed=0, ratio=12.5)
    assert "D is dominated by 2 models" in said(ringed=3)
    assert "nothing to trade off" in words(frame(b"m,a\nA,71\nB,88\n", view="tradeoffs"))


@pytest.mark.parametrize(
    "given", [{"veiw": "front"}, {"view": "fronts"}, {"view": "model", "model": "?"}]
)
def test_a_notebook_refuses_what_it_cannot_draw(given):
    with pytest.raises(core.InputError):
        figures(EXAMPLE.table, **given)


def test_long_names_are_shortened_so_that_they_still_differ():
    names = [f"meta-llama-3.1-{size}-instruct-turbo" for size in ("405b", "70b", "8b")]
    rows = "".join(f"{name},{90 - 9 * at},{50 + at}\n" for at, name in enumerate(names))
    drawn = to_json(frame(f"model,acc a,acc b\n{rows}".encode(), view="mixture").panels["ranking"])
    texts = [text for one in json.loads(drawn)["data"] for text in one.get("text", ())]
    assert all(any(f"-{size}-" in text for text in texts) for size in ("405b", "70b", "8b"))


def test_a_promise_about_fewer_benchmarks_says_that_it_leaves_the_others_out():
    fewer = press(EXAMPLE, "benchmarks", view="benchmarks", t=2)
    assert "left out" not in explore_scene(EXAMPLE).frame({"view": "benchmarks"}).headline
    assert (
        "the 6 benchmarks left out" in explore_scene(fewer).frame({"view": "benchmarks"}).headline
    )
