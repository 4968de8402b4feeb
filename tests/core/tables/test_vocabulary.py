"""What a header says about its column's role and direction."""

import pytest

from paretoscope.core.tables.roles import judge_header
from paretoscope.core.tables.vocabulary import read_hint

HEADERS = {
    False: "x ↓;x (Lower is Better);the smaller the better;WER;PPL;FID;val_loss;Latency;Cost;"
    "crash_rate;false refusal",
    True: "loss ↑;error (higher = better);error-free accuracy;lossless score;throughput",
    None: "error-free rate;lossless;Terror;non-hallucination rate;MMLU;runs without crash;True/False quiz",
}


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize("higher", HEADERS)
def test_directions(higher, case):
    for header in HEADERS[higher].split(";"):
        assert read_hint(case(header)).higher is higher, header


@pytest.mark.parametrize(
    ("symbol", "role", "higher"),
    [("ms", "cost", False), ("B", "size", False), ("tok/s", "cost", True), ("$k", "cost", False)],
)
def test_the_unit_of_the_cells_gives_a_role(symbol, role, higher):
    hint = judge_header("x", symbol)
    assert (hint.role, hint.higher) == (role, higher)


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize(
    ("role", "higher", "headers"),
    [
        ("benchmark", None, "MMLU;shot_noise;TimeQA;Long Context;GSM8K 5-shot;SWE-bench"),
        ("benchmark", True, "Error detection F1;Average Precision;Rank-1;pass@1;Memory Acc;x ↑"),
        ("benchmark", False, "top1_err;AMI WER;PER;val_loss;Brier score;mean squared error;x↓"),
        ("cost", False, "Total Cost ($);Latency Mean (s);train_time;cost per task;peak memory"),
        (
            "cost",
            True,
            "RTFx;tokens/s;throughput_tok_s;samples per second;throughput;throughput_per_sim_second",
        ),
        ("size", False, "#Params (B);param_count;FLOPs (1E21);Model size"),
        ("rank", False, "Rank;#;Rank (UB)"),
        ("spread", False, "standard_error;acc_stderr;95% CI;acc std"),
        ("average", None, "Avg.;Overall"),
        ("count", None, "n_total;Votes;# tasks"),
        ("date", None, "Year;Release date"),
    ],
)
def test_headers(role, higher, headers, case):
    for header in case(headers).split(";"):
        hint = read_hint(header)
        assert (header, hint.role, hint.higher) == (header, role, higher)
