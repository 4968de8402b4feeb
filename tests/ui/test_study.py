"""What must hold for every step of every lesson."""

import re

import pytest

from paretoscope.ui.frame import Figure, to_json
from paretoscope.ui.guide import lesson_guide
from paretoscope.ui.registry import PAGES
from paretoscope.ui.settings import Choice, Slider, resolve
from tests.support.scenes import check_frame, corners

LESSONS = {name: page.lesson for name, page in PAGES.items() if page.lesson}
STEPS = [(name, index) for name, lesson in LESSONS.items() for index in range(len(lesson.steps))]
every_step = pytest.mark.parametrize(
    ("name", "index"), STEPS, ids=[f"{name}-{LESSONS[name].steps[at].key}" for name, at in STEPS]
)


def opened(name, index):
    step = LESSONS[name].steps[index]
    return step, LESSONS[name].scenes[step.key]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_four_to_seven_steps_and_an_exercise(name):
    lesson = LESSONS[name]
    assert lesson.key == name
    assert 4 <= len(lesson.steps) == len(lesson.scenes) <= 7
    assert all(re.fullmatch("[a-z]+(-[a-z]+)*", key) and key != "all" for key in lesson.scenes)
    assert any(step.exercise for step in lesson.steps)
    assert lesson.notes.read_text("utf-8")


@every_step
def test_a_step_shows_little_and_draws_at_the_ends_of_its_controls(name, index):
    step, scene = opened(name, index)
    assert len(step.settings) <= 3
    # Sliders and choices work by keyboard and in an exported page, which clicks in a figure do not.
    assert all(isinstance(one, Slider | Choice) and not one.shared for one in step.settings)
    check_frame(scene.frame(), validate=True)
    for values in corners(scene):
        frame = scene.frame(values, quick=True)
        check_frame(frame)
        assert frame.headline
        assert not frame.warning
        assert any(isinstance(panel, Figure) for panel in frame.panels.values())
        assert len(frame.panels) <= (3 if name == "covers" else 2)
        assert len(frame.readouts) <= 2


@every_step
def test_a_steps_words_are_short_and_use_only_terms_that_came_before(name, index):
    step, _ = opened(name, index)
    assert to_json(lesson_guide(name, index))
    assert len(re.sub(r"<[^>]+>|\]\([^)]*\)", "", step.say).split()) <= (
        45 if step.exercise else 75
    )
    assert len(step.title) <= 40
    earlier = list(LESSONS)[: list(LESSONS).index(name) + 1]
    known = {
        word.casefold()
        for page in earlier
        for term in LESSONS[page].terms
        for word in term.name.split(", ")
    }
    used = {
        (term or words).casefold()
        for words, term in re.findall(r"\[(.+?)\](?:\((.+?)\))?", step.say)
    }
    assert used <= known


@pytest.mark.parametrize(
    ("name", "index"), [one for one in STEPS if LESSONS[one[0]].steps[one[1]].exercise]
)
def test_an_exercise_is_decided_by_its_calculation_and_moves_the_picture(name, index):
    step, scene = opened(name, index)
    assert step.exercise.finding(scene).outcome in step.exercise.predictions
    assert resolve(scene.settings, step.exercise.setting) != resolve(scene.settings, {})
