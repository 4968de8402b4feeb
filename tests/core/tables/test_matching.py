"""Runs that share a name, but are not the same thing, stay apart in a join."""

import json

import pytest

from paretoscope import core
from paretoscope.core.tables import File


def as_file(name, data, is_found=False):
    return File(name, json.dumps(data).encode(), is_found)


def harness(model, score, shots=0, arguments=""):
    tasks = ("piqa", "boolq", "sciq")
    data = {
        "results": {task: {"acc,none": score, "acc_norm,none": score + 0.1} for task in tasks},
        "n-shot": dict.fromkeys(tasks, shots),
        "config": {"model_args": arguments},
        "model_name": model,
    }
    return as_file(f"{model}-{score}.json", data)


def test_runs_with_and_without_examples_are_not_compared_until_one_click_says_so():
    files = [harness("elk", 0.6), harness("fox", 0.7, shots=5)]
    table = core.read_table(files)
    assert table.scores["piqa"].dropna().to_dict() == {"elk": 0.6}
    (question,) = table.questions
    assert "5-shot" in question.text
    joined = core.read_table(files, **question.options[1].read_options)
    assert joined.scores[joined.benchmarks].to_numpy().tolist() == [[0.6] * 3, [0.7] * 3]


def test_models_that_all_ran_both_ways_keep_both_scores_without_a_question():
    runs = [("elk", 0.5, 0), ("fox", 0.6, 0), ("elk", 0.7, 5), ("fox", 0.8, 5)]
    table = core.read_table([harness(*run) for run in runs])
    assert table.scores["piqa"].tolist() == [0.5, 0.6]
    assert table.scores["piqa (acc, 5-shot)"].tolist() == [0.7, 0.8]
    assert not table.doubts


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ("pretrained=elk,load_in_4bit=True", "elk (load_in_4bit=True)"),
        ({"pretrained": "elk", "load_in_8bit": True}, "elk (load_in_8bit=True)"),
        ("pretrained=elk,lora_local_path=tuned", "elk (lora_local_path=tuned)"),
        ("pretrained=elk,load_in_4bit=False,kv_cache_dtype=auto,batch_size=8", "elk"),
    ],
)
def test_a_quantised_or_adapted_model_is_no_rerun(arguments, name):
    table = core.read_table([harness("elk", 0.7), harness("elk", 0.6, arguments=arguments)])
    assert table.scores["piqa"].to_dict() == {"elk": 0.7} | {name: 0.6}


def test_a_rerun_is_shown_by_its_main_metric():
    (doubt,) = core.read_table([harness("elk", 0.5), harness("elk", 0.7)]).doubts
    assert "it has 0.7, where elk-0.5.json has 0.5" in doubt


def test_means_over_different_languages_are_not_compared():
    def task(model, **subsets):
        scores = [{"hf_subset": name, "main_score": score} for name, score in subsets.items()]
        return as_file(f"{model}/Pairs.json", {"task_name": "Pairs", "scores": {"test": scores}})

    table = core.read_table(
        [task("elk", en=0.9, ko=0.5), task("fox", ko=0.4, en=0.8), task("gnu", en=0.8)]
    )
    assert table.scores["Pairs"].dropna().to_dict() == pytest.approx({"elk": 0.7, "fox": 0.6})
    assert "en + ko" in table.questions[0].text


def helm_group(path, is_found=True, **scenarios):
    header = [{"value": "Model"}] + [
        {
            "value": f"{name} - EM" if len(scenarios) > 1 else "EM",
            "lower_is_better": False,
            "metadata": {"metric": "EM", "run_group": name},
        }
        for name in scenarios
    ]
    row = [{"value": value} for value in ("Elk (7B)", *scenarios.values())]
    return as_file(path, [{"title": "Accuracy", "header": header, "rows": [row]}], is_found)


def test_a_helm_suite_counts_each_run_once():
    stats = [{"name": {"name": "exact_match", "split": "test"}, "sum_squared": 0.1, "mean": 0.3}]
    table = core.read_table(
        [
            as_file("v1/quiz:model=acme_elk/stats.json", stats, is_found=True),
            helm_group("v1/groups/quiz.json", Quiz=0.3),
            helm_group("v1/groups/knowledge.json", Quiz=0.3, Sums=0.6),
        ]
    )
    assert table.scores.to_dict("index") == {"Elk (7B)": {"Quiz - EM": 0.3, "Sums - EM": 0.6}}
    assert "groups/knowledge.json" in table.doubts[0]


def test_helms_tables_of_single_scenarios_are_different_benchmarks():
    table = core.read_table(
        [
            helm_group("v1/groups/quiz.json", is_found=False, Quiz=0.3),
            helm_group("v1/groups/sums.json", is_found=False, Sums=0.6),
        ]
    )
    assert table.scores.loc["Elk (7B)"].to_dict() == {"Quiz - EM": 0.3, "Sums - EM": 0.6}


def test_the_trials_of_two_studies_do_not_replace_each_other():
    text = "number,value,params_x,state\n0,{},1,COMPLETE\n1,{},2,COMPLETE\n"
    table = core.read_table(
        [File("a.csv", text.format(1, 4).encode()), File("b.csv", text.format(3, 2).encode())]
    )
    assert table.scores["value"].to_dict() == {"a: 0": 1, "a: 1": 4, "b: 0": 3, "b: 1": 2}


def test_autogluons_leaderboards_are_one_task_each():
    text = "model,score_val,fit_time,stack_level\nTree,{0},{0},1\nNet,{1},{1},1\n"
    table = core.read_table(
        [
            File("adult.csv", text.format(0.9, 0.8).encode()),
            File("bank.csv", text.format(0.6, 0.7).encode()),
        ]
    )
    assert table.scores.loc["Tree", table.benchmarks].to_dict() == {"adult": 0.9, "bank": 0.6}
    assert not table.doubts


def test_a_model_with_and_without_its_maker_is_pointed_out():
    board = File("board.csv", b"model,piqa,boolq,sciq\nElk-7B,0.6,0.6,0.6\nFox,0.5,0.5,0.5\n")
    table = core.read_table([board, harness("acme/elk-7b", 0.7)])
    assert any("“acme/elk-7b” and “Elk-7B”" in doubt for doubt in table.doubts)


def test_lightevals_other_number_of_shots_is_asked_about():
    def run(model, shots):
        results = {f"suite|sums|{shots}": {"qem": 0.5, "qem_stderr": 0.01}}
        return as_file(model, {"config_general": {"model_name": model}, "results": results})

    (question,) = core.read_table([run("elk", 0), run("fox", 0), run("gnu", 5)]).questions
    assert question.subject == ("suite|sums|5", "suite|sums|0")


def test_inspects_levels_of_reasoning_are_different_models():
    def log(effort, score):
        data = {
            "status": "success",
            "eval": {"created": "2025-01-01T10:00:00", "task": "quiz", "model": "elk"},
            "plan": {"config": {"reasoning_effort": effort}},
            "results": {"scores": [{"metrics": {"accuracy": {"value": score}}}]},
        }
        return as_file(f"{effort}.json", data)

    assert core.read_table([log("low", 0.6), log("high", 0.7)]).scores["quiz"].to_dict() == {
        "elk (reasoning_effort=low)": 0.6,
        "elk (reasoning_effort=high)": 0.7,
    }
