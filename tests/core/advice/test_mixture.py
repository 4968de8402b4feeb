import json

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize

from paretoscope.core import InputError, fit_mixture, plan, read_items, read_table, recommend
from paretoscope.core.advice.mixture import task_edits


def leaderboard(seed, n=60, k=5):
    rng = np.random.default_rng(seed)
    scores = (rng.uniform(20, 40, (n, 1)) + rng.uniform(0, 50, (n, k))).round(2)
    return pd.DataFrame(scores, [f"m{i}" for i in range(n)]).add_prefix("accuracy ")


@pytest.mark.parametrize("seed", range(5))
def test_the_weights_solve_the_stated_problem(seed):
    scores = leaderboard(seed)
    task = (scores @ [0.6, 0.4, 0, 0, 0] + np.random.default_rng(seed).normal(0, 3, 60))[:12]
    x = (scores / np.ptp(scores, axis=0))[:12].to_numpy()
    x, y = x - x.mean(axis=0), (task - task.mean()).to_numpy()
    prior = np.polyfit(x.mean(axis=1), y, 1)[0] / 5

    def cost(w):
        return ((x @ w - y) ** 2).sum() + 8 * (x**2).mean() * ((w - prior) ** 2).sum()

    best = minimize(cost, np.full(5, prior), bounds=[(0, None)] * 5, tol=1e-14).x
    for scale, weights in (("range", best), ("raw", best / np.ptp(scores.to_numpy(), axis=0))):
        found = fit_mixture(scores, task, scale=scale).weights
        np.testing.assert_allclose(list(found.values()), weights / weights.sum(), atol=1e-4)


def test_a_known_model_is_predicted_without_its_own_score():
    scores = leaderboard(0)
    task = scores["accuracy 0"][:10]
    fit, without = fit_mixture(scores, task), fit_mixture(scores, task.drop("m3"))
    assert fit.predictions["m3"] == pytest.approx(without.predictions["m3"])
    assert fit.error == pytest.approx(np.sqrt(((fit.predictions - task) ** 2).mean()))


def test_a_column_known_for_a_few_models_steers_the_list_and_the_plan():
    scores = leaderboard(1)
    table = scores.assign(mine=scores["accuracy 2"].where(np.arange(60) < 30))
    fit = fit_mixture(table, "mine")
    assert fit.predicts
    assert fit.error < fit.equal_error < fit.mean_error
    assert sum(fit.weights.values()) == pytest.approx(1)
    best = scores["accuracy 2"].nlargest(3).index
    assert recommend(table, 1, weights=fit.weights).models[0] in best
    assert plan(table, budget=200, weights=fit.weights).next
    assert json.loads(json.dumps(fit.to_dict()))["known"] == 30


def test_the_tasks_unit_direction_and_the_order_of_the_table_do_not_matter():
    scores = leaderboard(2)
    task = (scores @ [0.1, 0, 0.5, 0.4, 0])[:16]
    other = fit_mixture(scores.iloc[::-1, ::-1], 5 - task / 70, higher_is_better=False)
    assert other.weights == pytest.approx(fit_mixture(scores, task).weights)


def test_estimates_of_missing_scores_do_not_draw_on_the_task():
    scores = leaderboard(0)
    holed = scores.mask(np.random.default_rng(0).random(scores.shape) < 0.3)
    task = scores.mean(axis=1).rename("accuracy")
    inside = fit_mixture(holed.assign(accuracy=task), "accuracy")
    assert inside.error == pytest.approx(fit_mixture(holed, task).error, rel=0.02)


def test_noise_is_seldom_called_a_fit():
    scores = leaderboard(0)
    noise = np.random.default_rng(0).normal(size=(100, 12))
    fits = [fit_mixture(scores, pd.Series(row, scores.index[:12])) for row in noise]
    assert sum(fit.predicts for fit in fits) <= 5
    assert all(fit.warnings for fit in fits if not fit.predicts)


def test_a_task_that_runs_the_other_way_is_asked_about():
    scores = leaderboard(0)
    assert "is lower better" in fit_mixture(scores, -scores.mean(axis=1)).headline


def test_results_count_by_their_means():
    scores = leaderboard(0)
    rows = "".join(f"m{i},{i % 2},{i // 4},1\n" for i in range(8))
    fit = fit_mixture(scores, read_items(f"model,q1,q2,q3\n{rows}".encode()))
    assert fit.known["m5"] == 1


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ({"m1": 1, "m2": 2, "m3": None}, "at least 5 .* has 2"),
        (dict.fromkeys(["m1", "m2", "m3", "m4", "m5"], 3), "score alike"),
        ({"n1": 1}, "no model “n1”"),
        ({"m1": "good"}, "must be a number"),
        ("acuracy 1", "accuracy 1"),
    ],
)
def test_a_task_that_cannot_be_fitted_gets_the_cause(target, cause):
    with pytest.raises(InputError, match=cause):
        fit_mixture(leaderboard(0), target)


TYPED_TABLE = b'model,a\nLlama 3,1\nLlama 3 70,2\ngpt-4,3\n"E, big",4\n'


@pytest.mark.parametrize(
    ("text", "model", "score"),
    [
        ("Llama 3\t70", "Llama 3", "70"),
        ("Llama 3 70: 5", "Llama 3 70", "5"),
        ("Llama 3 70: \ngpt-4 7", "gpt-4", "7"),
        ("gpt-4 - 71", "gpt-4", "71"),
        ("gpt-4 -71", "gpt-4", "-71"),
        ("1. GPT-4 -> 71,", "gpt-4", "71"),
        ('model,pass@1\n"E, big","3,5"', "E, big", "3,5"),
        ("| model | score |\n|---|--:|\n| **gpt-4** | 71% |", "gpt-4", "71%"),
    ],
)
def test_scores_are_read_as_people_type_and_paste_them(text, model, score):
    (edit,) = task_edits(text, read_table(TYPED_TABLE))
    assert (edit.model, edit.text) == (model, score)


@pytest.mark.parametrize(
    ("text", "remedy"),
    [("Llama 3 70", "Put a colon"), ("gpt-4: 0.7\nLlama 3: 70%", "the same way")],
)
def test_typed_scores_that_can_be_read_in_two_ways_are_refused(text, remedy):
    with pytest.raises(InputError, match=remedy):
        task_edits(text, read_table(TYPED_TABLE))
