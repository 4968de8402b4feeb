"""A tool's reader takes its own files, leaves others alone, and survives those in between."""

import copy
import fnmatch
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretoscope.core.errors import InputError
from paretoscope.core.tables import File, read_items
from tests.support import tool_files as files
from tests.support.tool_files import read_tool_table

EXAMPLES = {name: value for name, value in vars(files).items() if name.isupper()}
EXAMPLES["SAMPLES"] = [json.loads(line) for line in files.samples(a=[1, 0], b=[0, 0]).split("\n")]
WRITTEN = Path(__file__).with_name("files")
EXAMPLES |= {
    f"{name} as written": json.loads(next(WRITTEN.glob(pattern)).read_text())
    for name, pattern in {
        "INSPECT": "inspect_headline/otter.json",
        "HARNESS": "lm_eval/other*.json",
        "OPTUNA": "optuna.json",
    }.items()
}
ODD_VALUES = [
    None,
    True,
    0,
    -1e308,
    10**400,
    "",
    "x",
    "\ud800",
    [],
    [1],
    [{}],
    {},
    {"a": {}},
    float("nan"),
]


def test_another_file_costs_no_grid():
    file = File("", b"model,a,b\n" + b"m,1,2\n" * 1000)
    assert read_tool_table(file, grid=lambda: pytest.fail("the grid was read")) is None


@pytest.mark.parametrize(
    "text",
    [
        "Name,Runtime,tokens/s,accuracy\na,1,2,3",
        "number,value\n1,2",
        "model,score_val,fit_time\na,1,2",
        '{"results": {"heron": {"acc": 0.5}, "wren": {"acc": 0.6}}}',
        '{"header": ["model", "value"], "rows": [["a", 1]]}',
        "|Model|Task|Version|Metric|Value|\n|-|-|-|-|-|\n|a|x|1|acc|0.5|",
        "model,item,result\na,1,[PASS]\nb,1,[FAIL]",
    ],
)
def test_a_table_of_ones_own_is_no_tools(text):
    assert read_tool_table(files.file_of(text)) is None


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def damaged(example, data):
    if isinstance(example, str):
        start = data.draw(st.integers(0, len(example)))
        end = start + data.draw(st.sampled_from([0, 1, 5, 40, 1000]))
        insert = data.draw(st.sampled_from(["", ",", "\n", "|", "x", '"', "1e999"]))
        return example[:start] + insert + example[end:]
    example = copy.deepcopy(example)
    found = list(places(example))
    parent, key = found[data.draw(st.integers(0, len(found) - 1))]
    if data.draw(st.integers(0, 4)):
        parent[key] = data.draw(st.sampled_from(ODD_VALUES))
    else:
        del parent[key]
    return example


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(name, data):
    file = files.file_of(damaged(EXAMPLES[name], data))
    try:
        if table := read_tool_table(file):
            assert table.benchmarks
            assert table.scores.index.is_unique
            assert not np.isinf(table.scores.to_numpy()).any()
        if name.startswith(("INSPECT", "PROMPTFOO", "SAMPLES")):
            assert read_items(file).names
    except InputError:
        pass


@pytest.mark.slow
def test_real_files_give_their_values_and_directions(real_data):
    for entry in json.loads((real_data / "native" / "index.json").read_text()):
        table = read_tool_table(File("", (real_data / "native" / entry["file"]).read_bytes()))
        right = entry["right"]
        assert len(table.scores) == right["models"]
        lower = {
            name for p in right["lower_is_better"] for name in fnmatch.filter(table.benchmarks, p)
        }
        assert {name for name in table.benchmarks if not table.higher_is_better[name]} == lower
        for model, column, value in right["values"]:
            if column not in table.scores:  # The index lists a lone task under its metric.
                (column,) = table.benchmarks
            assert table.scores.loc[model.strip("()"), column] == pytest.approx(value)
