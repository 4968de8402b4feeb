"""Above the answer: the guesses that could change it, one at a time, each settled by a click."""

from functools import partial

import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.advice.methods import portfolio_order
from paretoscope.core.phrases import named
from paretoscope.core.tables import Option, Question
from paretoscope.ui.markup import literal
from paretoscope.ui.shell import session
from paretoscope.ui.shell.table_link import adopt
from paretoscope.ui.workspace import Workspace

from . import upload

_MAX_NAMES = 3
# Working out the other answer is left out on a table with more cells, where it would delay this one.
_MAX_CELLS = 300_000


def section(workspace: Workspace) -> None:
    """The first open question, with who would be best under each answer."""
    questions = workspace.questions()
    with st.container(key="question"):
        if not questions:
            return
        question = questions[0]
        place = f" 1 of {len(questions)}" if len(questions) > 1 else ""
        st.markdown(f"**Question{place}:** {literal(question.text)}")
        outcomes = workspace.memo(
            ("question", question.key), partial(_outcomes, workspace, question)
        )
        with st.container(horizontal=True):
            for at, (option, outcome) in enumerate(zip(question.options, outcomes, strict=True)):
                st.button(
                    f"**{literal(option.label)}**{' (taken for now)' * (at == 0)}{outcome}",
                    key=f"answer-{at}",
                    on_click=_answer,
                    args=(question, option),
                )


def _answer(question: Question, option: Option) -> None:
    adopt(lambda: session.workspace().answered(question, option))
    if option != question.options[0]:
        upload.forget_table_settings()


def _outcomes(workspace: Workspace, question: Question) -> list[str]:
    """For each option, the best model or, where all agree on that, the list up to where they differ."""
    if workspace.table.scores.size > _MAX_CELLS:
        return [""] * len(question.options)
    lists = [_first_models(workspace, question, option) for option in question.options]
    lengths = range(1, _MAX_NAMES + 1)
    n = next((n for n in lengths if len({tuple(names[:n]) for names in lists}) > 1), None)
    if n is None:
        return [""] * len(lists)
    opening = " → best: " if n == 1 else " → try: "
    return [opening + literal(named(names[:n])) if names else "" for names in lists]


def _first_models(workspace: Workspace, question: Question, option: Option) -> list[str]:
    try:
        comparison = workspace.answered(question, option).advice()
        return [comparison.names[row] for row in portfolio_order(comparison, _MAX_NAMES)]
    except InputError:
        return []
