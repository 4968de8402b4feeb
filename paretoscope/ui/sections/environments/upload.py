"""Taking in regression data: one file, or a source file and then a target file."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.environments import describe
from paretoscope.core.tables import File
from paretoscope.ui.intake import Intake
from paretoscope.ui.markup import literal
from paretoscope.ui.scenes.environments import KEY, Dataset, Upload
from paretoscope.ui.shell import session, uploads
from paretoscope.ui.shell.drop_zone import drop_zone

from .predictor import forget_new_rows


def intake() -> Intake[Dataset]:
    """This visitor's data, with its last problem and any link that waits for it."""
    return session.get_or_create("environments-data", _new_intake)


def _new_intake() -> Intake[Dataset]:
    return Intake(
        Dataset.example(),
        noun="data",
        file_parameters=["data", "target_data"],
        link_failure="The link was not followed. ",
    )


def adopt(make: Callable[[], Dataset]) -> None:
    """Make the result of `make` the current data, or keep the old data and remember why."""
    intake().adopt(make)
    # While the curves are being computed, a click may rerun only the live view.
    session.run().is_outdated = True


def follow_link() -> None:
    """Apply the choices in the link that opened the page, or wait for the files that it names."""
    uploads.follow_link(intake(), KEY)


def uploader() -> None:
    """The drop zone for the first file, or the only one."""
    drop_zone("upload", "Upload regression data", _take_file, several=False)


def target_uploader() -> None:
    """The drop zone for a second file, which holds the target's rows."""
    label = "The target's rows as a second file (the first is then all source)"
    drop_zone("target-upload", label, _take_target_file, labelled=True, several=False)


def messages() -> None:
    """What went wrong with the last file, link or choice, what is doubtful, and what a link awaits."""
    with st.container(key="messages"):
        uploads.show_problem(intake())
        with suppress(InputError):
            if doubts := describe.reading_doubts(intake().data.study):
                st.warning(literal(" ".join(doubts)))
        if files := intake().awaited_files():
            names = " and ".join(map(literal, files))
            st.info(
                f"This link was made with {names}, and links do not carry files. "
                "Upload the same to see the same result."
            )


def _take_file(file: File) -> None:
    name, content = file.name, file.content
    if uploads.take_file(intake(), name, lambda: Dataset.of(Upload.read(name, content))):
        session.memory().forget(KEY, ("n",))
        forget_new_rows()


def _take_target_file(file: File) -> None:
    name, content = file.name, file.content
    previous = intake().data
    source = previous.file
    if source is None:
        _take_file(file)
    elif uploads.take_file(intake(), name, lambda: Dataset.with_target(source, name, content)):
        _carry_over_choices(previous)


def _carry_over_choices(previous: Dataset) -> None:
    """A second file changes only the target, so the other choices stay if they still fit."""
    choices = {key: value for key, value in previous.given.items() if key != "target"}
    with suppress(InputError):
        # A column that is only a guess may be a mere feature of a source that has no environments.
        if all(guess.role != "environment" for guess in previous.choices.open_guesses):
            choices["environment"] = previous.choices.environment
    intake().adopt(lambda: intake().data.change(**choices), before="The columns were chosen anew. ")
