"""The steps that both data pages take to connect their `Intake` to the page."""

from collections.abc import Callable

from paretoscope.ui.intake import Data, Intake

from . import page, session


def follow_link(intake: Intake[Data], scene_key: str) -> None:
    """Apply the link that opened the page to the data, or wait for the files that it names.

    While the link waits, the scene of `scene_key` does not get it: its values suit those files only.
    """
    link = session.take_link(f"{intake.noun} intake")
    if not intake.follow(link):
        session.take_link(scene_key)


def take_file(intake: Intake[Data], name: str, read: Callable[[], Data]) -> bool:
    """Adopt what `read` makes of the file of this name, and open a link that was waiting for it.

    Return whether the file could be read.
    """
    if not intake.adopt_file(name, read):
        return False
    if link := intake.take_ready_link():
        session.reopen(link)
    return True


def show_problem(intake: Intake[Data]) -> None:
    """Say what went wrong with the last file, link or choice, if anything did."""
    if problem := intake.take_problem():
        page.refuse(problem)
