"""The tables of tuning tools and trackers give finished runs, and leave the settings out."""

import io

import pandas as pd
import pytest

from paretoscope.core.errors import InputError
from paretoscope.core.tables import share_a_unit
from tests.support import tool_files as files
from tests.support.tool_files import read_tool_table


@pytest.fixture(params=["file", "dataframe"])
def read(request):
    if request.param == "file":
        return lambda text: read_tool_table(files.file_of(text))
    return lambda text: read_tool_table(pd.read_csv(io.StringIO(text)))


def directions(table):
    return {name: table.higher_is_better[name] for name in table.benchmarks}


def test_optuna_keeps_complete_feasible_trials_and_asks_one_question(read):
    table = read(files.OPTUNA)
    assert table.scores["duration"].to_dict() == {"0": 60, "3": 3}
    assert directions(table) == {"values_0": True, "values_loss": False}
    assert table.columns["duration"].role == "cost"
    (question,) = table.questions
    assert "Higher was taken as better in “values_0”" in question.doubt
    assert question.doubt in table.doubts
    assert question.doubt in table.notes
    assert [option.lower for option in question.options] == [(), ("values_0",), ()]
    assert all(word in " ".join(table.notes) for word in ("PRUNED", "RUNNING", "constraint"))


@pytest.mark.parametrize(("start", "step"), [(0.9, -0.01), (50, 1)])
def test_a_long_search_shows_its_direction_by_its_drift(read, start, step):
    rows = "".join(f"{at},{start + step * at},1\n" for at in reversed(range(40)))
    assert directions(read("number,value,params_x\n" + rows)) == {"value": step > 0}


def test_a_time_under_a_second_is_no_fraction(read):
    table = read("number,values_accuracy,values_latency,params_x\n0,0.9,0.02,1\n1,0.8,0.01,2\n")
    assert not share_a_unit(table, table.benchmarks)


def test_a_study_without_a_complete_trial_is_refused(read):
    with pytest.raises(InputError, match="PRUNED"):
        read("number,value,params_x,state\n0,1.5,1,PRUNED\n")


def test_ax_tells_metrics_from_parameters_by_a_failed_trial_or_asks(read):
    table = read(files.AX)
    assert (table.scores.index.tolist(), table.benchmarks) == (["0", "1"], ["branin", "currin"])
    unsure = read(files.AX[: files.AX.index("2,2_0")])
    assert unsure.benchmarks == ["branin"]
    assert unsure.questions[-1].options[1].add == ("currin",)


def test_the_data_of_ax_has_errors(read):
    table = read(files.AX_LONG)
    assert (directions(table), table.errors["loss"].to_dict()) == (
        {"loss": False},
        {"0": 0.1, "1": 0.2},
    )


def test_every_scorer_of_scikit_learn_is_higher_is_better(read):
    table = read(files.SEARCH)
    assert directions(table) == {"mean_test_mse": True, "mean_test_r2": True}
    assert table.errors["mean_test_mse"].to_dict() == {"{'depth': 1}": 1, "{'depth': 2}": 1}
    assert table.columns["mean_fit_time"].role == "cost"


def test_autogluon_counts_the_test_score(read):
    table = read(files.AUTOGLUON)
    assert directions(table) == {"score_test": True}
    assert "stack_level" not in table.scores


def test_wandb(read):
    table = read(files.WANDB)
    assert table.scores.index.tolist() == ["calm (a1)", "calm (b2)"]
    assert directions(table) == {"eval/loss": False}
    assert directions(read(files.WANDB_API)) == {"val_loss": False}


def test_an_unknown_number_that_looks_measured_is_a_question(read):
    table = read(
        "Name,State,Created,Runtime,depth,acc,knack\na,finished,x,1,2,0.5,0.3141\nb,finished,x,2,3,0.6,0.2718\n"
    )
    assert (table.benchmarks, table.questions[0].options[1].add) == (["acc"], ("knack",))


def test_mlflow(read):
    table = read(files.MLFLOW)
    assert table.scores["metrics.rmse"].to_dict() == {"calm": 2.5, "b2": 1.5}
    assert directions(table) == {"metrics.rmse": False}


def test_mlflows_folds_are_one_model_and_a_sweeps_trials_are_not(read):
    table = read(
        "run_id,metrics.val_loss,tags.mlflow.parentRunId,tags.mlflow.runName\n"
        "a,,,ridge\nb,0.1,a,Fold-0\nc,0.5,a,Fold-1\nd,,,sweep\ne,0.2,d,trial 1\nf,0.4,d,trial 2\n"
    )
    assert table.scores["metrics.val_loss"].to_dict() == {
        "ridge": 0.3,
        "trial 1": 0.2,
        "trial 2": 0.4,
    }


def test_a_run_with_none_of_the_usual_metrics_is_no_model(read):
    rows = "".join(f"r{at},0.{at},\n" for at in range(1, 5))
    assert len(read(f"run_id,metrics.f1,metrics.best_f1\n{rows}parent,,0.4\n").scores) == 4


def test_wandbs_summaries_spread_over_columns(read):
    table = read(
        "epochs,_runtime,_timestamp,train_loss,val_loss.min,val_loss.max,name,id\n"
        "9,35,1748551479,0.1,0.3,2.1,calm,a1\n9,36,1748551848,0.2,0.2,2.5,calm,b2\n"
    )
    assert table.scores["val_loss"].to_dict() == {"calm (a1)": 0.3, "calm (b2)": 0.2}
    assert (directions(table), table.doubts) == ({"val_loss": False}, [])
