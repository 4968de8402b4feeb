"""One server and one Chromium for all browser tests; a new visitor for each."""

import os

import pytest

from tests.support.visitor import Visitor
from tools.browser import chromium, find_chromium, serve


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        reason = "Chromium is not on PATH, and PARETOSCOPE_CHROMIUM does not name it"
        if os.environ.get("PARETOSCOPE_REQUIRE_BROWSER"):
            pytest.fail(reason)
        pytest.skip(reason)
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
