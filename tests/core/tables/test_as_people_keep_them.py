import json

import pandas as pd
import pytest

from paretoscope import core
from tests.support.reading import check_reading_repeats, doubted, read


def test_sizes_in_a_header_are_names():
    table = core.read_table(b"task,7B,13B\nMMLU,45,55\nGSM8K,14,28\nARC,53,59\n")
    assert table.scores.loc["13B", "MMLU"] == 55


def test_sizes_in_the_first_column_are_names():
    assert core.read_table(b"Size,a,b\n7B,45,14\n13B,55,28\n").scores.loc["13B", "b"] == 28


def test_nested_scores_are_preferred_to_a_running_time():
    lines = [
        {"model": m, "task_name": t, "evaluation_time": 24, "scores": {"test": [{"main_score": s}]}}
        for m, s in (("A", 0.8), ("B", 0.6))
        for t in ("STS", "NQ")
    ]
    table = core.read_table("\n".join(map(json.dumps, lines)).encode())
    assert table.scores["STS"].tolist() == [0.8, 0.6]


def test_a_harness_s_settings_are_not_scores():
    runs = [
        {"model": m, "results": {"arc": {"acc": s}, "piqa": {"acc": s / 2}}, "n-shot": {"arc": 25}}
        for m, s in (("A", 0.5), ("B", 0.6))
    ]
    assert core.read_table(json.dumps(runs).encode()).scores.to_numpy().max() == 0.6


def test_an_improvement_row_is_no_model_and_sets_no_unit():
    table = core.read_table(
        b"Method,R@10,NDCG\nGAIN,0.061,0.031\nOurs,0.066,0.035\nImprov.,8%,13%\n"
    )
    assert table.scores["R@10"].to_dict() == {"GAIN": 0.061, "Ours": 0.066}


def test_summary_rows_are_no_models():
    rows = "A,70,60\nB,80,50\nC,60,70\nΔ vs. baseline,+10,-10\nAvg. (all models),70,60\nStd. dev.,10,10"
    assert core.read_table(f"Model,x,y\n{rows}".encode()).scores.index.tolist() == ["A", "B", "C"]


def test_directions_of_less_common_metrics():
    table = core.read_table(b"model,bits_per_byte,minADE,HD95,Loss avoided\nA,1,2,3,4\nB,2,3,4,6\n")
    assert list(table.higher_is_better.values()) == [False, False, False, True]


def test_a_training_log_is_one_row_a_model():
    header = (
        "Name,State,Runtime,lr,batch_size,epoch,eval/loss,eval/accuracy,eval/samples_per_second"
    )
    rows = "a-1,finished,300,1e-3,32,3,.4,.8,100\nb-2,finished,400,1e-4,64,5,.3,.85,90"
    assert core.read_table(f"{header}\n{rows}".encode()).scores.loc["b-2", "eval/accuracy"] == 0.85


def test_blocks_with_reordered_columns_are_refused():
    with pytest.raises(core.InputError, match="Line 4 repeats the header in another order"):
        core.read_table(b"Model,MMLU,GSM8K\nA,50,30\nB,55,20\nModel,GSM8K,MMLU\nC,35,60\n")


def test_an_addition_that_stands_under_several_models_is_named_after_each():
    table = core.read_table(b"Method,WER\nBase,3.1\n+ LM,2.5\nLarge,2.4\n+ LM,1.9\n")
    assert table.scores.index.tolist() == ["Base", "Base + LM", "Large", "Large + LM"]


@pytest.mark.parametrize("share", ["δ<1.25", "δ1", "delta < 1.25^2"])
def test_a_depth_table_keeps_its_accuracy_and_knows_its_errors(share):
    table = core.read_table(f"Method,SqRel,Chamfer,{share}\na,0.8,5,0.87\nb,0.2,3,0.96\n".encode())
    directions = {name: table.higher_is_better[name] for name in table.benchmarks}
    assert directions == {"SqRel": False, "Chamfer": False, share: True}
    assert core.recommend(table).comparison.scale == "range"


@pytest.mark.parametrize("above", ["My study\n\n", "Exported,2025-01-01\n", "```csv\n"])
def test_a_tools_table_is_known_below_a_title(above):
    text = "number,value,params_x,params_y,state\n0,0.7,1,2,COMPLETE\n1,0.9,2,3,PRUNED\n"
    assert core.read_table((above + text).encode()).scores["value"].to_dict() == {"0": 0.7}


def test_a_tools_json_is_known_inside_a_code_fence():
    data = json.dumps({"results": {"sums": {"acc,none": 0.5}}, "model_name": "elk"})
    table = core.read_table(f"```json\n{data}\n```\n".encode())
    assert table.scores.to_dict() == {"sums": {"elk": 0.5}}


@pytest.mark.parametrize("last", ["Total,830,1.6", "Average,415,0.8"])
def test_a_summary_under_a_tools_table_is_no_model(last):
    text = f"Name,Runtime,eval/accuracy\nelk,410,0.9\nfox,420,0.7\n{last}"
    assert core.read_table(text.encode()).scores.index.tolist() == ["elk", "fox"]
    assert len(core.read_table(f"{text}\nowl,9,0.1".encode()).scores) == 4


def test_two_spellings_of_a_model_in_long_results_are_one():
    results = core.read_items("model,item,score\nbig elk,1,0\nBig\xa0elk,2,1".encode())
    assert (results.names, results.scores.tolist()) == (("big elk",), [[0, 1]])
    filtered = b"model,item,filter,score\nelk,1,strict,0\nElk,1,loose,1"
    assert core.read_items(filtered, scoring="strict").scores.tolist() == [[0]]


def test_a_model_is_no_header_where_the_names_come_last():
    top = [f"t{at // 2}" for at in range(40)], ["1", "2"] * 20
    rows = [[*row, ""] for row in top] + [[f"0.{9 - i}"] * 40 + [f"m{i}"] for i in range(3)]
    table = core.read_table("\n".join(map(",".join, rows)).encode())
    assert table.scores.index.tolist() == ["m0", "m1", "m2"]


@pytest.mark.parametrize("comment", ["// May\n", "# May\n\n# June\n", "/* May,\n June */ "])
def test_comments_above_json_are_skipped(comment):
    plain = '[{"model": "A", "acc": 0.5},\n{"model": "B", "acc": 0.6}]'
    assert core.read_table((comment + plain).encode()).scores["acc"].to_dict() == {
        "A": 0.5,
        "B": 0.6,
    }
    run = '{"results": {"piqa": {"acc,none": 0.5}}, "model_name": "elk"}'
    assert core.read_table((comment + run).encode()).scores["piqa"].to_dict() == {"elk": 0.5}


def test_a_title_above_tagged_verdicts_is_skipped():
    text = "May\nquestion,[elk] p,[fox] p\nq0,[PASS] (1.00),[FAIL] (0.00)\nq1,[PASS] (1.00),[PASS] (1.00)"
    assert core.read_table(text.encode()).scores["pass"].to_dict() == {"elk": 1.0, "fox": 0.5}


def test_no_run_is_lost_silently_with_its_summary():
    text = "summary,config,name\n{'acc':\u00a00.9},{},elk\n{'acc': 0.8},{},fox\n{'acc': 0.7,{},owl"
    table = core.read_table(text.encode())
    assert table.scores["acc"].to_dict() == {"elk": 0.9, "fox": 0.8}
    assert any("“owl”" in doubt for doubt in table.doubts)


def _answered(data, label):
    options = [o for q in core.read_table(data).questions for o in q.options if label in o.label]
    return core.read_table(data, **options[0].read_options)


def test_input_files_are_benchmarks_under_headers_of_method_and_metric():
    rows = "cat.png,30,0.8,31,0.9\ndog.png,25,0.6,27,0.7\nowl.png,28,0.7,26,0.5"
    table = core.read_table(f"Image,TV_PSNR,TV_SSIM,NLM_PSNR,NLM_SSIM\n{rows}".encode())
    assert table.scores["dog.png (SSIM)"].to_dict() == {"TV": 0.6, "NLM": 0.7}


def test_metrics_of_two_splits_leave_each_row_a_model():
    rows = "elk,0.3,0.8,0.4,0.7\nfox,0.2,0.9,0.3,0.8\nowl,0.5,0.6,0.6,0.5"
    table = core.read_table(f",val_loss,val_acc,test_loss,test_acc\n{rows}".encode())
    assert table.scores.index.tolist() == ["elk", "fox", "owl"]
    assert not table.questions


def test_rows_with_metrics_of_their_own_may_be_benchmarks():
    rows = "logP,MAE,1.4,1.2,0.2\nhERG,AUC,0.7,0.8,0.1\npKa,MAE,0.5,0.6,-0.1"
    data = f"Property,Metric,Alone,Joint,Mean gain\n{rows}".encode()
    table = _answered(data, "The headers (“Alone”, “Joint”)")
    assert table.scores.index.tolist() == ["Alone", "Joint"]
    assert table.higher_is_better == {"logP": False, "hERG": True, "pKa": False}


def test_a_condition_is_asked_about_although_no_header_announces_the_models():
    rows = [
        f"{name},{noise},{3 + i / 10 + j / 7:.2f},{2 + i / 5 + j / 9:.2f}"
        for i, name in enumerate(["elk", "fox", "owl"])
        for j, noise in enumerate(["hum", "echo"])
    ]
    table = _answered("\n".join(["Verfahren,Art,sig,bak", *rows]).encode(), "A benchmark")
    assert table.scores.index.tolist() == ["elk", "fox", "owl"]
    assert table.benchmarks == ["hum", "echo"]


def test_sequences_are_benchmarks_although_not_all_models_ran_on_each():
    rows = "elk,hall,0.3\nelk,yard,0.2\nfox,roof,0.4\nfox,lane,0.5\nowl,roof,0.1\nowl,lane,0.6"
    table = core.read_table(f"algorithm,sequence,rmse\n{rows}".encode())
    assert table.scores.loc["owl", "lane"] == 0.6


def test_few_rows_settle_no_direction_where_another_column_runs_against_the_scores():
    header = ",".join(["model", *(f"acc_{task}" for task in "abcdefgh"), "foo", "bar"])
    rows = [
        ",".join([name, *[acc] * 8, foo, bar])
        for name, acc, foo, bar in [
            ("A", "0.9", "0.2", "0.51"),
            ("B", "0.8", "0.4", "0.93"),
            ("C", "0.7", "0.6", "0.34"),
            ("D", "0.6", "0.9", "0.62"),
        ]
    ]
    table = core.read_table("\n".join([header, *rows]).encode())
    assert {name for q in table.questions for name in q.subject} == {"foo", "bar"}


@pytest.mark.parametrize(
    ("header", "prefix", "first"),
    [("model,", "net,", "net (hidden=8, lr=0.1)"), ("", "", "hidden=8, lr=0.1")],
)
def test_the_runs_of_a_sweep_are_named_by_their_settings(header, prefix, first):
    rows = [
        f"{prefix}{size},{lr},0.{size}{at}" for size in (8, 16) for at, lr in enumerate((0.1, 0.3))
    ]
    table = core.read_table("\n".join([f"{header}hidden,lr,accuracy", *rows]).encode())
    assert (table.scores.index[0], table.benchmarks, table.doubts) == (first, ["accuracy"], [])


@pytest.mark.parametrize(("unit", "higher"), [("ns/op", False), ("ops/s", True)])
def test_a_column_of_units_says_what_the_score_is(unit, higher):
    rows = f"Name,Cnt,Score,Error,Units\nelk,5,4.5,0.1,{unit}\nfox,5,3.5,0.2,{unit}"
    table = core.read_table(rows.encode())
    assert (table.benchmarks, table.higher_is_better["Score"]) == (["Score"], higher)


def test_speeds_with_their_units_in_the_cells():
    table = core.read_table(b"codec,packing\nelk,900 MB/s\nfox,1.2 GB/s")
    assert table.scores["packing"]["fox"] / table.scores["packing"]["elk"] == pytest.approx(4 / 3)
    assert table.higher_is_better["packing"]


def test_latex_as_a_script_writes_it_with_single_backslashes_and_a_missing_spread():
    rows = "Model & WER \\\\\nelk & 7.6$\\pm$nan \\\nfox & 3.9$\\pm$0.2 \\\n"
    table = core.read_table(f"\\begin{{tabular}}{{lr}}\n{rows}\\end{{tabular}}".encode())
    assert table.scores["WER"].to_dict() == {"elk": 7.6, "fox": 3.9}


def test_numbers_that_come_round_under_each_group_are_part_of_the_header():
    table = core.read_table(
        b",mae,,mse,\ndim,10,20,10,20\nelk,1.5,2.5,3.5,4.5\nfox,1.1,2.9,3.1,4.9"
    )
    assert list(table.scores) == ["mae 10", "mae 20", "mse 10", "mse 20"]


def test_a_seed_that_was_run_twice_is_a_doubt_although_the_runs_have_other_names():
    rows = "r1,elk,1,0.9\nr2,elk,1,0.5\nr3,elk,2,0.9\nr4,fox,1,0.8\nr5,fox,2,0.7"
    assert "the same “seed”" in core.read_table(f"run_id,model,seed,acc\n{rows}".encode()).doubts[0]


def test_a_method_may_be_called_like_a_statistic():
    table = core.read_table(b"n,heap_ms,std_sort_ms\n10,2.5,1.5\n100,30.5,20.5\n1000,400,250")
    assert core.recommend(table, 1).models == ["std_sort"]


@pytest.mark.parametrize(("setting", "n_models"), [("gamma", 4), ("span", 2)])
def test_the_trials_of_a_search_are_not_averaged_silently(setting, n_models):
    runs = [(size, kind) for size in (0.5, 1.5) for kind in ("max", "sum")] * 2
    rows = [f"{at},{size},{kind}pool,0.{at + 1}3" for at, (size, kind) in enumerate(runs)]
    table = core.read_table("\n".join([f"trial,{setting},model,mse", *rows]).encode())
    assert len(table.scores) == n_models
    assert any("differ in “span”" in doubt for doubt in table.doubts) == (setting == "span")


def test_leaving_out_most_benchmarks_for_their_gaps_is_a_doubt():
    rows = "a,1,,\nb,2,,\nc,3,,\nd,4,5,6\ne,5,4,7"
    table = core.read_table(f"model,small_mae,mid_mae,big_mae\n{rows}".encode())
    assert table.questions[0].subject == ("mid_mae", "big_mae")


def test_a_second_table_that_is_nearly_as_large_is_a_doubt():
    first = "| model | loss | ppl |\n|---|---|---|\n| elk | 1.5 | 4.5 |\n| fox | 1.4 | 4.1 |\n"
    second = "| step | elk | fox |\n|---|---|---|\n| 10 | 2.5 | 2.4 |\n| 20 | 2.1 | 1.9 |\n"
    assert "Of the file's 2 tables" in " ".join(
        core.read_table(f"{first}\n{second}".encode()).doubts
    )


def test_a_caption_that_explains_one_column_says_nothing_of_the_others():
    rows = "| model | NDCG | Dauer |\n|---|---|---|\n| elk | 0.5 | 90 |\n| fox | 0.6 | 20 |\n"
    table = core.read_table(f"NDCG is taken over all users.\n\n{rows}".encode())
    assert [question.subject for question in table.questions] == [("Dauer",)]


@pytest.mark.parametrize("header", ["Acc (%) & F1 [%]", "Acc (in %) & F1"])
def test_a_percent_sign_that_a_script_left_unescaped_starts_no_latex_comment(header):
    rows = (
        rf"Method & {header} \\" + "\n" + r"A & 90% & 80% \\ % was 75" + "\n" + r"B & 70% & 85%\\"
    )
    table = core.read_table((r"\begin{tabular}{lrr}" + f"\n{rows}\n" + r"\end{tabular}").encode())
    assert table.scores.set_axis(["x", "y"], axis=1).to_dict() == {
        "x": {"A": 90, "B": 70},
        "y": {"A": 80, "B": 85},
    }


def test_a_metric_that_only_says_which_runs_were_counted_gives_no_direction():
    table = core.read_table(b"model,steps_to_success,guesses_when_solved\nA,3.5,4.2\nB,2.5,3.9\n")
    assert all(column.direction_assumed for column in table.columns.values())


def test_seconds_and_rates_at_the_end_of_a_header():
    table = core.read_table(b"mode,Build s,ledgerTxPerSec\nA,24,70\nB,570,100\n")
    assert table.higher_is_better == {"Build s": False, "ledgerTxPerSec": True}


@pytest.mark.parametrize("name", ["ImageNet-S", "imagenet_s", "Parkinson's", "Vision S"])
def test_a_last_s_that_is_no_unit(name):
    table = core.read_table(f"model,{name},MMLU,BoolQ\nA,24,70,60\nB,57,60,70\n".encode())
    assert (table.columns[name].role, table.higher_is_better[name]) == ("benchmark", True)


def test_the_least_and_the_most_beside_a_mean_are_its_spread():
    text = b"model,ppl_mean,ppl_min,ppl_max,chrf\nA,20,5,90,31\nB,18,7,60,29\n"
    assert core.read_table(text).benchmarks == ["ppl_mean", "chrf"]


def test_a_typical_time_is_preferred_to_the_least():
    text = b"method,file,min_seconds,median_seconds\nA,x,1.1,2.1\nA,y,2.2,3.2\nB,x,1.3,1.4\nB,y,2.5,2.6"
    assert core.read_table(text).reading.value_column == "median_seconds"


def test_a_column_with_one_word_throughout_names_neither_models_nor_benchmarks():
    runs = [(width, seed) for width in (32, 64) for seed in range(3)]
    rows = [f"hidden_size,{width},{seed},{20.5 - width / 32 + seed}" for width, seed in runs]
    table = core.read_table("\n".join(["sweep_param,sweep_value,seed,test_rmse", *rows]).encode())
    assert table.scores["test_rmse"].to_dict() == {"32": 20.5, "64": 19.5}


def test_a_small_table_beside_a_large_one_is_a_doubt():
    pairs = {f"pair {at}": {"gap": at / 10, "p": at / 20, "n": at} for at in range(6)}
    text = json.dumps({"results": {name: {"acc": 0.5} for name in "ABC"}, "pairs": pairs})
    assert any("2 tables" in doubt for doubt in core.read_table(text.encode()).doubts)


def test_an_arrow_makes_a_score_of_what_is_named_like_a_setting():
    table = core.read_table("model,SR ↑,SPL ↑,Steps ↓\nA,40,30,310\nB,50,20,280\n".encode())
    assert table.benchmarks == ["SR ↑", "SPL ↑", "Steps ↓"]


def test_counts_out_of_a_total_are_no_names_and_are_not_dropped_in_silence():
    rows = [
        "x,raw,62/109,66,96",
        "x,clean,88/109,93,94",
        "y,raw,66/109,60,95",
        "y,clean,91/109,95,92",
    ]
    table = core.read_table("\n".join(["plant,kind,exact,recall,precision", *rows]).encode())
    assert table.model_column != "exact"
    assert any("“exact” were not read as numbers" in doubt for doubt in table.doubts)


def test_the_runs_name_the_models_where_the_model_is_one_and_the_first_has_no_adapter():
    runs = [("base", "", 80), ("tuned", "a/1", 90), ("longer", "a/2", 85)]
    rows = [f"{r},{split},elk,{a},{x}.5" for r, a, x in runs for split in ("valid", "test")]
    table = core.read_table("\n".join(["run,split,model,adapter,exact_match", *rows]).encode())
    assert table.scores["test"].to_dict() == {"base": 80.5, "tuned": 90.5, "longer": 85.5}


def test_one_column_with_large_values_makes_no_row_a_percentage():
    table = core.read_table(b"model,r2,bias\nA,0.79,0.3\nB,0.78,28.7\nC,0.77,42.1\nD,0.75,0.2\n")
    assert not any("“r2”" in doubt for doubt in table.doubts if "“A”" in doubt)


def test_a_metric_in_the_text_above_is_not_given_to_the_few_columns_that_name_none():
    table = (
        "| model | ROC-AUC | F1 | Recall | Wobble | Seeds | Train (min) |\n" + "|---" * 7 + "|\n"
    )
    table += "| A | 0.93 | 0.8 | 0.9 | 0.2 | 3 | 3.3 |\n| B | 0.97 | 0.9 | 0.8 | 0.4 | 3 | 10.5 |\n"
    table = core.read_table(f"ROC-AUC is the primary metric.\n\n{table}".encode())
    assert table.benchmarks == ["ROC-AUC", "F1", "Recall", "Wobble"]
    assert table.columns["Wobble"].direction_assumed


def test_a_concordance_index_with_an_arrow_is_no_confidence_interval():
    table = core.read_table("model,RMSE ↓,CI ↑\nA,1.3,0.79\nB,1.2,0.77\n".encode())
    assert table.benchmarks == ["RMSE ↓", "CI ↑"]


def test_a_score_before_training_and_the_time_elapsed_are_no_scores():
    text = (
        b"name,baseline_wer,final_wer,cer,elapsed_min\nA,1.02,0.28,0.07,9.5\nB,1.7,0.21,0.09,8.5\n"
    )
    assert core.read_table(text).benchmarks == ["final_wer", "cer"]


def test_a_drop_in_accuracy_points_down():
    table = core.read_table(b"model,acc,acc_drop,DROP f1\nA,63.7,31.9,40\nB,90.2,5.4,30\n")
    assert list(table.higher_is_better.values()) == [True, False, True]


def test_a_search_of_one_setting_at_a_time_is_named_by_the_setting_and_its_value():
    text = b"param,value,recall\nchunk,256,0.83\nchunk,512,0.82\nalpha,0.5,0.79\n"
    check_reading_repeats(text, table := core.read_table(text))
    assert table.scores.to_dict() == {
        "recall": {"chunk (value=256)": 0.83, "chunk (value=512)": 0.82, "alpha (value=0.5)": 0.79}
    }


def test_a_condition_that_no_two_models_share_names_their_variants():
    runs = [("port", "fast"), ("port", "exact"), ("old", "stock")]
    rows = [f"{n},{how},{impl},{at}.5" for n in ("s", "l") for at, (impl, how) in enumerate(runs)]
    table = core.read_table("\n".join(["dataset,condition,impl,wall_sec", *rows]).encode())
    assert core.recommend(table, 1).models == ["port (fast)"]


def test_runs_that_differ_in_a_word_are_not_averaged_in_silence():
    table = core.read_table(
        b"run,model,style,acc\nr1,elk,terse,0.8\nr2,elk,long,0.6\nr3,fox,-,0.7\n"
    )
    assert any("differ in “style”" in doubt for doubt in table.doubts)


def test_a_baseline_beside_the_candidates_is_one_of_them_but_a_copy_of_the_best_is_not():
    candidates = {"trees": {"mae": 0.35, "r2": 0.84}, "boost": {"mae": 0.33, "r2": 0.86}}
    beside = {"seed": 42, "net": {"mae": 0.32}, "chosen": candidates["boost"], "data": {"n": 9}}
    table = core.read_table(json.dumps(beside | {"candidates": candidates}).encode())
    assert table.scores["mae"].to_dict() == {"net": 0.32, "trees": 0.35, "boost": 0.33}


def test_a_ranked_sweep_is_named_by_its_settings():
    rows = b"1,16,0.5,0.031\n2,8,0.5,0.032\n3,16,0.2,0.034\n4,8,0.2,0.037\n"
    table = core.read_table(b"Rank,Hidden,Momentum,AvgValidationMSE\n" + rows)
    assert core.recommend(table, 1).models == ["Hidden=16, Momentum=0.5"]


def test_a_full_grid_of_models_and_metrics_is_found_among_other_columns():
    grid = [f"{model}_{metric}" for model in ("elk", "fox") for metric in ("brier", "rmse")]
    header = ",".join(["stat", *grid, "tau", "rhat", "kink"])
    rows = "\nbat,0.17,0.06,0.16,0.04,0.1,1.01,0.3\npitch,0.18,0.07,0.15,0.03,0.2,1.02,0.4\n"
    question = core.read_table((header + rows).encode()).questions[0]
    assert "The headers (“elk”, “fox”)" in [option.label for option in question.options]


@pytest.mark.parametrize("header", ["p_value", "p-val", "pvalue", "accuracy p-value"])
def test_a_p_value_is_no_score(header):
    text = f"model,accuracy,f1,{header}\nA,0.81,0.7,0.01\nB,0.85,0.72,0.5\nC,0.7,0.8,0.9\n"
    table = core.read_table(text.encode())
    assert (list(table.benchmarks), table.doubts) == (["accuracy", "f1"], [])


def test_measured_values_under_a_setting_s_word_are_asked_about():
    text = "model,acc,f1,{}\nA,0.81,0.7,{}\nB,0.85,0.72,{}\nC,0.7,0.8,{}\nD,0.6,0.6,{}\n"
    measured = core.read_table(text.format("flicker_crop", 14.81, 4.287, 2.619, 1.583).encode())
    assert [question.subject for question in measured.questions] == [("flicker_crop",)]
    assert core.read_table(text.format("crop", 224, 256, 288, 384).encode()).questions == []


def test_the_only_row_without_any_loss_may_be_the_truth_itself():
    text = "method,accuracy,LPIPS\nA,0.5,0.03\nB,0.4,{}\nC,0.3,0.1\nSource video,0.1,0\n"
    [question] = core.read_table(text.format(0.02).encode()).questions
    assert (question.kind, question.subject) == ("guess-reference", ("Source video",))
    assert core.read_table(text.format(0).encode()).questions == []


def test_a_column_in_which_only_a_hopeless_model_differs_is_not_called_the_same_for_all():
    rows = "".join(f"m{at},0.8{at},0.7{9 - at},0\n" for at in range(5))
    table = core.read_table(f"model,acc,f1,crash_rate\n{rows}worst,0.1,0.1,100\n".encode())
    assert table.columns["crash_rate"].reason == "the same for nearly every model"


@pytest.mark.parametrize(
    "text",
    [
        "model,metric,score / A,AUC,0.9 / B,AUC,0.8 / C,Dice,0.7 / D,Dice,0.6",
        "model,task,format,value / A,x,FP32,0.9 / A,x,INT8,0.8 / B,y,FP32,0.7 / B,y,INT8,0.6",
        "model,metric,shots,value / A,L2,1,0.9 / A,L2,5,0.8 / B,cosine,1,0.7 / B,cosine,5,0.6",
    ],
)
def test_models_that_were_measured_on_different_things_are_not_compared_in_silence(text):
    table = read(text)
    assert table.scores.notna().all(axis=None)
    assert any("compared although they differ in" in doubt for doubt in table.doubts)


def test_a_metric_that_goes_with_the_task_raises_no_doubt():
    text = "model,task,metric,value / A,x,acc,0.9 / A,y,f1,0.8 / B,x,acc,0.7 / B,y,f1,0.6"
    assert not read(text).doubts


def test_repeats_that_differ_only_in_an_outcome_may_be_runs():
    table = read("model,acc,best_epoch / A,80,151 / A,81,139 / B,70,87 / B,72,56")
    assert any("If they are runs" in doubt for doubt in table.doubts)


@pytest.mark.parametrize(
    ("key", "field", "best"),
    [("runs", "best_epoch", 81), ("runs", "run", 81), ("trials", "best_epoch", 82)],
)
def test_the_runs_under_each_model_are_averaged_but_not_its_trials(key, field, best):
    lists = {
        "A": {key: [{"acc": 80, field: 5}, {"acc": 82, field: 9}]},
        "B": {key: [{"acc": 70, field: 7}, {"acc": 74, field: 3}]},
    }
    assert core.read_table(json.dumps(lists).encode()).scores["acc"].max() == best


def test_the_models_in_the_headers_are_those_that_explain_most_of_them():
    metrics = ["north_mae", "east_mae", "wind_mse", "track_error"]
    headers = [f"{model}.{metric}" for model in ("naive", "lstm") for metric in metrics]
    rows = [f"{h}h," + ",".join(f"{h + at}.5" for at in range(8)) for h in (6, 12, 24)]
    table = read(" / ".join(["," + ",".join(headers), *rows]))
    assert (table.scores.index.tolist(), len(table.benchmarks)) == (["naive", "lstm"], 12)


def test_the_success_of_an_attack_points_down():
    table = read("model,accuracy,MIA AUC / A,80,0.7 / B,70,0.5")
    assert not table.higher_is_better["MIA AUC"]


def test_flat_keys_that_name_metrics_are_no_models():
    scores = {"xgboost_rmse": 18.5, "lightgbm_rmse": 17.5, "rows_processed": 5000}
    table = core.read_table(json.dumps(scores).encode())
    assert table.scores["rmse"].to_dict() == {"xgboost": 18.5, "lightgbm": 17.5}
    table = core.read_table(b'{"rmse": 18.5, "mae": 12.5, "rows_processed": 5000}')
    assert (len(table.scores), table.benchmarks) == (1, ["rmse", "mae"])


def test_one_row_whose_headers_name_a_model_and_a_metric():
    text = b"elk_rmse,elk_mae,elk_r2,fox_rmse,fox_mae,fox_r2,old_rmse\n8.5,4.5,.5,7.5,4.25,.6,9.5"
    table = core.read_table(text, layout="transposed")
    assert (table.benchmarks, table.scores.loc["fox", "mae"]) == (["rmse", "mae", "r2"], 4.25)
    assert "“old_rmse”" in table.doubts[0]


def test_a_flat_object_does_not_say_which_way_its_numbers_point():
    [question] = core.read_table(b'{"elk": 18.5, "fox": 17.5, "owl": 30.5}').questions
    assert question.text == "How should “value” count?"


def test_ways_of_prompting_may_be_the_models():
    table = read(
        "Metric,Zero-shot,One-shot,Few-shot / rouge1,0.2,0.22,0.11 / rouge2,0.04,0.06,0.01"
    )
    assert table.scores.index.tolist() == ["Zero-shot", "One-shot", "Few-shot"]


def test_totals_and_the_tuning_split_do_not_count_beside_the_test_scenes():
    rows = [
        f"{model},{scene},{split},0.{at + 3}{len(scene)},0.{len(split)}{at}"
        for at, model in enumerate("AB")
        for scene in ("all", "straight", "curve")
        for split in ("test", "tune")
    ]
    text = "\n".join(["method,scene,split,accuracy,mean_f1", *rows]).encode()
    assert core.read_table(text).benchmarks == ["straight (test)", "curve (test)"]
    both = core.read_table(text, value_column=["accuracy", "mean_f1"])
    assert "curve (test) (mean_f1)" in both.benchmarks


@pytest.mark.parametrize("header", ["set", "id"])
def test_repeats_that_differ_in_what_was_measured_are_doubted(header):
    text = f"model,{header},acc,f1\nA,p,80,70\nA,q,60,50\nB,r,70,72\nC,s,65,55\nC,t,6,5".encode()
    assert "as the benchmarks" in " ".join(core.read_table(text, layout="wide").doubts)


def test_retrieval_scores_an_interval_and_a_configuration_raise_no_doubt():
    table = read(
        "model,Config,P@10,95% interval,R@5,hit@1 / A,width=0.4,0.5,0.4 to 0.6,0.2,0.3"
        " / B,width=0.5,0.4,0.3 to 0.5,0.6,0.1 / C,width=1.0,0.3,0.2 to 0.4,0.3,0.7"
    )
    assert (table.benchmarks, table.doubts) == (["P@10", "R@5", "hit@1"], [])


def test_a_gap_in_an_unknown_quantity_is_not_given_in_points():
    text = b"model,accuracy,rmse,spill\nA,80,3,30.5\nB,70,2,16.5"
    comparison = core.recommend(text).comparison
    assert [comparison.own_amount(name, 14) for name in ("accuracy", "spill")] == [
        "14 points",
        "14",
    ]


def test_a_direction_that_she_confirms_is_no_longer_called_assumed():
    text = b"model,slosh\nA,30.5\nB,16.5"
    before, after = (core.recommend(text, higher=names).comparison for names in ([], ["slosh"]))
    assert ["assumed" in " ".join(one.all_notes) for one in (before, after)] == [True, False]


def test_a_legend_in_a_caption_gives_no_direction():
    text = "Status: ▲ still in use\n| model | Calm | MDD |\n|---|---|---|\n| A | 8 | 2 |\n| B | 9 | 6 |"
    (question,) = core.read_table(text.encode()).questions
    assert question.subject == ("Calm", "MDD")


def test_the_averages_of_groups_are_no_models_but_a_moving_average_is():
    rows = "A,80 / B,70 / C,30 / Moving avg.,20 / All models avg.,50 / Cloud avg.,75"
    table = read(f"model,MMLU / {rows}")
    assert table.scores.index.tolist() == ["A", "B", "C", "Moving avg."]
    assert any("Cloud avg." in doubt for doubt in table.doubts)


@pytest.mark.parametrize("name", ["real_recordings", "Regime (look-ahead)", "Gold passages"])
def test_a_row_that_nobody_can_use_is_asked_about(name):
    (question,) = read(f"model,accuracy / A,70 / B,60 / {name},90").questions
    assert question.options[1].exclude == (name,)


def test_timed_solvers_in_the_headers_are_offered_as_the_models():
    rows = "Baseline small,1.5,38.5 / Baseline full,4.5,667.5 / Five players,0.5,9.5"
    text = f"case,highs_s,lpsolve_s / {rows}"
    table = read(text, **read(text).questions[0].options[1].read_options)
    assert core.recommend(table, 1).models == ["highs"]


def test_a_column_that_names_the_metric_s_type_gives_the_direction():
    table = read("name,metric_type,metric_value / Baseline,logloss,1.09 / Tree,logloss,0.92")
    assert core.recommend(table, 1).models == ["Tree"]


def test_a_long_table_is_read_by_f1_rather_than_by_precision_alone():
    rows = "A,x,1,.5,.67 / B,x,.9,.9,.9 / A,y,1,.4,.57 / B,y,.8,.8,.8"
    assert read(f"model,task,precision,recall,f1 / {rows}").reading.value_column == "f1"


@pytest.mark.parametrize("metric", ["qps", "error"])
def test_a_failed_run_does_not_tie_with_the_only_one_that_succeeded(metric):
    rows = "A,x,4,ok / B,x,,oom / A,y,3,ok / B,y,3,ok"
    table = read(f"model,task,{metric},status / {rows}")
    assert core.recommend(table).to_dict()["pareto"] == ["A"]


def test_each_of_two_columns_that_split_the_models_can_be_made_the_benchmarks():
    rows = [
        f"{model},{ground},{mode},0.{9 - at}{len(ground)},0.{7 - at}{len(mode)}"
        for ground in ("ice", "sand")
        for mode in ("calm", "windy")
        for at, model in enumerate("ABC")
    ]
    text = " / ".join(["algorithm,ground,mode,accuracy,f1", *rows])
    (question,) = read(text).questions
    tables = [read(text, **option.read_options) for option in question.options]
    assert [table.scores.shape for table in tables] == [(12, 2), (3, 4), (6, 2), (6, 2)]
    assert [table.benchmarks for table in tables[2:]] == [["ice", "sand"], ["calm", "windy"]]
    assert {q.kind for table in tables[1:] for q in table.questions} == {"value-column"}
    assert "“mode”" in read(text, benchmark_column="ground").questions[0].text
    # With one score, the first is taken for the benchmarks, and both are asked about.
    shorter = " / ".join(row.rpartition(",")[0] for row in text.split(" / "))
    assert len({question.key for question in read(shorter).questions}) == 2


def test_a_column_before_the_names_groups_the_results_and_one_after_them_is_a_setting():
    rows = [
        ("north", "A", 7.5, 9),
        ("north", "B", 5.5, 8),
        ("south", "A", 2.5, 4),
        ("south", "B", 1.5, 3),
    ]
    frame = pd.DataFrame(rows, columns=["region", "model", "mae", "rmse"])
    assert core.read_table(frame).scores.loc["B"].to_dict() == {"north": 5.5, "south": 1.5}
    table = core.read_table(frame[["model", "region", "mae", "rmse"]])
    assert (len(table.scores), table.questions[0].kind) == (4, "variants")


@pytest.mark.parametrize(
    ("row", "is_model"),
    [
        ("delta,-0.02,-0.01", False),
        ("Improvement,2.3,1.1", False),
        ("Δ vs. A,0.02,0.01", False),
        ("Delta,0.5,0.6", True),
        ("Median,0.5,0.6", True),
    ],
)
def test_a_row_of_differences_is_no_model(row, is_model):
    table = read(f"model,accuracy,f1 / C,0.70,0.80 / A,0.88,0.95 / B,0.90,0.96 / {row}")
    assert len(table.scores) == 3 + is_model
    assert not (is_model and table.doubts)


def test_bounds_a_bias_and_a_missing_percentage_do_not_count_as_scores():
    table = read("model,rmse,lo95,hi95,bias / A,21.5,19.5,23.5,8.5 / B,26.5,24.5,27.5,-15.5")
    assert (table.benchmarks, table.doubts) == (["rmse"], [])
    assert not read("model,accuracy,f1 / A,70.5%,---% / B,60.5%,55.5%").unreadable


def test_flat_objects_of_tasks_are_one_model_each(tmp_path):
    for name, score in (("elk", 0.8), ("fox", 0.6)):
        (tmp_path / f"{name}.json").write_text(json.dumps({"news_acc": score, "quiz_acc": 0.7}))
    table = core.read_table(tmp_path)
    assert (table.scores["news_acc"].to_dict(), table.doubts) == ({"elk": 0.8, "fox": 0.6}, [])


def test_a_word_counts_only_in_its_usual_sense():
    table = read("model,avg_at_3,pass_at_3,pass_pow_3 / A,.73,.84,.59 / B,.76,.85,.63")
    assert "avg_at_3" in table.benchmarks
    table = read(
        "model,quantile,mse,mae / A,low,2.5,1.5 / A,top,9.5,3 / B,low,3.5,2 / B,top,8.5,2.5"
    )
    assert "variants" in [question.kind for question in table.questions]
    table = read(
        "query,BM25,Dense / Does sugar consumption raise the risk?,.2,.3 / Why is it so?,.4,.5"
    )
    assert list(table.higher_is_better.values()) == [True, True]


def test_flat_keys_with_a_model_a_task_and_a_metric():
    keys = [
        f"{model}_{task}_accuracy"
        for model in ("baseline", "defended")
        for task in ("clean", "noisy")
    ]
    scores = {"epsilon": 0.2, **dict(zip(keys, [0.98, 0.5, 0.97, 0.96], strict=True))}
    assert core.recommend(json.dumps(scores).encode(), 1).models == ["defended"]


def test_lists_inside_cells_do_not_decide_the_separator():
    table = read("model,accuracy,by round / A,0.8,0.1;0.4;0.6;0.7;0.8 / B,0.7,0.2;0.3;0.5;0.6;0.7")
    assert table.scores["accuracy"].to_dict() == {"A": 0.8, "B": 0.7}


def test_a_protocol_under_which_every_model_ran_is_a_benchmark():
    rows = (
        "same day,A,61.5,58.5 / same day,B,61.7,59.5 / new user,A,39.5,34.5 / new user,B,33.5,27.5"
    )
    assert core.recommend(read(f"Protocol,Model,Accuracy,F1 / {rows}"), 1).models == ["A"]


@pytest.mark.parametrize(
    "text",
    [
        "model,acc,f1 / A,80,70 / B,70,72 / C,65,55 / A,60,50",
        "model,budget,acc,f1 / A,p,80,70 / A,q,60,50 / B,p,70,72",
        "horizon,new_mae,old_mae,band,tail / 6,2.1,4.2,78.4,71.2 / 12,3.2,5.1,79.6,66.9 / 18,3.7,4,80.5,66",
        "model,acc,f1 / A | news,80,70 / A | law,60,50 / B | news,70,72",
        "model,acc,f1 / A (dev),80,70 / A (test),60,50 / B (dev),70,72",
    ],
)
def test_rows_that_nothing_shows_to_be_models_are_doubted(text):
    assert {"names", "layout"} & {note.kind for note in read(text).note_records if note.doubt}


@pytest.mark.parametrize(
    "text",
    [
        "model,acc,f1 / A (base),80,70 / A (large),60,50 / B (base),70,72",
        "model,dtype,acc,f1 / A,int8,80,70 / A,fp16,60,50 / B,int8,70,72",
        "lr,acc,f1 / 0.1,80,70 / 0.01,60,50 / 0.001,70,72",
    ],
)
def test_rows_that_differ_in_a_setting_are_not_doubted(text):
    assert not read(text).doubts


@pytest.mark.parametrize("header", ["mae_divergence", "accuracy gain", "RMSE vs naive"])
def test_a_quantity_made_from_a_metric_is_asked_about(header):
    table = read(f"model,mae,{header} / A,3.1,0.5 / B,2.2,0.9")
    assert [question.subject for question in table.questions] == [(header,)]


def test_the_least_and_the_most_beside_a_mean_are_no_scores():
    table = read("model,Avg WER,Min WER,Max WER,F1 / A,9.1,0.5,30.5,71.5 / B,7.2,0.9,44.1,70.2")
    assert table.benchmarks == ["Avg WER", "F1"]


def test_metres_are_no_millions():
    table = read("model,ate,params / A,0.52 m,125m / B,0.03 m,350m")
    assert (table.columns["ate"].role, table.columns["params"].unit) == ("benchmark", "M")
    assert read("model,time / A,2 m / B,30 s / C,45 s").scores["time"].tolist() == [120, 30, 45]


def test_a_test_condition_after_the_names_is_a_benchmark():
    table = read("model,accent,wer / A,igbo,.4 / A,hausa,.3 / B,igbo,.2 / B,hausa,.25")
    assert (table.scores.index.tolist(), table.benchmarks) == (["A", "B"], ["igbo", "hausa"])


def test_marked_benchmarks_do_not_turn_the_metrics_into_models():
    text = "kind,harm,cos,mos\nx,echo,.8,3.1\nx,hiss,.7,3.3\ny,echo,.9,3.5\ny,hiss,.6,3.9"
    assert core.read_table(text.encode(), benchmark_column="harm").scores.index.tolist() == [
        "x",
        "y",
    ]


def test_an_arrow_that_a_caption_explains_gives_no_direction():
    caption = r"\caption{Answers. $^{\downarrow}$ = significantly worse than the first.}"
    rows = r"Model & EM & SP \\ A & 31.2 & 50.1 \\ B & 35.5 & 54.7 \\"
    text = rf"\begin{{table}}{caption}\begin{{tabular}}{{lcc}}{rows}\end{{tabular}}\end{{table}}"
    assert core.read_table(text.encode()).higher_is_better["SP"]


def test_the_count_and_the_spread_of_a_model_are_no_models():
    headers = "metric,gemini_mean,gemini_std,gemini_n,claude_mean,claude_std,claude_n"
    table = read(f"{headers} / accuracy,.44,.16,10,.47,.19,10 / f1,.81,.12,10,.9,.11,10")
    assert table.scores.index.tolist() == ["gemini_mean", "claude_mean"]


def test_a_score_with_few_values_is_no_part_of_the_names():
    rows = " / ".join(f"{name},{score},{at}" for at, score in enumerate("3434") for name in "AB")
    assert "judge_score" in read(f"model,judge_score,tokens / {rows}").benchmarks


def test_thousands_in_a_transposed_table_stay_thousands():
    text = "task\tA\tB\none\t607\t607\ntwo\t1,001\t1,003"
    assert core.read_table(text.encode(), layout="transposed").scores["two"].tolist() == [
        1001,
        1003,
    ]


@pytest.mark.parametrize("label", ["eval_exact", "test accuracy", "task one"])
@pytest.mark.parametrize("scores", ["57.46,73.56", "0.574,0.735"])
def test_a_first_row_that_is_named_like_a_header_stays_a_row(label, scores):
    table = read(f",elk,fox / {label},{scores} / eval_f1,68.84,80.51 / eval_em,77.97,72.54")
    assert table.reading.header_rows == 1


def test_the_words_of_a_question_say_nothing_of_its_metric():
    rows = "What is the speed of light?,.9,.8,.7,.6 / Why do leaves change color?,.5,.6,.7,.4"
    table = read(f"query,elk_f1,fox_f1,elk_bytes,fox_bytes / {rows}")
    assert [column.role for column in table.columns.values()] == ["benchmark", "size"] * 2


@pytest.mark.parametrize("name", ["delta", "Mean", "median"])
def test_a_model_with_the_worst_scores_of_the_others_is_no_summary(name):
    table = read(f"model,mmlu,gsm8k,arc / A,60,65,70 / B,72,50,78 / {name},60,50,70 / C,68,62,81")
    assert name in table.scores.index


def test_a_row_without_a_name_is_doubted():
    assert doubted(read("model,mmlu,arc / A,70,60 / ,82,75 / C,65,66"), "without a name")


def test_per_class_is_no_phoneme_error_rate():
    table = read("model,PER test,per_class.dog.support,f1 / A,7.5,360,.81 / B,6.1,120,.72")
    assert (table.benchmarks, table.higher_is_better["PER test"]) == (["PER test", "f1"], False)


def test_a_latin_word_is_found_among_chinese_ones():
    table = read("model,测试WER / 基线,7.5 / 新模型,6.1 / Oracle上界,1.2")
    assert (table.higher_is_better["测试WER"], table.questions[0].subject) == (
        False,
        ("Oracle上界",),
    )


def test_a_score_in_sample_does_not_count_beside_the_one_out_of_it():
    assert read("model,in_sample_sharpe,oos_sharpe / A,3.1,.4 / B,1.2,.9").benchmarks == [
        "oos_sharpe"
    ]


def test_a_model_of_size_n_and_a_low_level_are_kept():
    table = read("dataset,YOLO n,YOLO s / coco,37.3,44.9 / voc,61.2,68.5")
    assert table.scores.index.tolist() == ["YOLO n", "YOLO s"]
    levels = read("model,Low F1,High F1,Avg F1 / A,51.2,81.5,76.3 / B,55.1,79.2,77.1")
    assert levels.benchmarks[:2] == ["Low F1", "High F1"]
