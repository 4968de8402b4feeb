"""The firmest evidence gives a column's direction, and the numbers overrule a mere word."""

import pandas as pd
import pytest

from paretoscope.core.tables.columns import Evidence, assign_roles
from paretoscope.core.tables.columns.evidence import judge_header
from tests.support.reading import front, read


@pytest.mark.parametrize(
    ("header", "context", "higher", "evidence"),
    [
        ("Speed (ms) ↑", "", True, "STATED"),
        ("Speed (tokens/s)", "", True, "UNIT"),
        ("Speed (img/s)", "", True, "UNIT"),
        ("speed_ms", "", False, "UNIT"),
        ("Throughput (sec per batch)", "", False, "UNIT"),
        ("Decode (ms)", "", False, "UNIT"),
        ("Speed", "ms", False, "UNIT"),
        ("T run", "s", False, "UNIT"),
        ("Decode (ms)", "Accuracy", False, "UNIT"),
        ("Quiz", "↓", False, "STATED"),
        ("Quiz ↑", "Perplexity", True, "STATED"),
        ("4-bit", "Perplexity", False, "METRIC"),
        ("HellaSwag loss", "", False, "METRIC"),
        ("top-1 error", "ImageNet", False, "METRIC"),
        ("AP (S)", "", True, "METRIC"),
        ("GSM8K 5-shot", "", True, "BENCHMARK"),
        ("risk", "", False, "WORD"),
        ("Speed", "", True, "WORD"),
        ("News (US)", "", True, "NONE"),
        ("Task(s)", "", True, "NONE"),
    ],
)
def test_the_firmest_evidence_decides(header, context, higher, evidence):
    judged = judge_header(header, "", context)
    assert (judged.higher, judged.evidence) == (higher, Evidence[evidence])


@pytest.mark.parametrize("header", ["Speed (ms)", "Speed (s/it)", "Inference speed (ms/img)"])
def test_a_unit_outranks_a_word(header):
    table = read(f"Model,mAP,{header} / small,37,80 / large,54,479")
    assert not table.higher_is_better[header]
    assert front(table, table.benchmarks) == ["small", "large"]
    assert not table.questions


def beside_accuracies(name, values):
    accuracies = {"MMLU": [71.2, 55.3, 63.9, 40.1, 80.5], "BoolQ": [75.5, 62.1, 60.4, 51.7, 84.2]}
    return assign_roles(pd.DataFrame({**accuracies, name: values}), {})


@pytest.mark.parametrize(
    "name", ["Memory KV", "CLEVR Distance", "maternal_health_risk", "Object size", "Rank passages"]
)
def test_a_task_with_a_misleading_word_is_a_benchmark(name):
    roles = beside_accuracies(name, [66.1, 48.2, 57.5, 35.9, 73.4])
    assert name in roles.benchmarks
    assert roles.higher_is_better[name]


@pytest.mark.parametrize("name", ["Prefill latency", "Decode time (ms)", "Peak memory", "Params"])
def test_a_true_cost_stays_one_although_it_rises_with_the_scores(name):
    roles = beside_accuracies(name, [66.1, 48.2, 57.5, 35.9, 73.4])
    assert name not in roles.benchmarks
    assert not roles.higher_is_better[name]


def test_a_risk_that_falls_as_the_scores_rise_stays_a_risk():
    roles = beside_accuracies("privacy risk", [41.1, 58.2, 47.5, 65.9, 33.4])
    assert not roles.higher_is_better["privacy risk"]
