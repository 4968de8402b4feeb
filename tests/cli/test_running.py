"""`paretoscope plan --run`, with real programs."""

import shlex
import sys

import pytest

from tests.support.advice import run_cli, write_rows

pytestmark = pytest.mark.slow

JUDGE = """
import sys, time
model = sys.argv[-1].removeprefix("--model=")
if model == "slow":
    time.sleep(60)
if model == "broken":
    sys.exit("no such model")
for line in sys.stdin:
    print("pass" if int(line) % 10 < {"good": 9}.get(model, 3) else "0")
"""


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "judge.py").write_text(JUDGE)
    (tmp_path / "items.txt").write_bytes(
        "".join(f"{n}\r\n" for n in range(200)).encode("utf-8-sig")
    )
    program = f"{shlex.quote(sys.executable)} -S judge.py"

    def start(*words, tail=""):
        return run_cli(
            capsys, "plan", "--budget", 120, "--items", "items.txt", "--run", program + tail, *words
        )

    return start


@pytest.mark.parametrize("tail", ["", " --model={model}"])
def test_it_runs_without_a_shell_and_keeps_a_log(run, capsys, tmp_path, tail):
    models = ["--also", "good", "bad; touch made", "$(touch made)"]
    done = run(*models, "--json", tail=tail)
    assert done.json["choice"] == "good"
    assert "add --log-file paretoscope-log-1.csv" in done.err
    assert not (tmp_path / "made").exists()
    read = run_cli(capsys, "plan", "--results", "paretoscope-log-1.csv", *models, "--json").json
    assert read["candidates"] == done.json["candidates"]
    before = (tmp_path / "paretoscope-log-1.csv").read_bytes()
    assert run(*models, "--log-file", "paretoscope-log-1.csv", tail=tail).status == 0
    assert (tmp_path / "paretoscope-log-1.csv").read_bytes() == before


def test_a_program_that_fails_or_hangs_costs_its_model(run):
    record = run(
        "--also", "good", "slow", "broken", "--timeout", 1.5, "--workers", 3, "--json"
    ).json
    assert (record["choice"], sorted(record["dropped"])) == ("good", ["broken", "slow"])
    assert "no such model" in record["warnings"][0]
    assert "timed out" in record["warnings"][0]


def test_prices_from_the_table_and_her_own(run, tmp_path):
    table = write_rows(tmp_path, "model,a,b,price / good,70,60,2 / other,60,70,1")
    record = run(table, "--cost", "price", "--also", "mine", "--price", "mine=0.5", "--json").json
    assert (
        record["spent"] == sum(one["items"] * one["price"] for one in record["candidates"]) <= 120
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--run", "no-such-program"], "no program"),
        (["--run", "'open"], "quotation marks"),
        (["--items", "absent.txt"], "no file"),
        (["--log-file", "items.txt"], "the file of items"),
        (["--timeout", "0"], "above 0"),
        (["--results", "items.txt"], "Leave --results out"),
    ],
)
def test_bad_input_is_one_message_and_begins_no_log(run, tmp_path, words, cause):
    done = run("--also", "good", "bad", *words)
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert cause in done.err
    assert not list(tmp_path.glob("*.csv"))
