"""The files of evaluation tools give their models, tasks, directions and errors."""

import copy
import io
import json
from pathlib import PurePosixPath

import pytest

from paretoscope.core.errors import InputError
from paretoscope.core.tables import File, read_items, read_table
from paretoscope.core.tables.tools.logs import zipfile
from paretoscope.core.tables.tools.read import holds_scores
from tests.support import tool_files as files
from tests.support.tool_files import read_tool_table


def read(content, name=""):
    return read_tool_table(files.file_of(content, name))


def counted(table):
    return table.scores[table.benchmarks].iloc[0].to_dict()


@pytest.mark.parametrize("content", [files.HARNESS, files.PRINTED], ids=["json", "printed"])
def test_the_harness_gives_one_metric_a_task_and_a_group_for_its_tasks(content):
    table = read(content)
    assert table.scores.index.tolist() == ["acme/otter"]
    assert counted(table) == {"quiz": 0.5, "sums": 0.3, "prose": 12.5}
    assert [table.higher_is_better[name] for name in table.benchmarks] == [True, True, False]
    assert [table.columns[name].metric for name in ("quiz", "sums")] == [
        "acc, 5-shot",
        "exact_match, strict-match",
    ]
    assert table.errors["sums"].tolist() == [0.02]
    assert table.scores["sums (exact_match, flexible-extract)"].tolist() == [0.35]
    assert (table.reading.tool, table.doubts) == ("lm-evaluation-harness", [])


def test_a_group_of_unlike_benchmarks_does_not_stand_for_them():
    data = copy.deepcopy(files.HARNESS)
    data["results"]["board"] = {"acc,none": 0.5}
    data["group_subtasks"]["board"] = ["quiz", "sums"]
    assert read(data).benchmarks == ["quiz", "sums", "prose"]


def test_the_old_harness():
    table = read(files.OLD_HARNESS)
    assert counted(table) == {"sums": 0.3, "prose": 9.0}
    assert not table.higher_is_better["prose"]


def test_printed_tables_under_headings_are_models():
    rows = "|Task|Version|Metric|Value| |Stderr|\n|-|-|-|-|-|-|\n|sums|0|acc|{}|±|0.1|\n"
    table = read(f"# heron\n{rows.format(0.5)}\n# wren\n{rows.format(0.6)}")
    assert table.scores["sums"].to_dict() == {"heron": 0.5, "wren": 0.6}


def test_a_log_beside_its_results_file_is_the_same_model():
    both = [files.file_of(files.HARNESS | {"chat_template": "…"}), files.file_of(files.PRINTED)]
    assert read_table(both).scores.index.tolist() == ["acme/otter"]


def test_a_printed_table_in_utf_16():
    assert counted(read_tool_table(File("", files.PRINTED.encode("utf-16"))))["sums"] == 0.3


def test_a_larger_leaderboard_in_the_same_document_is_left_to_the_general_reader():
    board = "\n|model|a|\n|-|-|\n" + "".join(f"|m{at}|0.{at}|\n" for at in range(30))
    assert read(files.PRINTED + board) is None


def test_lighteval():
    table = read(files.LIGHTEVAL, "results_1970-01-02T00-00-00.5.json")
    assert counted(table) == {"quiz:_average|5": 0.5, "prose|0": 12.5}
    assert not table.higher_is_better["prose|0"]
    assert table.run_times == {"acme/otter": 86400.5}


def test_lightevals_printed_table():
    table = read(
        "|Task|Version|Metric|Value| |Stderr|\n|-|-|-|-|-|-|\n|all| |acc|0.45|±|0.035|\n"
        "|quiz:_average:5| |acc|0.45|±|0.035|\n|quiz:art:5|0|acc|0.4|±|0.03|\n"
        "|quiz:law:5|0|acc|0.5|±|0.04|\n"
    )
    assert (table.reading.tool, counted(table)) == ("lighteval", {"quiz:_average:5": 0.45})
    assert table.errors["quiz:_average:5"].tolist() == pytest.approx([0.025])


@pytest.mark.parametrize("content", [files.MTEB, files.OLD_MTEB], ids=["new", "old"])
@pytest.mark.parametrize(
    ("name", "model"),
    [
        (f"results/acme__otter/{'a' * 40}/Pairs.json", "acme/otter"),
        ("results/otter/no_revision_available/Pairs.json", "otter"),
        ("results/otter/Pairs.json", "otter"),
        ("otter.json", "otter"),
        ("Pairs.json", "the model"),
        ("", "the model"),
    ],
)
def test_mteb_averages_the_test_subsets_and_names_the_model_by_its_folder(content, name, model):
    table = read(content, name)
    assert (table.scores.index.tolist(), counted(table)) == ([model], {"Pairs": 0.6})


def test_helm_counts_the_first_table_without_its_mean():
    table = read(files.HELM)
    assert table.benchmarks == ["Prose - BPB"]
    assert not table.higher_is_better["Prose - BPB"]
    assert table.scores["Prose - Skew"].to_dict() == {"otter": 0.2, "wren": 0.3}


def test_a_run_of_helm_is_named_by_its_folder():
    table = read(files.HELM_STATS, "runs/v1/quiz:subject=art,model=acme_otter/stats.json")
    assert table.scores.to_dict() == {"quiz:subject=art": {"acme/otter": 0.5}}


@pytest.mark.parametrize("separator", [",", " | ", "   ", "\t"])
def test_opencompass(separator):
    table = read(files.OPENCOMPASS.replace(",", separator))
    assert table.scores.index.tolist() == ["otter", "wren"]
    assert counted(table) == {"quiz": 50.0, "sums": 0.5}
    assert table.columns["sums"].unit == "percent"


def test_opencompass_is_read_between_the_lines_of_its_log():
    log = "01/19 23:40:01 - OpenCompass - INFO - write summary to outputs/summary.txt\n"
    table = read(log + files.OPENCOMPASS.replace(",", "   ").strip() + "\n" + log)
    assert counted(table) == {"quiz": 50.0, "sums": 0.5}


def inspect_archive(is_zstandard):
    header = {key: value for key, value in files.INSPECT.items() if key != "samples"}
    compression = zipfile.ZIP_ZSTANDARD if is_zstandard else zipfile.ZIP_DEFLATED
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        archive.writestr("header.json", json.dumps(header))
        archive.writestr("summaries.json", json.dumps(files.INSPECT["samples"]))
    return File("", buffer.getvalue())


@pytest.mark.parametrize(
    "file",
    [files.file_of(files.INSPECT), inspect_archive(False), inspect_archive(True)],
    ids=["json", "eval", "zstandard"],
)
def test_inspect(file):
    table = read_tool_table(file)
    assert table.scores.to_dict() == {"sums": {"hf/acme/otter": 0.75}}
    assert (table.errors["sums"].tolist(), table.run_times) == ([0.25], {"hf/acme/otter": 86400})
    results = read_items(file, models=["acme/otter"])
    assert results.in_file_order().to_dict("index") == {
        "acme/otter": {"sums / 1": 0.5, "sums / 2": 1}
    }


def test_a_damaged_or_unfinished_inspect_log_is_refused():
    content = inspect_archive(True).content
    with pytest.raises(InputError, match="damaged"):
        read_tool_table(File("", content[:50] + b"\0" * 8 + content[58:]))
    with pytest.raises(InputError, match="did not finish"):
        read(files.INSPECT | {"status": "error", "results": None})


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("otter/results_2026.json", True),
        ("otter/samples_sums_2026.jsonl", False),
        ("run/per_instance_stats.json", False),
        ("v1/groups/core.json", True),
        ("v1/groups/json/core_accuracy.json", False),
    ],
)
def test_which_files_hold_scores(path, expected):
    assert holds_scores(PurePosixPath(path)) is expected


@pytest.mark.parametrize("prefix", ["[2025-01-01 10:00:00] ", "# ", "10:00 | INFO | "])
def test_a_printed_table_is_read_behind_a_loggers_prefix(prefix):
    lines = [
        "hf ({'pretrained': 'elk', 'load_in_4bit': True}), gen_kwargs: ({}), limit: None, x: 1",
        "|Tasks|Version|Filter|n-shot|Metric|   |Value|   |Stderr|",
        "|-----|------:|------|-----:|------|---|----:|---|-----:|",
        "|piqa |      1|none  |     0|acc   |↑  | 0.75|±  |  0.01|",
    ]
    table = read_tool_table(File("", "\n".join(prefix + line for line in lines).encode()))
    assert table.scores.to_dict() == {"piqa": {"elk (load_in_4bit=True)": 0.75}}


def test_a_tool_file_in_a_legacy_encoding_keeps_its_names():
    text = '{"results": {"sums": {"acc,none": 0.5}}, "model_name": "Modèle très léger"}'
    table = read_tool_table(File("", text.encode("cp1252")))
    assert table.scores.index.tolist() == ["Modèle très léger"]
    assert any("read as cp1252" in note for note in table.notes)
