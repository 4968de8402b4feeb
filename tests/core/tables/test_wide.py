import pytest

from paretoscope.core.tables import read_table
from tests.support.formats import written
from tests.support.reading import doubted, read

# Titles, and metrics that stand outside the headers.

ROWS = [["Model", "Quiz", "Sums", "Law"], ["elk", 71, 60, 55], ["fox", 40, 35, 30]]
PIPES = "| Model | wiki | news | / |---|---|---| / | elk | 9.4 | 8.1 | / | fox | 7.2 | 8.5 |"


def lower(table):
    return [name for name, higher in table.higher_is_better.items() if not higher]


@pytest.mark.parametrize(
    ("at", "merged"),
    [
        ("A3", {"B1:D1": "Model ranking 2025"}),
        ("A2", {"B1:D1": "LLM ranking 2024"}),
        ("A2", {"C1:D1": "LLM ranking 2024"}),
        ("A3", {"B1:C1": "Spring"}),
        ("A3", {"B1:D2": "Cost of progress"}),
        ("A3", {"B1:D1": "Model ranking", "B2:D2": "Second edition"}),
        ("B3", {"C2:E2": "Model ranking 2025"}),
    ],
)
def test_a_title_stays_out_of_the_headers(at, merged):
    table = read_table(written(ROWS, at=at, merged=merged))
    assert (table.benchmarks, lower(table)) == (["Quiz", "Sums", "Law"], [])


def test_a_group_over_some_columns_is_part_of_their_names():
    table = read_table(written(ROWS, at="A2", merged={"C1:D1": "WER"}))
    assert lower(table) == ["WER Sums", "WER Law"]


@pytest.mark.parametrize(
    ("text", "is_doubted"),
    [
        (PIPES.replace("Model", "Perplexity"), False),
        (f"## Perplexity /  / {PIPES}", False),
        (f"Results on two sets of texts (lower is better): /  / {PIPES}", False),
        (f"Table 2: Word error rate of each system on two sets. / {PIPES}", True),
        (f"# Latency-aware models / {PIPES}", True),
        (",WER, / Model,wiki,news / elk,9.4,8.1 / fox,7.2,8.5", False),
        ("Model,wiki,news / ,PPL,PPL / elk,9.4,8.1 / fox,7.2,8.5", False),
        ("Model,wiki,news / unit,ms,(s) / elk,9.4,8.1 / fox,7.2,8.5", False),
        ("Perplexity / task,elk,fox / wiki,9.4,7.2 / news,8.1,8.5", False),
        ("task,unit,elk,fox / wiki,ms,9.4,7.2 / news,s,8.1,8.5", False),
    ],
)
def test_a_metric_outside_the_headers_gives_the_direction(text, is_doubted):
    table = read(text)
    assert table.scores.to_dict("index") == {
        "elk": {"wiki": 9.4, "news": 8.1},
        "fox": {"wiki": 7.2, "news": 8.5},
    }
    assert lower(table) == ["wiki", "news"]
    assert doubted(table, "Lower was taken") == is_doubted


@pytest.mark.parametrize(
    "caption",
    ["Mean and standard error", "Error detection", "Accuracy and WER", "Test-time results by size"],
)
def test_a_caption_without_one_metric_changes_nothing(caption):
    assert lower(read(f"# {caption} / {PIPES}")) == []


def test_a_legend_of_arrows_gives_no_direction():
    assert lower(read(f"↓: lower is better / {PIPES.replace('news', 'news ↓')}")) == ["news ↓"]


def test_a_header_outranks_the_caption():
    assert lower(read(f"# Perplexity / {PIPES.replace('news', 'accuracy')}")) == ["wiki"]


# Cells that hold several values.

PAIRED_ROWS = "elk,31.2 ± 1.5/50.1 ± 1.1 / fox,28.0 ± 0.5/55.5 ± 2.0"


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ("model,QA", ["QA (1)", "QA (2)"]),
        ("model,QA (EM/F1)", ["QA (EM)", "QA (F1)"]),
        ("model,QA EM/F1", ["QA EM", "QA F1"]),
        ("Train and/or test / model,QA", ["QA (1)", "QA (2)"]),
        ("Each cell is MCC/F1. / model,QA", ["QA (MCC)", "QA (F1)"]),
    ],
)
def test_each_value_gets_a_column(top, names):
    table = read(f"{top} / {PAIRED_ROWS}")
    assert table.benchmarks == names
    assert table.scores.to_numpy().tolist() == [[31.2, 50.1], [28.0, 55.5]]
    assert table.errors.to_numpy().tolist() == [[1.5, 1.1], [0.5, 2.0]]
    assert doubted(table, "were split")


def test_in_a_transposed_table_the_benchmark_is_split():
    table = read("task,elk,fox / QA (EM/F1),31.2/50.1,28.0/55.5 / sums,1.5,2.5")
    assert table.scores.loc["fox"].to_dict() == {"QA (EM)": 28, "QA (F1)": 55.5, "sums": 2.5}


def test_whole_numbers_are_split_only_under_two_metrics():
    table = read("model,EM/F1,solved,a / elk,45/50,45/50,1 / fox,40/55,40/50,2")
    assert list(table.scores) == ["EM", "F1", "a"]


def test_an_interval_is_one_value():
    assert list(read("model,a / elk,85.2 +1.5/-0.5 / fox,80.1 +/- 0.3").scores) == ["a"]
