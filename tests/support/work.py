"""Saved work without a browser."""

import json

from paretoscope.ui import packing
from paretoscope.ui.work import VERSION, Work


def saved(work):
    """The document that assets/web/work.js makes of this work."""
    document = {"paretoscope_work": VERSION, "parts": work.parts()}
    return json.loads(json.dumps(document | {"contents": packing.packed(work.files())}))


def opened(document):
    work = Work()
    assert work.open(json.dumps(document)) == []
    return work
