"""A visitor's data in a URL. Its choices travel with a link, but an upload does not."""

from collections.abc import Callable

import streamlit as st

from paretoscope.core.examples import EXAMPLES
from paretoscope.ui.dataset import EXAMPLE_KEY
from paretoscope.ui.inputs import Link
from paretoscope.ui.registry import PAGES, Data, Page
from paretoscope.ui.scenes.benchmarks import LIST_KEY
from paretoscope.ui.scenes.environments import KEY as ENVIRONMENTS_KEY
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import session, uploads

# On a larger table, one frame that nobody asked for could hold up the page for seconds.
_MAX_CELLS_AHEAD = 30_000


def adopt(make: Callable[[], Workspace]) -> None:
    """Make the result of `make` the current table, or keep the old one and remember why."""
    session.table_intake().adopt(make)


def current() -> Link:
    """The table's URL parameters."""
    return session.table_intake().link()


def follow_link(page: Page) -> None:
    """Apply the link that opened the page to her data, and tell the page's live views about it."""
    work, link = session.work(), session.arrival().link
    if page.name == "environments":
        uploads.follow_link(work.environments, ENVIRONMENTS_KEY, EXAMPLE_KEY if link else None)
    elif page.data is not Data.OWN_UPLOAD:
        example = next((key for key in link.get("example", ())[-1:] if key in EXAMPLES), None)
        # The teaching pages start on the digits, and the upload page on its own example.
        if page.data is Data.TABLE_UPLOAD and not work.tables.preferred:
            work.tables.choose(page.example)
        is_default = example == work.tables.shown and not work.tables.preferred
        uploads.follow_link(work.tables, LIST_KEY, None if is_default else example)
    _show_notices(page)
    run = session.run()
    if page.data in (Data.TABLE_IF_CHOSEN, Data.TABLE_UPLOAD):
        run.has_large_data = session.workspace().table.scores.size > _MAX_CELLS_AHEAD
    if page.data is Data.TABLE_IF_CHOSEN:
        run.data_link = _link_if_chosen


def _link_if_chosen(values: Values) -> Link:
    return current() if values["front"] == "table" else {}


def _show_notices(page: Page) -> None:
    """Say that a link needs an upload, or did not fit the table. The upload page does so itself."""
    intake = session.table_intake()
    with st.container(key="link-notice"):
        if page.data is not Data.TABLE_UPLOAD:
            if intake.awaited_link == session.arrival().link:
                uploads.show_awaited(intake, f" under “{_upload_page().title}”")
            uploads.show_problem(intake)
        if page.data is Data.TABLE_IF_CHOSEN and "example" in session.arrival().link:
            uploads.offer_own(intake)


def _upload_page() -> Page:
    return next(page for page in PAGES.values() if page.data is Data.TABLE_UPLOAD)
