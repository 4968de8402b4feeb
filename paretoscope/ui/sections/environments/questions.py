"""Above the answer: the guesses that could change it, one at a time, each settled by a click."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.environments import Choices, Guess, describe
from paretoscope.ui.markup import literal
from paretoscope.ui.scenes.environments import Dataset

from . import upload

_MAX_BUTTONS = 24
Options = Mapping[str, Mapping[str, Any]]
"""The change of choices that each answer makes, by its label in Markdown."""


def section(dataset: Dataset) -> bool:
    """Show the first open question. Return whether the answer has to wait for it."""
    with st.container(key="question"), suppress(InputError):
        if guesses := dataset.choices.open_guesses:
            _ask_about_role(guesses[0], dataset.choices)
            return True
        wild = describe.wild_values(dataset.study)
        if wild and "keep_wild" not in dataset.given:
            st.markdown(f"**Question:** {literal(' '.join(wild))} Is that right?")
            _buttons(
                {
                    "**Yes, it is a code or a slip** (taken for now)": {"keep_wild": False},
                    "**No, it is real: keep it**": {"keep_wild": True},
                }
            )
    return False


def _ask_about_role(guess: Guess, choices: Choices) -> None:
    st.markdown(f"**Question:** {literal(describe.question(guess))}")
    if guess.role == "identifiers":
        _buttons(
            {
                "**Yes, leave out** (our guess)": {"features": choices.features},
                "**No, use to predict**": {"features": (*choices.features, *guess.options)},
            }
        )
        return
    first, *others = guess.options[:_MAX_BUTTONS]
    labels = {f"**{literal(first)}** (our guess)": first} | {literal(n): n for n in others}
    _buttons({label: {guess.role: name} for label, name in labels.items()})
    if len(guess.options) > _MAX_BUTTONS:
        st.caption("The others are under “Check or change”.")


def _buttons(options: Options) -> None:
    with st.container(horizontal=True):
        for at, (label, changes) in enumerate(options.items()):
            st.button(label, key=f"answer-{at}", on_click=_answer, args=(changes,))


def _answer(changes: Mapping[str, Any]) -> None:
    upload.adopt(lambda: upload.intake().data.change(**changes))
