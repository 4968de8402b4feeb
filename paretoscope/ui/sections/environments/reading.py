"""Stage 1: the regression data, as one file or two, and the roles of its columns."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.environments import (
    MAX_SCREEN,
    example_csv,
    feature_columns,
    positive_columns,
    usable_columns,
)
from paretoscope.core.notes import sentences
from paretoscope.core.phrases import count
from paretoscope.core.tables import ENCODINGS, File
from paretoscope.ui.dataset import Dataset, Upload
from paretoscope.ui.intake import Intake
from paretoscope.ui.markup import literal
from paretoscope.ui.scenes.environments import KEY
from paretoscope.ui.sections import panel
from paretoscope.ui.shell import session, uploads

from .answer import forget_new_rows


def section(title: str, sentence: str) -> Intake[Dataset]:
    """The top of the page, from its `title` and `sentence` down to the first open question."""
    intake = _intake()
    uploads.follow_link(intake, KEY)
    dataset = intake.data
    notes = dataset.notes
    panel.heading(title, sentence, intake, _take_file, several=False)
    panel.messages(intake, notes)
    summary = [literal(dataset.file.name) if dataset.file else "A made-up example"]
    summary.append(count(len(dataset.data.frame.text), "row"))
    if not dataset.is_waiting:
        try:
            summary[1:] = _summary(dataset)
        except InputError:  # It cannot be studied as it stands, so the choices need changing.
            panel.open_reading(intake)
    tabs = {
        "Columns": partial(_columns, dataset),
        "Files": partial(_files, dataset),
        "Every note": partial(_notes, dataset),
    }
    panel.reading(intake, summary, tabs)
    panel.question(dataset.questions, lambda _, option: _change(**option.read_options))
    return intake


def _intake() -> Intake[Dataset]:
    return session.get_or_create(
        "environments-data",
        lambda: Intake(
            Dataset.example(), "data", ["data", "target_data"], "The link was not followed. "
        ),
    )


def _adopt(make: Callable[[], Dataset]) -> None:
    """Make the result of `make` the current data, or keep the old data and remember why."""
    _intake().adopt(make)
    # While the curves are being computed, a click may rerun only the live view.
    session.run().is_outdated = True


def _change(**changes: Any) -> None:
    _adopt(lambda: _intake().data.change(**changes))


def _take_file(file: File) -> None:
    if uploads.take_file(
        _intake(), file.name, lambda: Dataset.of(Upload.read(file.name, file.content))
    ):
        session.memory().forget(KEY, ("n",))
        forget_new_rows()


def _take_target_file(file: File) -> None:
    intake = _intake()
    previous = intake.data
    if previous.file is None:
        return _take_file(file)
    read = partial(Dataset.with_target, previous.file, file.name, file.content)
    if not uploads.take_file(intake, file.name, read):
        return
    # A second file changes only the target, so the other choices stay if they still fit.
    choices = {key: value for key, value in previous.given.items() if key != "target"}
    with suppress(InputError):
        # A column that is only a guess may be a mere feature of a source that has no environments.
        if all(question.kind != "environment" for question in previous.choices.questions):
            choices["environment"] = previous.choices.environment
    intake.adopt(lambda: intake.data.change(**choices), before="The columns were chosen anew. ")


def _summary(dataset: Dataset) -> list[str]:
    problem, notes = dataset.study.problem, sentences(dataset.notes)
    target = dataset.target_file.name if dataset.target_file else problem.target
    return [
        f"{literal(problem.response)} from {count(len(problem.groups), 'feature')}",
        f"{count(len(problem.source_rows), 'source')} → target “{literal(target)}”",
        *([count(len(notes), "note")] if notes else []),
    ]


def _widget_for(name: str, value: Any) -> dict[str, Any]:
    return panel.bound(f"environments-{name}", value, lambda new: _change(**{name: new}))


def _columns(dataset: Dataset) -> None:
    data, choices = dataset.data, None
    with suppress(InputError):
        choices = dataset.choices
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
        st.caption(
            "In this simulated example, eight features cause the harvest and two camera readings "
            "reflect it. The new farm's cameras are far noisier. Your own file needs one row for "
            "each sample, and a column that says where it comes from. For a source file and a "
            "target file, upload the source first."
        )
        st.download_button(
            "The example (CSV)", example_csv, "environments.csv", "text/csv", on_click="ignore"
        )
        return

    label = "The target's rows as a second file (the first is then all source)"
    uploads.drop_zone("target-upload", label, _take_target_file, labelled=True, several=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _encoding_menu(dataset, "encoding", "Encoding")
        if target_file:
            _encoding_menu(dataset, "target_encoding", "The target file's encoding")
            label = f"Remove {literal(target_file.name)}"
            st.button(label, on_click=_adopt, args=(lambda: Dataset.of(file),))
        st.button("Back to the example", on_click=_adopt, args=(Dataset.example,))


def _encoding_menu(dataset: Dataset, name: str, label: str) -> None:
    """A menu for one of `Dataset.encodings`."""
    encodings = dataset.encodings()

    def change(encoding: str | None) -> None:
        _adopt(lambda: dataset.in_encodings(**(encodings | {name: encoding})))

    st.selectbox(
        label,
        # A link may name an encoding that the menu does not offer.
        list(dict.fromkeys([None, *ENCODINGS, encodings[name]])),
        format_func=lambda encoding: encoding or "automatic",
        placeholder="automatic",
        help="Choose one if the columns' names look wrong.",
        width=220,
        **panel.bound(f"environments-{name}", encodings[name], change),
    )


def _notes(dataset: Dataset) -> None:
    st.text("\n".join(sentences(dataset.notes)) or "There is nothing to note about this data.")
