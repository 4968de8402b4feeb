"""Stage 3: the next round of tests, its template, and the results that come back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from paretoscope.core import InputError, ItemResults, Plan
from paretoscope.core.advice import describe, item_files
from paretoscope.core.notes import Note, Option
from paretoscope.core.phrases import count
from paretoscope.core.tables import File, FileCounts, NoResults
from paretoscope.ui.intake import name_of
from paretoscope.ui.markup import literal
from paretoscope.ui.sections import panel
from paretoscope.ui.shell import page, session
from paretoscope.ui.shell.uploads import drop_zone
from paretoscope.ui.testing import ResultsFiles, Testing
from paretoscope.ui.workspace import Workspace

from . import plan_options

_DIRECTIONS = {"Higher is better": True, "Lower is better": False}
_MAX_FILES = 12


def section(workspace: Workspace) -> Plan | None:
    """Show the stage, and return the plan unless the results allow none."""
    page.stage(3, "Test on your task")
    st.markdown(
        "The plan starts with a few models, and adds others as the results suggest. Each round gives most "
        "items to those that may still win. To have the rounds run for you, use `paretoscope plan --run` "
        "or `core.run`, and upload its log here."
    )
    plan_options.show(workspace)
    is_waiting = workspace.awaits_direction()
    questions = sorted(workspace.results_questions(), key=lambda one: one.kind != "direction")
    panel.question(questions, _answer, key="question-results", is_waiting=is_waiting)
    try:
        plan = None if is_waiting else workspace.plan()
    except InputError as error:
        page.refuse(error)
        plan = None
    left, right = st.columns(2, gap="large")
    with left:
        if plan:
            _next_round(plan)
        elif is_waiting:
            st.markdown("The plan depends on this answer, and appears once you have given it.")
    with right:
        _results(workspace, plan)
    return plan


def _answer(question: Note, option: Option) -> None:
    intake = session.table_intake()
    intake.answer(question, option)
    if problem := intake.take_problem():
        page.keep_problem("results", problem, intake.data)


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
            problem = f"{file_name}: {problem.removeprefix(f'{file_name}: ')}{kept}"
        page.keep_problem("results", problem, intake.data)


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
        if plan and (plan.results or plan.next):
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
        "Upload your results. Files add up, and a result that is repeated counts once.",
        _take_files,
        labelled=True,
    )
    page.show_problem("results", workspace)
    _ledger(workspace)
    if plan and plan.results:
        _read_options(workspace, plan.results, plan.higher_is_better)


def _examples(workspace: Workspace, plan: Plan) -> None:
    def use(name: str, content: bytes) -> None:
        _set_testing(lambda old: old.with_results(ResultsFiles((File(name, content),), True)))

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


def _set_testing(change: Callable[[Testing], Testing]) -> None:
    _adopt(lambda: replace(session.workspace(), testing=change(session.workspace().testing)))


def _ledger(workspace: Workspace) -> None:
    """Each file with its counts, the answers about them, and the means to take either back."""
    testing, intake = workspace.testing, session.table_intake()
    files = testing.results.files if testing.results else ()
    try:
        counts = list(map(_counted, workspace.ledger()))
    except InputError:  # The stage has said why. Removing a file may put it right.
        counts = [""] * len(files)

    def remove(file: File) -> None:
        _adopt(lambda: session.workspace().without_results(file))

    rows = list(zip(files, workspace.named_files()[1], counts, strict=True))
    with st.container(key="ledger", gap=None):
        if len(rows) > _MAX_FILES and not st.toggle(
            f"Show all {len(rows):,} files", key="all-files"
        ):
            rows = rows[-_MAX_FILES:]
        for file, shown, counted in rows:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.markdown(f"**{literal(shown.name)}** &ensp; {counted}", width="stretch")
                page.single_button("Remove", hash(file), partial(remove, file), type="tertiary")
        given = [
            one
            for one in intake.answers()
            if one.mark and all(k.startswith("results") for k in one.added)
        ]
        panel.answers(intake, given, "ledger")
    with st.container(horizontal=True, vertical_alignment="center"):
        if testing.earlier:
            st.button("Undo", "undo-results", on_click=_set_testing, args=(Testing.undone,))
        if len(files) > 1:
            clear = partial(Testing.with_results, results=None)
            st.button("Clear the results", on_click=_set_testing, args=(clear,))


def _counted(counts: list[FileCounts]) -> str:
    if not counts:
        return "no results on single items"
    models = {name for one in counts for name in one.models}
    said = f"{count(sum(one.results for one in counts), 'result')} of {count(len(models), 'model')}"
    if repeats := sum(one.repeats for one in counts):
        said += f", {repeats:,} repeated"
    if conflicts := sum(one.conflicts for one in counts):
        said += f", {conflicts:,} with another score"
    return said


def _read_options(workspace: Workspace, results: ItemResults, higher: bool) -> None:
    def read(**options: Any) -> None:
        _adopt(lambda: session.workspace().results_read(**options))

    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.radio(
            "Direction of the results",
            list(_DIRECTIONS),
            horizontal=True,
            label_visibility="collapsed",
            **panel.bound(
                "results-direction",
                list(_DIRECTIONS)[not higher],
                lambda new: read(higher_is_better=_DIRECTIONS[new]),
            ),
        )
        if len(results.scorings) > 1:
            scoring = workspace.origin().results_options.get("scoring")
            scoring = scoring if scoring in results.scorings else results.scorings[0]
            bound = panel.bound("scoring", scoring, lambda new: read(scoring=new))
            st.selectbox("Scored by", results.scorings, width=240, **bound)
