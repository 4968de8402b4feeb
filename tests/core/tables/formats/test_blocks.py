"""Tables among prose."""

import pytest

from paretoscope.core.errors import InputError
from tests.support.reading import read

RULED = "model      a     b / -----  -----  ---- / elk     61.2  48.9 / fox     34.0  39.5"
THANKS = "Thanks to the teams in the north, south, east, west and centre."


@pytest.mark.parametrize(
    "block",
    [
        f"``` / {RULED} / ```",
        f"```console / $ run --all, twice / {RULED} / ```",
        "~~~ / model  a     b / elk    61.2  48.9 / fox    34.0  39.5 / ~~~",
        "```sh / pip install x / ``` / ```csv / model,a,b / elk,61.2,48.9 / fox,34.0,39.5 / ```",
        RULED,
        RULED.replace("61.2", "\x1b[32m61.2\x1b[0m"),
    ],
)
def test_a_table_is_found_among_prose(block):
    table = read(f"# Results /  / We ran two, elk and fox. /  / {block} /  / {THANKS}")
    assert table.scores.to_dict() == {
        "a": {"elk": 61.2, "fox": 34},
        "b": {"elk": 48.9, "fox": 39.5},
    }


def test_a_fence_in_a_quoted_cell_is_text():
    table = read('model,a,answer / elk,1,"see / ``` / x  1 / y  2 / ``` / " / fox,2,none')
    assert table.scores["a"].to_dict() == {"elk": 1, "fox": 2}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"# Use / Run, then wait. / ``` / make all / ``` / {THANKS}", "no table was found"),
        (f"model,a / elk,1 / fox,2 / {THANKS}", "Line 4 is a sentence"),
        ("task,elk,fox" + "".join(f" / t{i},1,2" for i in range(2_001)), "2,001 benchmarks"),
    ],
    ids=["no table", "prose", "transposed"],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
