"""Taking in files, or a link that names them. Whatever fails, the previous data stays."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from paretoscope.core import InputError
from paretoscope.ui.markup import literal
from paretoscope.ui.scenes.environments import Dataset, Upload
from paretoscope.ui.scenes.environments import scene as environments
from paretoscope.ui.shell import page, session
from paretoscope.ui.shell.drop_zone import drop_zone

_FILES = ("data", "target_data")


@dataclass
class State:
    """Kept apart from the widgets, which forget on a page switch."""

    dataset: Dataset = field(default_factory=Dataset.example)
    awaited: dict[str, list[str]] = field(default_factory=dict)
    """A link that names files which are not here yet."""
    problem: str = ""

    def adopt(self, make: Callable[[], Dataset], *, failure: str = "{}") -> bool:
        """Make this the current data, or keep the old and remember why."""
        try:
            self.dataset = make()
        except InputError as error:
            before, _, after = failure.rpartition("{}")
            self.problem = f"{before}{error}{after}"
            return False
        return True

    def has_files_of(self, link: dict[str, list[str]]) -> bool:
        own = self.dataset.link()
        return all(link.get(key) == own.get(key) for key in _FILES)


def state() -> State:
    return session.kept("environments-state", State)


def follow_link(state: State) -> None:
    """Apply the choices in the link that opened the page, or wait for the files that it names."""
    link = session.take_link("environments-data")
    if "data" in link and not state.has_files_of(link):
        state.awaited = link
        session.take_link(environments.KEY)
    elif link:
        state.adopt(lambda: state.dataset.follow(link), failure="The link was not followed. {}")


def page_link(state: State) -> dict[str, list[str]]:
    """The page's own URL parameters. A link that awaits its files stays whole, for a reload."""
    return state.awaited or state.dataset.link()


def uploader(state: State, *, for_target: bool = False) -> None:
    take = partial(_take_file, state, for_target)
    if for_target:
        label = "The target's rows as a second file (the first is then all source)"
        drop_zone("target-upload", label, take, labelled=True)
    else:
        drop_zone("upload", "Upload regression data", take)


def _take_file(state: State, for_target: bool, name: str, content: bytes) -> None:
    def read() -> Dataset:
        upload, first = Upload.read(name, content), state.dataset.file
        return Dataset.of(first, upload) if for_target and first else Dataset.of(upload)

    before = state.dataset
    if not state.adopt(read, failure=f"{name}: {{}} The previous data is still shown."):
        return
    if for_target:
        _carry_over(state, before)
    else:
        session.memory().forget(environments.KEY, ("n",))
    if state.awaited and state.has_files_of(state.awaited):
        session.set_link(state.awaited)
        state.awaited = {}
    elif state.awaited.get("data") != state.dataset.link().get("data"):
        state.awaited = {}


def _carry_over(state: State, before: Dataset) -> None:
    """A second file changes the target, so the other choices stay if they still fit."""
    kept = {key: value for key, value in before.given.items() if key != "target"}
    with suppress(InputError):
        # A guessed column of numbers may be a mere feature of a source that has no environments.
        if before.choices.environment not in before.data.numeric:
            kept["environment"] = before.choices.environment
    state.adopt(lambda: state.dataset.change(**kept), failure="The columns were chosen anew. {}")


def messages(state: State) -> None:
    """What went wrong with the last file, link or choice."""
    with st.container(key="messages"):
        if state.problem:
            page.refuse(state.problem)
            state.problem = ""
        if state.awaited:
            names = [literal(state.awaited[key][-1]) for key in _FILES if key in state.awaited]
            st.info(
                f"This link was made with {' and '.join(names)}, and links do not carry files. "
                "Upload the same to see the same result."
            )
