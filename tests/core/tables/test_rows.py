"""Repeated runs are averaged, and variants are not."""

import pytest
from scipy.stats import sem

from tests.support.reading import read


@pytest.mark.parametrize("run", ["seed", "Fold", "run_id", "random_seed"])
def test_a_wide_table_is_averaged_over_its_runs(run):
    table = read(
        f"model,{run},a,b,log path / elk,1,70,5,x / elk,2,74,6,y / elk,3,75,9,z / elk,mean,73,6.7,"
        " / fox,1,60,8,u / fox,2,62,8,v"
    )
    assert table.scores["a"].to_dict() == {"elk": 73, "fox": 61}
    assert table.errors["a"].tolist() == pytest.approx([sem([70, 74, 75]), sem([60, 62])])
    assert list(table.scores) == ["a", "b"]


def test_runs_are_averaged_across_spellings():
    table = read("model,seed,a,b / elk,1,70,1 / ELK,2,74,1 / fox,1,60,2 / fox,2,62,2")
    assert table.scores["a"].to_dict() == {"elk": 72, "fox": 61}


def test_named_runs_are_not_benchmarks():
    table = read("model,run,acc / elk,one,70 / elk,two,74 / fox,one,60 / fox,two,62")
    assert table.scores.to_dict() == {"acc": {"elk": 72, "fox": 61}}


@pytest.mark.parametrize("seeds", [(1, 2, 1, 2), (1, 2, 3, 4)])
def test_variants_in_a_wide_table_are_averaged_apart(seeds):
    rows = zip(["fp32", "fp32", "int8", "int8"], seeds, [70, 72, 50, 54], strict=True)
    table = read("model,build,seed,a,b / " + " / ".join(f"elk,{b},{s},{a},1" for b, s, a in rows))
    assert table.scores["a"].to_dict() == {"elk (fp32)": 71, "elk (int8)": 52}


def test_trials_with_other_settings_are_not_averaged():
    table = read("model,trial,lr,a,b / elk,1,0.1,70,5 / elk,2,0.01,74,6 / fox,3,0.1,60,8")
    assert table.scores["a"].tolist() == [70, 74, 60]


@pytest.mark.parametrize("header", ["backend", "flavour"])
def test_variants_in_a_long_table_are_models(header):
    table = read(
        f"model,{header},task,score / elk,fp32,x,70 / elk,int8,x,50 / elk,fp32,y,60 / elk,int8,y,61"
        " / fox,fp32,x,40 / fox,fp32,y,45"
    )
    assert table.scores["x"].to_dict() == {"elk (fp32)": 70, "elk (int8)": 50, "fox (fp32)": 40}


def test_what_changes_only_with_the_seed_is_no_variant():
    rows = "elk,x,1,1.5,10 / elk,x,2,2.5,11 / fox,x,1,3,10 / elk,y,1,1,5 / fox,y,1,2,5"
    table = read(f"model,task,seed,score,best_epoch / {rows}")
    assert table.scores["x"].to_dict() == {"elk": 2, "fox": 3}


def test_a_name_left_empty_repeats_the_one_above():
    table = read("|Model|Size|Quiz| / |--|--|--| / |elk|7B|35| / ||13B|47| / |fox|7B|26|")
    assert table.scores["Quiz"].to_dict() == {"elk 7B": 35, "elk 13B": 47, "fox 7B": 26}
    table = read("Model,seed,a,b / elk,1,35,1 / ,2,47,1 / fox,1,26,2 / ,2,28,2")
    assert table.scores["a"].to_dict() == {"elk": 41, "fox": 27}
