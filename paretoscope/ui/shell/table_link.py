"""A visitor's data in a URL. Its choices travel with a link, but an upload does not."""

from collections.abc import Callable

from paretoscope.core.examples import EXAMPLES
from paretoscope.ui.dataset import EXAMPLE_KEY
from paretoscope.ui.inputs import Link
from paretoscope.ui.registry import Data, Page
from paretoscope.ui.scenes.benchmarks import LIST_KEY
from paretoscope.ui.scenes.environments import KEY as ENVIRONMENTS_KEY
from paretoscope.ui.scenes.explore import EXPLORE_KEY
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
    elif page.data is Data.TABLE_UPLOAD:
        example = next((key for key in link.get("example", ())[-1:] if key in EXAMPLES), None)
        scene_key = EXPLORE_KEY if page.name == "explore" else LIST_KEY
        uploads.follow_link(work.tables, scene_key, example)
        session.run().has_large_data = session.workspace().table.scores.size > _MAX_CELLS_AHEAD
