"""Stage 3: the next round of tests, its template, and the results that come back."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from paretoscope.core import InputError, Plan
from paretoscope.core.advice import describe, item_files
from paretoscope.core.advice.plan import MAX_BUDGET, MAX_CANDIDATES
from paretoscope.core.tables import File, NoResults
from paretoscope.ui.intake import name_of
from paretoscope.ui.markup import literal
from paretoscope.ui.shell import page, session
from paretoscope.ui.shell.uploads import drop_zone
from paretoscope.ui.testing import ResultsFiles
from paretoscope.ui.workspace import Workspace

_PROBLEM = "testing problem"
_DIRECTIONS = {"Higher is better": True, "Lower is better": False}


def section(workspace: Workspace) -> Plan | None:
    """Show the stage, and return the plan unless the results allow none."""
    page.stage(3, "Test on your task")
    st.markdown(
        "The plan starts with a few items on many models, also beyond the list above. "
        "Each later round gives more items to the models that may still win."
    )
    _options(workspace)
    try:
        plan = workspace.plan()
    except InputError as error:
        page.refuse(error)
        plan = None
    left, right = st.columns(2, gap="large")
    with left:
        if plan:
            _next_round(plan)
    with right:
        _results(workspace, plan)
    return plan


def _change(**changes: Any) -> None:
    """Change the workspace's `Testing`. If that allows no plan, keep it and remember why."""
    _adopt(lambda: session.workspace().tested(**changes))


def _adopt(make: Callable[[], Workspace], file_name: str = "") -> None:
    intake = session.table_intake()
    try:
        intake.data = make()
    except InputError as error:
        problem = str(error)
        if isinstance(error, NoResults):
            problem = "It holds no results yet. Write a score on each line that you have run."
        if file_name:
            kept = " The previous results are still shown." if intake.data.testing.results else ""
            problem = f"{file_name}: {problem}{kept}"
        st.session_state[_PROBLEM] = problem


def _options(workspace: Workspace) -> None:
    def number(name: str, label: str, most: int, help: str, least: int = 1, **options: Any) -> None:
        key = f"testing-{name}"
        st.session_state[key] = getattr(workspace.testing, name)
        st.number_input(
            label,
            least,
            most,
            key=key,
            help=help,
            on_change=lambda: _change(**{name: st.session_state[key]}),
            width=220,
            **options,
        )

    with st.container(horizontal=True):
        number(
            "budget",
            "Evaluations you can afford",
            MAX_BUDGET,
            "One evaluation is one model run on one item of your task. Count those already run. "
            "With 0, the page decides on the results that you have.",
            least=0,
            step=100,
        )
        number(
            "max_items",
            "Items you have",
            MAX_BUDGET,
            "No model is asked to run more items than this.",
            value=None,
            step=50,
            placeholder="plenty",
        )
        number(
            "size",
            "Models to consider",
            MAX_CANDIDATES,
            "The plan takes this many models in the order of the list. Looking beyond a short list "
            "pays, so lower this only if setting up a model is costly.",
        )


def _next_round(plan: Plan) -> None:
    if plan.stop:
        st.markdown("**No more tests are planned.** The decision is below.")
        return
    what, rest = describe.plan.next_round(plan)
    st.markdown(f"**{what}** {rest}")
    items = {candidate.name: candidate.items for candidate in plan.candidates}
    rows = pd.DataFrame({"model": list(plan.next), "items to run now": list(plan.next.values())})
    if plan.used:
        rows["items run before"] = rows["model"].map(items)
    page.table(rows, "next-round")


def _results(workspace: Workspace, plan: Plan | None) -> None:
    file = workspace.testing.results
    if plan and not plan.stop:
        st.markdown(
            f"{describe.plan.SAME_ORDER} The template has a line for each evaluation. "
            "Fill in its score (1 or 0, a rating, or any other number), and upload the file."
        )
    with st.container(horizontal=True):
        if plan:
            label = "Your results (CSV)" if plan.stop else "Template for this round (CSV)"
            st.download_button(
                label,
                lambda: item_files.template(plan),
                "results.csv",
                "text/csv",
                on_click="ignore",
            )
        if plan and workspace.is_example and (file is None or file.is_example):
            _examples(workspace, plan)
    drop_zone(
        "results-upload",
        "Upload your results: all so far, or just the new round",
        _take_files,
        labelled=True,
    )
    if problem := st.session_state.pop(_PROBLEM, ""):
        page.refuse(problem)
    if file:
        _file_options(file, plan)


def _examples(workspace: Workspace, plan: Plan) -> None:
    def use(name: str, content: bytes) -> None:
        _change(
            results=ResultsFiles((File(name, content),), is_example=True), higher_is_better=None
        )

    if not plan.stop:
        st.button(
            "Simulate this round",
            on_click=lambda: use("simulated results.csv", item_files.simulated_round(plan)),
            help="Fill the template with made-up results, to see how the plan goes on.",
        )
    if workspace.example_key == "digits" and workspace.testing.results is None:
        st.button(
            f"Try it with {item_files.EXAMPLE_SIZE} real items",
            on_click=lambda: use(
                f"digits-{item_files.EXAMPLE_TARGET}.csv", item_files.example_results()
            ),
            help=f"Every model's results on images under the condition “{item_files.EXAMPLE_TARGET}”, "
            "which is not in the table and which no model was trained on.",
        )


def _take_files(*files: File) -> None:
    _adopt(lambda: session.workspace().with_results(*files), name_of(files))


def _file_options(file: ResultsFiles, plan: Plan | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        if plan:
            st.session_state["results-direction"] = list(_DIRECTIONS)[not plan.higher_is_better]
            st.radio(
                "Direction of the results",
                list(_DIRECTIONS),
                key="results-direction",
                on_change=lambda: _change(
                    higher_is_better=_DIRECTIONS[st.session_state["results-direction"]]
                ),
                horizontal=True,
                label_visibility="collapsed",
            )
        if plan and plan.results and len(scorings := plan.results.scorings) > 1:
            st.session_state["scoring"] = session.workspace().testing.scoring or scorings[0]
            st.selectbox(
                "Scored by",
                scorings,
                key="scoring",
                on_change=lambda: _change(scoring=st.session_state["scoring"]),
                width=240,
            )
        st.button(
            f"Remove {literal(file.name)}",
            on_click=lambda: _change(results=None, higher_is_better=None, scoring=None),
            type="tertiary",
        )
