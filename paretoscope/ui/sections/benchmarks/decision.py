"""Stage 4: the model to use, and the files to take away."""

from html import escape
from pathlib import PurePath

import streamlit as st

from paretoscope.core import Plan, Recommendation
from paretoscope.core.advice import describe
from paretoscope.core.advice.commands import command_lines, report_with_commands
from paretoscope.core.notes import sentences
from paretoscope.core.spreadsheet import to_csv
from paretoscope.ui.live import view
from paretoscope.ui.markup import literal
from paretoscope.ui.scenes.benchmarks import decision_scene
from paretoscope.ui.shell import page
from paretoscope.ui.workspace import Workspace

from . import plan_options


def section(workspace: Workspace, plan: Plan | None) -> None:
    """The decision so far. It has a picture once there are results."""
    page.stage(4, "Decide")
    if plan is None:
        st.markdown("There is no decision until stage 3 is settled.")
        return
    # Stage 3 asks the questions about the results, with buttons in place of the command's options.
    asked = sentences(workspace.results_questions())
    warnings = [one for one in plan.warnings if one not in asked]
    if warning := workspace.origin().results_warning:
        warnings.insert(0, warning)
    with st.container(key="decision-warnings"):
        if warnings:
            st.warning("\n\n".join(map(literal, warnings)))
    if plan.results is None:
        advice, support = describe.plan.decision(plan)
        with st.container(key="untested"):
            st.html(f"<p><b>{escape(advice)}</b> {escape(support)}</p>")
        return
    view.show(decision_scene(plan), height=420)
    with st.container(key="decision-notes"):
        if cheaper := describe.plan.cheaper_alternative(plan):
            st.text(f"Is there a cheaper model? {cheaper}")
        st.text(" ".join(describe.plan.notes(plan)))


def downloads(workspace: Workspace, result: Recommendation, plan: Plan | None) -> None:
    """The report, the tables as CSV, and the commands that give the same answers."""
    stem, origin = PurePath(workspace.name).stem, workspace.origin()

    tables = {
        "The list (CSV)": (f"{stem}-list.csv", lambda: to_csv(result.to_frame())),
        "Every model, marked (CSV)": (f"{stem}-marked.csv", lambda: to_csv(result.marked_table())),
    }
    if plan and plan.results:
        tables["The candidates (CSV)"] = (f"{stem}-candidates.csv", lambda: to_csv(plan.to_frame()))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            "Your task's name, for the report", max_chars=120, **plan_options.bound("task_name")
        )
        st.download_button(
            "Report (HTML)",
            lambda: report_with_commands(result, plan, origin, workspace.testing.task_name),
            f"{stem}-report.html",
            "text/html",
            on_click="ignore",
            type="primary",
            help="One page to print or pass on, with the detail after it.",
        )
        for label, (name, make) in tables.items():
            st.download_button(label, make, name, "text/csv", on_click="ignore")
    # Streamlit's code block loads a large script, which would delay the first picture.
    drawer = page.drawer("The same answers from the command line", "commands")
    if drawer.open:
        with drawer:
            st.code(
                "\n".join(command_lines(result, plan, origin)), language="bash", wrap_lines=True
            )
