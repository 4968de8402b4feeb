import numpy as np

from paretoscope.core.invariance.single_run import one_run
from paretoscope.ui.lessons.answers import LESSON, N_SAMPLES
from paretoscope.ui.scenes.adaptation.curves import experiment
from tests.support.scenes import trace, words


def test_a_flat_front_needs_one_model_for_each_stretch_of_twice_the_tolerance():
    frame = LESSON.scenes["trade-offs"].frame({"p": 1})
    assert len(trace(frame, "front", "the cover")["x"]) == 25
    assert "you need 25 models" in words(frame)


def test_the_subsets_with_the_shifted_feature_drop_out_and_not_by_luck():
    scene, causal = LESSON.scenes["invariance"], experiment("all")

    def accepted(values):
        return scene.frame(values).panels["subsets"].labels[1].text

    assert "4}" in accepted({"s": 0})
    assert "4}" not in accepted({})
    shift = scene.slider("s").default
    runs = [one_run(causal, N_SAMPLES, shift, number=number) for number in range(20)]
    assert np.mean([run.accepted[~causal.invariant].any() for run in runs]) <= 0.1
