"""One line that says how the data was read. It opens into the choices."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.environments import (
    MAX_SCREEN,
    Choices,
    describe,
    feature_columns,
    positive_columns,
    usable_columns,
)
from paretoscope.core.phrases import count
from paretoscope.core.tables import ENCODINGS
from paretoscope.ui.markup import literal
from paretoscope.ui.scenes.environments import Dataset
from paretoscope.ui.shell import page

from . import upload


def section(dataset: Dataset) -> None:
    """Show the line. It opens by itself if the data cannot be studied as it stands."""
    # Each of these stays None if the data does not get that far.
    choices, notes = None, None
    with suppress(InputError):
        choices = dataset.choices
        notes = describe.study_notes(dataset.study)
    if notes is None and not (choices and choices.open_guesses):
        st.session_state["environments-open"] = True
    with st.container(key="reading"):
        drawer = page.drawer(_summary(dataset, choices, notes), "environments-open")
    if not drawer.open:
        return
    with drawer:
        _choices(dataset, choices)
        if notes:
            st.text("\n".join(notes))
        _files(dataset)


def _summary(dataset: Dataset, choices: Choices | None, notes: list[str] | None) -> str:
    parts = [literal(dataset.file.name) if dataset.file else "A made-up example"]
    if choices is None or notes is None or choices.open_guesses:
        parts.append(count(len(dataset.data.frame.text), "row"))
    else:
        problem = dataset.study.problem
        target = dataset.target_file.name if dataset.target_file else choices.target
        parts += [
            f"{literal(problem.response)} from {count(len(problem.groups), 'feature')}",
            f"{count(len(problem.source_rows), 'source')} → target “{literal(target)}”",
            *([count(len(notes), "note")] if notes else []),
        ]
    return f"**1 · Your data** &ensp; {' · '.join(parts)} &ensp; :blue[Check or change]"


def _widget_for(name: str, value: Any) -> dict[str, Any]:
    """The options that make a widget show this value of a choice, and change that choice."""
    key = f"environments-{name}"

    def change() -> None:
        upload.adopt(lambda: upload.intake().data.change(**{name: st.session_state[key]}))

    st.session_state[key] = value
    return {"key": key, "on_change": change}


def _choices(dataset: Dataset, choices: Choices | None) -> None:
    data = dataset.data
    first, second, third, fourth = st.columns(4)
    environment = choices.environment if choices else None
    first.selectbox(
        "Environment column",
        data.columns,
        index=None,
        placeholder="none: one source" if data.target_rows else "choose one",
        **_widget_for("environment", environment),
    )
    if choices is None:
        return
    targets: Sequence[str] = [choices.target]
    if environment is not None and not data.target_rows:
        targets = data.environments(environment)
    second.selectbox(
        "Target", targets, disabled=len(targets) < 2, **_widget_for("target", choices.target)
    )
    usable = usable_columns(data, environment)
    third.selectbox("Column to predict", usable, **_widget_for("response", choices.response))
    fourth.selectbox(
        "Form subsets from at most",
        [None, *range(1, MAX_SCREEN + 1)],
        format_func=lambda size: count(size, "feature") if size else "automatic",
        placeholder="automatic",
        help="Forward selection on the source picks them. Each one more doubles the work.",
        **_widget_for("screen", choices.screen),
    )
    st.multiselect(
        "Features",
        [name for name in feature_columns(data, environment) if name != choices.response],
        **_widget_for("features", list(choices.features)),
    )
    left, right = st.columns(2)
    left.multiselect(
        "Numbers that are codes for categories",
        [name for name in choices.features if name in usable],
        help="Columns of text are taken as categories by themselves.",
        **_widget_for("categorical", list(choices.categorical)),
    )
    numeric = [name for name in choices.features if name not in choices.categorical]
    right.multiselect(
        "Take logarithms of",
        positive_columns(data, [choices.response, *numeric]),
        help="For skewed data. Only columns that are positive throughout are offered.",
        **_widget_for("log", list(choices.log)),
    )
    if "keep_wild" in dataset.given:
        st.toggle("Keep the rows with a wild value", **_widget_for("keep_wild", choices.keep_wild))


def _files(dataset: Dataset) -> None:
    file, target_file = dataset.file, dataset.target_file
    if file is None:
        example = dataset.built_in
        assert example
        st.caption(
            f"{example.description} Your own file needs one row for each sample, and a column that "
            "says where it comes from. For a source file and a target file, upload the source first."
        )
        st.download_button(
            "The example (CSV)", example.csv, "environments.csv", "text/csv", on_click="ignore"
        )
        return

    upload.target_uploader()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _encoding_menu(dataset, "encoding", "Encoding")
        if target_file:
            _encoding_menu(dataset, "target_encoding", "The target file's encoding")
            label = f"Remove {literal(target_file.name)}"
            st.button(label, on_click=upload.adopt, args=(lambda: Dataset.of(file),))
        st.button("Back to the example", on_click=upload.adopt, args=(Dataset.example,))


def _encoding_menu(dataset: Dataset, name: str, label: str) -> None:
    """A menu for one of `Dataset.encodings`."""
    key = f"environments-{name}"
    encodings = dataset.encodings()

    def change() -> None:
        upload.adopt(lambda: dataset.in_encodings(**(encodings | {name: st.session_state[key]})))

    st.session_state[key] = encodings[name]
    st.selectbox(
        label,
        # A link may name an encoding that the menu does not offer.
        list(dict.fromkeys([None, *ENCODINGS, encodings[name]])),
        format_func=lambda encoding: encoding or "automatic",
        placeholder="automatic",
        help="Choose one if the columns' names look wrong.",
        key=key,
        on_change=change,
        width=220,
    )
