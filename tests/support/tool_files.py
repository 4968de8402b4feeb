"""Small files in the forms that evaluation and tuning tools write, with invented models and scores."""

import json

from paretoscope.core.tables import File, read_table
from paretoscope.core.tables.tools.file import ToolFile
from paretoscope.core.tables.tools.read import read_tool


def read_tool_table(source, grid=None):
    """The table of a known tool's file or DataFrame, or None for any other."""
    return read_tool(ToolFile(source, grid=grid)) and read_table(source)


def file_of(content, name=""):
    text = content if isinstance(content, str) else json.dumps(content)
    return File(name, text.encode())


HARNESS = {
    "results": {
        "quiz": {"alias": "quiz", "acc,none": 0.5, "acc_stderr,none": 0.01},
        "quiz_art": {"alias": " - art", "acc,none": 0.4, "acc_stderr,none": "N/A"},
        "sums": {
            "exact_match,flexible-extract": 0.35,
            "exact_match,strict-match": 0.3,
            "exact_match_stderr,strict-match": 0.02,
        },
        "prose": {"surprise,none": 12.5},
    },
    "group_subtasks": {"quiz": ["quiz_art"], "sums": []},
    "higher_is_better": {"prose": {"surprise": False}},
    "n-shot": {"quiz_art": 5, "sums": 0},
    "config": {"model_args": "pretrained=acme/otter,dtype=float16", "limit": None},
    "date": 1700000000.5,
}
OLD_HARNESS = {
    "results": {"sums": {"acc_norm": 0.4, "acc": 0.3, "acc_stderr": 0.02}, "prose": {"ppl": 9.0}},
    "versions": {"sums": 0, "prose": 0},
    "config": {"model": "hf-causal", "model_args": "pretrained=acme/otter", "num_fewshot": 0},
}
PRINTED = """[12:00] loading
hf (pretrained=acme/otter), gen_kwargs: (None), limit: None, num_fewshot: None, batch_size: 8
| Tasks |Version|     Filter     |n-shot|  Metric   |   |Value|   |Stderr|
|-------|------:|----------------|-----:|-----------|---|----:|---|-----:|
|quiz   |      2|none            |      |acc        |↑  | 0.50|±  |  0.01|
| - art |      1|none            |     5|acc        |↑  | 0.40|±  |   N/A|
|sums   |      3|flexible-extract|     0|exact_match|↑  | 0.35|±  |  0.02|
|       |       |strict-match    |     0|exact_match|↑  | 0.30|±  |  0.02|
|prose  |      2|none            |     0|surprise   |↓  |12.50|±  |   N/A|

|Groups|Version|Filter|n-shot|Metric|   |Value|   |Stderr|
|------|------:|------|------|------|---|----:|---|-----:|
|quiz  |      2|none  |      |acc   |↑  | 0.50|±  |  0.01|
"""
LIGHTEVAL = {
    "config_general": {"model_name": "acme/otter"},
    "results": {
        "quiz:art|5": {"acc": 0.4},
        "quiz:_average|5": {"acc": 0.5, "acc_stderr": 0.01},
        "prose|0": {"surprise": 12.5},
        "all": {"acc": 0.5},
    },
    "config_tasks": {
        "prose|0": {"metrics": [{"metric_name": "surprise", "higher_is_better": False}]}
    },
}
MTEB = {
    "task_name": "Pairs",
    "scores": {
        "validation": [{"main_score": 0.9, "hf_subset": "en"}],
        "test": [{"main_score": 0.5, "hf_subset": "en"}, {"main_score": 0.7, "hf_subset": "de"}],
    },
}
OLD_MTEB = {
    "mteb_dataset_name": "Pairs",
    "test": {
        "en": {"cos_sim": {"pearson": 0.1, "spearman": 0.5}},
        "de": {"cos_sim": {"pearson": 0.1, "spearman": 0.7}},
        "evaluation_time": 3.0,
    },
}
HELM = [
    {
        "title": title,
        "header": [
            {"value": "Model"},
            {"value": "Mean win rate", "lower_is_better": False},
            {"value": name, "lower_is_better": True},
        ],
        "rows": [
            [{"value": "otter"}, {"value": 1.0}, {"value": 0.2}],
            [{"value": "wren"}, {}, {"value": 0.3}],
        ],
    }
    for title, name in [("Accuracy", "Prose - BPB"), ("Bias", "Prose - Skew")]
]
HELM_STATS = [
    {"name": name, "mean": mean, "sum_squared": mean**2}
    for name, mean in [
        ({"name": "num_prompt_tokens", "split": "test"}, 300),
        ({"name": "exact_match", "split": "test"}, 0.5),
        ({"name": "exact_match", "split": "test", "perturbation": {"name": "typos"}}, 0.1),
    ]
]
INSPECT = {
    "status": "success",
    "eval": {
        "task": "suite/sums",
        "model": "hf/acme/otter",
        "created": "1970-01-02T01:00:00+01:00",
    },
    "results": {
        "scores": [
            {"name": "match", "metrics": {"stderr": {"value": 0.25}, "accuracy": {"value": 0.75}}}
        ]
    },
    "samples": [
        {"id": item, "epoch": epoch, "scores": {"match": {"value": grade}}}
        for item, epoch, grade in [(1, 1, "C"), (1, 2, "I"), (2, 1, "C"), (2, 2, "C")]
    ],
}
PROMPTFOO = {
    "results": {
        "results": [
            {
                "provider": {"id": provider},
                "prompt": {"label": "{{q}}"},
                "vars": {"q": question},
                "success": reason == 0,
                "score": 1 - reason / 2,
                "failureReason": reason,
            }
            for provider, question, reason in [
                *[
                    ("lab:heron", "a", 0),
                    ("lab:heron", "b", 1),
                    ("lab:wren", "a", 0),
                    ("lab:wren", "b", 2),
                ]
            ]
        ]
    }
}
PROMPTFOO_TAGS = (
    "q,[lab:heron] {{q}},[lab:wren] {{q}}\n"
    'a,"[PASS] (1.00)\n\nyes",[PASS] yes\nb,[FAIL] (0.50) no,[ERROR] down\n'
)
PROMPTFOO_COLUMNS = (
    "q,[lab:heron] {{q}},Status,Score,Named Scores,[lab:wren] {{q}},Status,Score,Named Scores\n"
    "a,yes,PASS,1.00,,yes,PASS,1.00,\nb,no,FAIL,0.50,,,ERROR,0.00,\n"
)
OPENCOMPASS = """dataset,version,metric,mode,otter,wren
quiz,-,naive_average,gen,50.00,40.00
quiz-stem,-,naive_average,gen,30.00,20.00
sums,1d7fe4,accuracy,gen,0.50,-
sums,1d7fe4,f1,gen,7.00,-
unrun,-,-,-,-,-
"""
OPTUNA = """,number,values_0,values_loss,duration,params_x,system_attrs_constraints,state
0,0,0.7,3.0,0 days 00:01:00,1,"(-1.0, 0.0)",COMPLETE
1,1,0.9,1.0,0 days 00:00:02,2,"(-1.0, 1e-05)",COMPLETE
2,2,0.95,0.5,0 days 00:00:02,3,,PRUNED
3,3,0.8,4.0,0 days 00:00:03,4,[-2.0],COMPLETE
4,4,,,,5,,RUNNING
"""
AX = """trial_index,arm_name,trial_status,generation_node,branin,currin,x1,x2
0,0_0,COMPLETED,Sobol,12.5,3.1,0.1,0.2
1,1_0,COMPLETED,Sobol,7.5,4.1,0.3,0.4
2,2_0,FAILED,Sobol,,,0.5,0.6
"""
AX_LONG = "arm_name,metric_name,mean,sem,trial_index\n0_0,loss,2.0,0.1,0\n1_0,loss,1.0,0.2,1\n"
SEARCH = """mean_fit_time,params,split0_test_mse,split1_test_mse,mean_test_mse,mean_test_r2,mean_train_r2
1.5,{'depth': 1},-4,-2,-3,0.5,0.6
2.5,{'depth': 2},-1,-3,-2,0.6,0.9
0.1,{'depth': -1},,,,,
"""
AUTOGLUON = """model,score_test,score_val,eval_metric,fit_time,stack_level
Forest,-2.5,-2.0,root_mean_squared_error,3.5,1
Blend,-2.1,-2.2,root_mean_squared_error,9.5,2
"""
WANDB = """Name,State,Runtime,ID,loss_weight,eval_steps,train/loss,eval/loss,eval/runtime
calm,finished,10,a1,0.1,10,0.2,0.5,3
calm,finished,12,b2,0.2,20,0.1,0.6,4
bold,crashed,1,c3,0.3,30,0.0,0.1,5
"""
WANDB_API = """,summary,config,name
0,"{'val_loss': 0.5, '_step': 9, 'bad': nan}",{'score_cut': 1},calm
1,"{'val_loss': 0.6, '_step': 8}",{'score_cut': 2},bold
"""
MLFLOW = """run_id,experiment_id,status,metrics.rmse,params.score_cut,tags.mlflow.runName
a1,0,FINISHED,2.5,1,calm
b2,0,FINISHED,1.5,2,
c3,0,FAILED,0.5,3,bold
"""


def samples(**grades):
    """The samples of lm-evaluation-harness, with a list of `grades` for each filter."""
    return "\n".join(
        json.dumps(
            {
                "doc_id": at,
                "target": "4",
                "filtered_resps": ["4"],
                "filter": name,
                "exact_match": grade,
            }
        )
        for name, values in grades.items()
        for at, grade in enumerate(values)
    )
