import pandas as pd
import pytest

from paretoscope import core
from paretoscope.core.examples import EXAMPLES
from paretoscope.ui.notebook import figures
from tests.support.advice import cover

TABLE = pd.read_csv(EXAMPLES["llm"].path)


def test_every_result_of_a_dataframe_has_a_frame_a_display_and_figures():
    listed = core.recommend(TABLE, 3)
    items = pd.DataFrame([[1, 1, 0], [1, 0, 0], [0, 0, 0]], listed.models)
    results = [
        listed,
        cover(TABLE),
        core.backtest(listed),
        core.plan(TABLE, items),
        core.plan(TABLE, budget=99),
        core.plan(TABLE, items, budget=99),
    ]
    for result in results:
        assert len(result.to_frame())
        assert "<table" in result._repr_html_()
        assert all(figure.to_json() and figure.data for figure in figures(result).values())
    assert list(figures(listed)["curve"].data[3].x) == listed.costs["Size (B)"].tolist()


def test_anything_else_is_refused():
    with pytest.raises(core.InputError, match="no figures of a DataFrame"):
        figures(TABLE)
