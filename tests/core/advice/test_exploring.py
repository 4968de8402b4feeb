import numpy as np
import pandas as pd
import pytest

from paretoscope.core import InputError, pareto_mask, read_table
from paretoscope.core.advice.comparison import compare
from paretoscope.core.advice.exploring import MAX_MODELS, Explorations, find_model, place_of
from paretoscope.core.advice.rates import TableRates


def compared(seed, n=40, k=4, **options):
    rng = np.random.default_rng(seed)
    scores = (rng.uniform(20, 60, (n, 1)) + rng.uniform(0, 30, (n, k))).round(2)
    frame = pd.DataFrame(scores, [f"m{i}" for i in range(n)]).add_prefix("accuracy ")
    return compare(read_table(frame), **options)


@pytest.mark.parametrize("seed", range(10))
def test_every_model_has_its_nearest_member_and_that_is_within_t(seed):
    table, t = compared(seed), 2.0 * seed
    found = Explorations(table).on_first(4).stand_ins(t, "normal")
    assert sorted([*found.rows, *found.cover.indices]) == list(range(40))
    for row, member, gap in zip(found.rows, found.member, found.gaps, strict=True):
        gaps = {one: max(table.scores[row] - table.scores[one]) for one in found.cover.indices}
        assert gaps[member] == pytest.approx(min(gaps.values()))
        assert gap == pytest.approx(max(gaps[member], 0))
        assert gap <= t + 1e-9


@pytest.mark.parametrize("seed", range(10))
def test_the_stated_gains_are_just_what_it_takes_to_reach_the_front_or_to_leave_it(seed):
    table = compared(seed, n=15)

    def is_on_front(row, gain):
        risks = table.risks.copy()
        risks[row] -= gain
        return pareto_mask(risks)[row]

    for row in range(15):
        place = place_of(table, row, np.ones(15, dtype=bool))
        assert is_on_front(row, 0) == (not len(place.better))
        steps = [-place.margin * np.ones(4)]
        if len(place.better):
            steps = [place.depth * np.ones(4), *np.diag(place.gains)]
        for gain, nudge in zip(steps, [np.ones(4), *np.eye(4)], strict=False):
            assert is_on_front(row, gain + 1e-6 * nudge)
            assert not is_on_front(row, gain - 1e-6 * nudge)


def test_the_front_grows_as_benchmarks_join_and_a_copy_comes_last():
    scores = compared(0).table.scores
    table = compare(read_table(scores.assign(**{"accuracy": scores["accuracy 0"]})))
    explorations = Explorations(table)
    sizes = [len(explorations.on_first(n).comparison.front) for n in range(1, 6)]
    assert sizes == sorted(sizes)
    assert not {"accuracy", "accuracy 0"} <= set(explorations.order[:3])


def test_a_range_keeps_its_models_on_the_same_scale_even_if_its_benchmark_does_not_count():
    table = compared(0, scale="range")
    shown = (
        Explorations(table).on_first(1, (("accuracy 3", 50, 70),), in_table_order=True).comparison
    )
    inside = (table.scores[:, 3] >= 50) & (table.scores[:, 3] <= 70)
    np.testing.assert_array_equal(shown.risks, table.risks[inside, :1])


def test_the_front_of_a_huge_table_is_part_of_the_true_one():
    table = compared(0, n=MAX_MODELS + 500, k=5)
    shown = Explorations(table).on_first(5).comparison
    assert len(shown.names) == MAX_MODELS
    assert {shown.names[row] for row in shown.front} <= {table.names[row] for row in table.front}


def test_a_mixture_keeps_the_proportions_of_her_weights():
    exploration = Explorations(compared(0, weights={"accuracy 1": 4})).on_first(4)
    np.testing.assert_allclose(exploration.mixture("accuracy 0", 0.4), [0.4, 0.4, 0.1, 0.1])
    assert exploration.share_of("accuracy 1") == pytest.approx(4 / 7)


def test_a_search_prefers_the_name_itself_then_whole_words_then_the_better_model():
    table = compare(read_table(b"model,a\nNet-7,1\nnet-7 chat,2\nnet-70,4\nnet-72,3\n"))
    found = [table.names[row] for row in find_model(table, "Net-7")]
    assert found == [
        "Net-7",
        "net-7 chat",
        "net-70",
        "net-72",
    ]
    with pytest.raises(InputError, match="Net-7"):
        find_model(table, "Nett-7")


def test_rates_are_errors_and_a_cost_gives_no_samples():
    read = read_table(b"model,accuracy,WER,price ($)\nA,75.5,0.1,3\nB,60.5,0.05,1\n")
    rates = TableRates(compare(read, benchmarks=list(read.scores)))
    task = rates.task(np.ones(3) / 3)
    assert rates.are_rates
    np.testing.assert_allclose(task.rates[:, :2], [[0.245, 0.1], [0.395, 0.05]])
    np.testing.assert_allclose(task.weights, [0.5, 0.5, 0])
