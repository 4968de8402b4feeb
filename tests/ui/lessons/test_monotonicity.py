from itertools import permutations

import pytest

from paretoscope.core.examples import language_models
from paretoscope.ui.lessons.monotonicity import LESSON


def frame(key, **values):
    return LESSON.scenes[key].frame(values)


def counts(target):
    frames = (frame("more-benchmarks", K=size, target=target) for size in range(1, 8))
    return [len(one.panels["pairs"].data[0]["x"]) // 3 for one in frames]


def test_the_crosses_are_the_violations_counted_pair_by_pair():
    risks = language_models().on(["Winograd", "TruthfulQA", "MMLU"]).tolist()
    expected = sum(a[0] <= b[0] and a[1] <= b[1] and a[2] > b[2] for a, b in permutations(risks, 2))
    crosses = [
        len(frame("monotone", model=model).panels["target"].data[3]["x"]) for model in range(1, 61)
    ]
    assert sum(crosses) == expected == counts("MMLU")[1]
    # The step opens on a model without a violation, and says that there are some to its left.
    assert crosses[34] == 0 < sum(crosses[:34])


@pytest.mark.parametrize("key", ["tolerance", "modulus"])
@pytest.mark.parametrize("t", [0.05, 0.15, 0.3])
def test_the_headline_gives_the_loss_between_the_two_marked_models(key, t):
    shown = frame(key, t=t)
    model, rival = shown.panels["plane"].data[-2:]
    leads = [float(model[axis][0] - rival[axis][0]) for axis in "xy"]
    assert max(leads) <= t + 1e-9
    assert f"{sum(leads) / 2:.2g}" in shown.headline


def test_no_mixture_pushes_the_modulus_above_t():
    step = LESSON.steps[LESSON.index_of("price")]
    assert step.exercise.finding(LESSON.scenes["price"]).outcome == "no"
    assert {step.exercise.work({"w": w}).outcome for w in (0, 0.1, 0.5, 1)} == {"no"}


def test_the_model_that_loses_most_stays_at_one_end_while_t_is_dragged():
    scene = LESSON.scenes["modulus"]
    (slider,) = scene.settings
    for t in slider.stops[1:]:
        model = scene.frame({"t": t}).panels["plane"].labels[0]
        assert model.x < model.y
