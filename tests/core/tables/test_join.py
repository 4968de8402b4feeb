"""Several files as one table."""

import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope import core
from paretoscope.core.tables import File, apply_edits
from paretoscope.core.tables import files as limits
from tests.support.advice import run_cli

BOARD = File(
    "board.csv",
    b"Model,MMLU,ARC-C,GSM8K,Size (B)\nAnt,70,60,50,7\nBee,60,65,72,13\nCat,50,41,30,3\nDog,45,50,41,3\n",
)


def harness(model, date=1e9, metric="acc", **scores):
    results = {task: {f"{metric},none": score} for task, score in scores.items()}
    return json.dumps({"results": results, "model_name": model, "date": date}).encode()


def zipped(**members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@given(st.integers(0, 99), st.integers(1, 5), st.integers(1, 3), st.permutations(range(4)))
def test_the_blocks_of_a_table_join_into_that_table(seed, row, column, order):
    scores = np.random.default_rng(seed).uniform(35, 95, (6, 4)).round(1)
    whole = pd.DataFrame(
        scores, [f"net-{at}" for at in range(6)], ["MMLU", "GSM8K", "PIQA", "BoolQ"]
    )
    blocks = [
        whole.iloc[rows, columns].to_csv(index_label="model").encode()
        for rows in (slice(row), slice(row, None))
        for columns in (slice(column), slice(column, None))
    ]
    table = core.read_table([blocks[at] for at in order])
    pd.testing.assert_frame_equal(table.scores.loc[whole.index, whole.columns], whole)
    assert sorted(table.benchmarks) == sorted(whole.columns)


def test_a_folder_a_zip_and_a_list_of_a_tools_files_agree(tmp_path, capsys):
    files = {
        f"{name}/results.json": harness(name, piqa=0.5 + at / 10, boolq=0.8 - at / 10)
        for at, name in enumerate("abc")
    }
    extras = {
        "a/config.json": b'{"lr": 1, "steps": 5}',
        "README.md": b"Our runs.",
        "a/x.png": b"\x89PNG",
    }
    for name, content in (files | extras).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    for source in (tmp_path, zipped(**files, **extras), [tmp_path / name for name in files]):
        table = core.read_table(source)
        assert table.scores["piqa"].to_dict() == {"a": 0.5, "b": 0.6, "c": 0.7}
        assert (table.benchmarks, table.questions) == (["piqa", "boolq"], [])
    assert sorted(
        run_cli(capsys, "recommend", tmp_path, "--size", 3, "--json").json["models"]
    ) == list("abc")
    assert run_cli(capsys, "recommend", tmp_path, "--csv", tmp_path / "a/results.json").status == 2


def test_a_files_name_stands_for_the_task_or_the_model_that_it_does_not_name():
    tasks = [
        File("mmlu.csv", b"model,accuracy\nA,70\nB,60\n"),
        File("gsm.csv", b"model,accuracy\nB,50\nA,40\n"),
    ]
    assert core.read_table(tasks).scores.to_dict() == {
        "mmlu": {"A": 70, "B": 60},
        "gsm": {"A": 40, "B": 50},
    }
    models = [
        File(f"{name}/results.csv", f"task,score\nMMLU,{x}\nGSM8K,50\n".encode())
        for name, x in (("A", 70), ("B", 60))
    ]
    assert core.read_table(models).scores["MMLU"].to_dict() == {"A": 70, "B": 60}


def test_own_runs_join_a_leaderboard_on_its_scale_and_near_matches_are_only_offered():
    files = [BOARD, File("mine.json", harness("mine", mmlu=0.57, gsm8k=0.8, arc_challenge=0.7))]
    table = core.read_table(files)
    assert table.scores.loc["mine", ["MMLU", "GSM8K"]].tolist() == [57, 80]
    assert np.isnan(table.scores.loc["mine", "ARC-C"])
    assert table.benchmarks == ["MMLU", "ARC-C", "GSM8K"]
    (match,) = table.questions
    assert table.doubts == [match.doubt]
    matched = core.read_table(files, **match.options[1].read_options)
    assert matched.scores.loc["mine", "ARC-C"] == 70
    assert "arc_challenge" not in matched.scores


def test_a_scale_that_is_only_guessed_is_a_question():
    table = core.read_table([BOARD, File("mine.csv", b"model,MMLU,GSM8K\nmine,0.57,0.8\n")])
    assert table.scores.loc["mine", "MMLU"] == 57
    (scale,) = table.questions
    assert apply_edits(table, scale.options[1].edits).scores.loc["mine", "MMLU"] == 0.57


@pytest.mark.parametrize(
    "files",
    [
        [harness("a", piqa=0.5), harness("b", metric="acc_norm", piqa=0.6)],
        [b"model,Arena\nA,62\nB,55\n", b"model,Arena\nC,1310\n"],
        ["model,QA ↑\nA,62\nB,55\n".encode(), "model,QA ↓\nC,40\n".encode()],
    ],
)
def test_another_metric_under_the_same_name_is_kept_apart(files):
    table = core.read_table(files)
    assert table.scores.shape[1] == 2
    assert table.scores.count(axis=1).max() == 1
    assert any(question.key.startswith("match") for question in table.questions)


def test_of_two_runs_the_later_counts_and_is_named():
    old, new = (
        File("old.json", harness("a", 1e9, piqa=0.9)),
        File("new.json", harness("a", 2e9, piqa=0.4)),
    )
    for files in ([old, new], [new, old]):
        table = core.read_table(files)
        assert table.scores.loc["a", "piqa"] == 0.4
        assert any("new.json was used" in doubt for doubt in table.doubts)
    table = core.read_table([BOARD, File("mine.csv", b"model,MMLU\nant,75\n")])
    assert (table.scores.loc["Ant", "MMLU"], len(table.scores)) == (75, 4)
    assert not core.read_table([BOARD, BOARD]).doubts


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ([], {}, "empty"),
        ([BOARD, File("notes.txt", b"only words")], {}, "notes.txt: "),
        ([BOARD, 5], {}, "not a int"),
        (zipped(**{"a.png": b"x"}), {}, "no file to read"),
        (zipped(**{"a.txt": b"words", "b.txt": b"more"}), {}, "None of the files"),
        (zipped(**{"a.csv": b"model,a\nA,1\n" * 9}).replace(b"a.csv", b"b.csv", 1), {}, "damaged"),
        ([BOARD, BOARD], {"match": "MMLU"}, "needs two columns"),
        ([BOARD, BOARD], {"match": {"mmlu": "GSM8K"}}, "Did you mean “MMLU”"),
        ([BOARD, BOARD], {"match": {"MMLU": "GSM8K"}}, "same file"),
    ],
)
def test_bad_input_names_its_cause(source, options, cause):
    with pytest.raises(core.InputError, match=cause):
        core.read_table(source, **options)


def test_an_archive_is_refused_by_its_stated_size_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(limits.Limit.UNPACKED, "most", 1000)
    monkeypatch.setattr(zipfile.ZipFile, "read", None)
    with pytest.raises(core.InputError, match="in all"):
        core.read_table(zipped(**{"a.csv": b"0" * 600, "b.csv": b"0" * 600}))
