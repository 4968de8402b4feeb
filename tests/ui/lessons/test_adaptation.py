"""What the steps say must be what their simulations show."""

import pytest

from paretoscope.core.invariance.experiment import peak
from paretoscope.core.invariance.single_run import one_run
from paretoscope.ui.lessons.adaptation import HUMP_N, LESSON, SHIFTS, SIZES, N, shift_curves
from paretoscope.ui.scenes.adaptation.curves import experiment


def test_the_fits_stay_in_the_picture_and_settle():
    few, many = (LESSON.scenes["target-only"].frame({"n": n}).panels["fits"] for n in (30, 1000))
    low, high = few.layout["yaxis"]["range"]
    assert low < few.data[0]["y"].min() < few.data[0]["y"].max() < high
    spreads = [figure.data[0]["y"].reshape(-1, 10).std(axis=0) for figure in (few, many)]
    assert (spreads[0] > 4 * spreads[1]).all()


def test_a_large_shift_leaves_one_good_candidate():
    scene = LESSON.scenes["candidates"]
    assert "<b>2 candidates</b> of the 16. The best is {1,2,3,4}" in scene.frame({"s": 0}).headline
    assert "<b>1 candidate</b> of the 16. The best is {1,2,3}." in scene.frame({"s": 8}).headline


def test_both_stages_drop_candidates_around_the_default_shift():
    default = LESSON.scenes["two-stages"].slider("s").default
    for shift in (default - 0.5, default, default + 0.5):
        run = one_run(experiment("all"), N, shift)
        assert 16 > run.accepted.sum() > run.rounds[0].kept.sum()


def test_play_runs_over_the_whole_hump():
    slider, found = LESSON.scenes["hard-shift"].slider("s"), shift_curves("all", HUMP_N)
    top = peak(found, "two_stage")
    assert slider.plays[0] < top.x < slider.plays[1]
    assert abs(slider.default - top.x) <= 0.25
    assert all(found.ratio("two_stage")[SHIFTS.index(end)] < top.ratio / 3 for end in slider.plays)


@pytest.mark.slow
def test_two_stage_loses_where_the_last_step_says_and_cautious_does_not():
    scene = LESSON.scenes["losses"]
    for kind in ("all", "none_good"):
        for n in SIZES:
            frame = scene.frame({"collection": kind, "n": n})
            assert ("can lose" in frame.headline) == (kind == "none_good" or n >= 700)
            found = shift_curves(kind, n, "cautious")
            assert peak(found, "cautious").ratio < 1.03
            assert (
                peak(found, "two_stage").ratio < frame.panels["ratio"].layout["yaxis"]["range"][1]
            )
