"""Stage 4: the model to use, and the files to take away."""

from pathlib import PurePath

import streamlit as st

from paretoscope.core import Plan, Recommendation
from paretoscope.core.advice import describe
from paretoscope.core.advice.commands import list_command, plan_command
from paretoscope.core.spreadsheet import to_csv
from paretoscope.ui.live import view
from paretoscope.ui.markup import literal
from paretoscope.ui.scenes.benchmarks import decision_scene
from paretoscope.ui.shell import page
from paretoscope.ui.workspace import Workspace


def section(workspace: Workspace, plan: Plan | None) -> None:
    """The decision so far. It has a picture once there are results."""
    page.stage(4, "Decide")
    if plan is None:
        st.markdown("There is no decision until stage 3 is settled.")
        return
    warnings = describe.plan.warnings(plan)
    if warning := workspace.origin().results_warning:
        warnings.insert(0, warning)
    with st.container(key="decision-warnings"):
        if warnings:
            st.warning("\n\n".join(map(literal, warnings)))
    if plan.results is None:
        advice, support = describe.plan.decision(plan)
        with st.container(key="untested"):
            st.markdown(f"**{literal(advice)}** {support}")
        return
    view.show(decision_scene(plan), height=420)
    with st.container(key="decision-notes"):
        st.text(" ".join(describe.plan.notes(plan)))


def downloads(workspace: Workspace, result: Recommendation, plan: Plan | None) -> None:
    """The report, the tables as CSV, and the commands that give the same answers."""
    stem, origin = PurePath(workspace.name).stem, workspace.origin()

    def report() -> bytes:
        # Imported late: Jinja would add a tenth of a second to a server's first picture.
        from paretoscope.ui.export import report_file

        return report_file(result, origin, plan)

    tables = {
        "The list (CSV)": (f"{stem}-list.csv", lambda: to_csv(result.to_frame())),
        "Every model, marked (CSV)": (f"{stem}-marked.csv", lambda: to_csv(result.marked_table())),
    }
    if plan and plan.results:
        tables["The candidates (CSV)"] = (f"{stem}-candidates.csv", lambda: to_csv(plan.to_frame()))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Report (HTML)",
            report,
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
        commands = [list_command(result, origin), *([plan_command(plan, origin)] if plan else [])]
        with drawer:
            st.code("\n".join(commands), language="bash", wrap_lines=True)
