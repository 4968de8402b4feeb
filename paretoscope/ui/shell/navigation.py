"""The sidebar, and going from one page to another. Pages are named as in `ui.registry`."""

from typing import NoReturn

import streamlit as st

from paretoscope.ui.registry import PAGES, START_PAGE, TOUR_PAGE, Page

from . import session


def sidebar() -> st.Page:
    """List every page in the sidebar, and return the one that the visitor has asked for."""
    groups: dict[str, list[st.Page]] = {}
    for page in PAGES.values():
        entry = st.Page(
            page.script,
            title=page.title,
            default=page.name == START_PAGE,
            visibility="hidden" if page.name == TOUR_PAGE else "visible",
        )
        groups.setdefault(page.group, []).append(entry)
    return st.navigation(groups, expanded=True)


def current() -> Page:
    """The page that is running."""
    return PAGES[session.arrival().page]


def go_to(name: str) -> NoReturn:
    """Stop running this page, and open the one of that name."""
    st.switch_page(PAGES[name].script)


def link_to(name: str, label: str) -> None:
    """Show a link to the page of that name. The label is Markdown."""
    st.page_link(PAGES[name].script, label=label)
