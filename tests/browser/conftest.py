"""One server and one Chromium for all browser tests; a new visitor for each."""

from pathlib import Path

import pytest

from tests.support.visitor import Visitor, require_chromium
from tools.browser import chromium, serve


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark every test in this folder, before `-m` chooses among them."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser():
    require_chromium()
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with serve() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Open an address as a new visitor. Script errors and outside requests fail the test."""
    visitors = []

    def open_page(address, *, at=server.url, **options):
        visitors.append(Visitor(browser, at, **options))
        return visitors[-1].open(address)

    yield open_page
    faults = [fault for visitor in visitors for fault in visitor.leave()]
    assert not faults
