from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from paretoscope.core.advice.backtest import backtest
from paretoscope.core.advice.recommend import recommend_from
from paretoscope.core.tables import File
from paretoscope.ui.scenes.benchmarks import trust_scene
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame

MARKUP = b"model,<i>a,b,c\n<u>A,90,90,80\nB,10,80,40\nC,5,5,70\n"


def test_the_figure_shows_the_back_test_under_the_workspace_groups():
    workspace = Workspace.example("digits")
    for groups in ((), (("noise", "blur"),)):
        result = recommend_from(workspace.comparison(), size=3, groups=groups)
        frame = trust_scene(
            workspace.chosen(replace(workspace.choices, groups=groups)), result
        ).frame()
        check_frame(frame, validate=True)
        means = [trace["x"][0] for trace in frame.panels["losses"].data[1::2]]
        assert means == list(backtest(result, groups=groups).mean_regrets.values())


def test_a_dot_stands_where_its_label_says():
    workspace = Workspace.read(
        File("t.csv", b"model,a,b,c\nA,.9,.1,.5\nB,.1,.9,.4\nC,.05,.05,.7\n")
    )
    for label in (
        trust_scene(workspace, recommend_from(workspace.advice(), size=1))
        .frame()
        .panels["losses"]
        .labels
    ):
        assert label.x == pytest.approx(float(label.text.removesuffix(" points")), abs=0.5)


@pytest.mark.parametrize("content", [None, MARKUP, b"model,a,b\nA,50,60\nB,50,60\n"])
def test_it_draws_and_names_stay_text(content):
    workspace = Workspace.read(File("t.csv", content)) if content else Workspace.example("digits")
    result = recommend_from(workspace.comparison(), size=1)
    frame = trust_scene(workspace, result).frame()
    check_frame(frame)
    assert "<i>" not in repr(frame)
    assert "<u>" not in repr(frame)


def test_the_buttons_make_and_drop_groups():
    def script():
        import streamlit as st

        from paretoscope.core.tables import File
        from paretoscope.ui.sections.benchmarks.drawers import _groups
        from paretoscope.ui.shell import session
        from paretoscope.ui.workspace import Workspace

        if "work" not in st.session_state:
            session.table_intake().data = Workspace.read(
                File("t.csv", b"model,a 1,a 2,b,c\nA,1,2,3,4\nB,4,3,2,1\n")
            )
        _groups(session.workspace(), session.workspace().choices.benchmarks)

    app = AppTest.from_function(script).run()
    app.button[1].click().run()
    app.multiselect[0].set_value(["b", "c"]).run()
    app.button[0].click().run()
    assert app.session_state["work"].tables.data.choices.groups == (("a 1", "a 2"), ("b", "c"))
    app.button[2].click().run()
    assert app.session_state["work"].tables.data.choices.groups == ()
