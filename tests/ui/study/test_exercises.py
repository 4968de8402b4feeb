import re

import pytest

from paretoscope.ui.registry import PAGES
from paretoscope.ui.settings import link_problems, resolve
from paretoscope.ui.study.exercise import Finding, compared
from tests.support.scenes import check_frame, words

WITH_EXERCISES = [page.name for page in PAGES.values() if page.exercises]
# The outcome that each explanation is written for.
RIGHT = {
    "tradeoffs": ["all", "less", "in"],
    "monotonicity": ["within", "no", "less"],
    "covers": ["more", "×2", "never"],
    "density": ["more", "same", "more"],
    "rates": ["pareto", "euclidean", "adaptive"],
    "invariance": ["{1,2,3}", "less", "none"],
    "adaptation": ["middling", "more", "more"],
}


def opened(page):
    return PAGES[page].build_scene(), PAGES[page].exercises


@pytest.mark.parametrize("page", WITH_EXERCISES)
def test_the_calculation_bears_out_the_explanation(page):
    scene, exercises = opened(page)
    findings = [exercise.finding(scene) for exercise in exercises]
    if page in RIGHT:
        assert [finding.outcome for finding in findings] == RIGHT[page]
    for exercise, finding in zip(exercises, findings, strict=True):
        assert finding.outcome in exercise.predictions
        assert re.search(r"\d", finding.figures)
        assert not re.search(r"\b(nan|inf|None)\b", finding.figures)


def test_the_pinned_outcomes_are_of_listed_exercises():
    assert RIGHT.keys() <= set(WITH_EXERCISES)


@pytest.mark.parametrize("page", WITH_EXERCISES)
def test_settings_lie_on_the_controls_and_give_a_picture(page):
    scene, exercises = opened(page)
    for exercise in exercises:
        assert exercise.setting.keys() <= {setting.key for setting in scene.settings}
        link = {key: str(value) for key, value in exercise.setting.items()}
        assert link_problems(scene.settings, link) == []
        frame = scene.frame(exercise.setting, quick=True)
        check_frame(frame)
        assert not frame.warning


@pytest.mark.parametrize(
    ("page", "place", "figure"),
    [
        ("tradeoffs", 1, r"to (\d+%)"),
        ("monotonicity", 0, r"= (0\.\d+)"),
        ("monotonicity", 2, r"floor is (0\.\d+)"),
        ("covers", 0, r"to (\d+ models)"),
        ("covers", 1, r"to (\d+ models)"),
        ("density", 2, r"has (\d+ models)"),
        ("rates", 0, r"(0\.\d+) for Pareto"),
        ("rates", 1, r"(0\.\d+) for the Euclidean"),
        ("invariance", 2, r"excess risk (\d\.\d+)"),
    ],
)
def test_the_answer_and_the_picture_agree(page, place, figure):
    scene, exercises = opened(page)
    quoted = re.search(figure, exercises[place].finding(scene).figures)[1]
    assert quoted in words(scene.frame(exercises[place].setting))


def test_the_counterexample_is_found_not_assumed():
    scene, (_, exercise, _) = opened("monotonicity")
    assert re.search(r"ω̄\(0\) = 0 and [1-9]\d* violations", exercise.finding(scene).figures)
    assert exercise.work(resolve(scene.settings, {"target": "mixture"})).outcome == "yes"


def test_the_verdict_names_the_guess_and_the_answer():
    _, (exercise, *_) = opened("covers")
    finding = Finding("more", "")
    assert exercise.verdict(finding, "more") == "You were right: “more”."
    assert exercise.verdict(finding, "less") == "You predicted “fewer”, but the answer is “more”."
    assert exercise.verdict(finding, None) == "The answer is “more”."


def test_comparing_allows_a_share():
    assert [compared(value, 1, within=0.1) for value in (0.8, 1.05, 1.2)] == [
        "less",
        "same",
        "more",
    ]
