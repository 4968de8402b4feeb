import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from paretoscope.ui.scenes.catalogue import SCENES
from paretoscope.ui.settings import link_problems
from paretoscope.ui.study import glossary
from paretoscope.ui.workspace import Workspace

PAGES = Path(__file__).resolve().parents[3] / "pages"
TEXTS = {"glossary": glossary.markdown(), "sources": (PAGES / "sources.py").read_text("utf-8")}


@pytest.mark.parametrize("name", TEXTS)
def test_links_are_relative_and_open_a_real_setting(name):
    addresses, workspace = set(re.findall(r"\]\((.+?)\)", TEXTS[name])), Workspace.example()
    assert addresses
    for address in addresses:
        page, _, query = address.partition("?")
        assert page in {path.stem for path in PAGES.glob("*.py")}
        link = {key: value for key, value in parse_qsl(query) if key != "step"}
        if link:
            settings = SCENES[page](workspace).settings
            assert link.keys() <= {setting.key for setting in settings}, address
            assert link_problems(settings, link) == []


def test_each_term_is_one_row_of_three_cells():
    names = [term.name for terms in glossary.SECTIONS.values() for term in terms]
    rows = [line for line in TEXTS["glossary"].splitlines() if line.startswith("| [")]
    assert len(rows) == len(set(names))
    assert {row.count("|") for row in rows} == {4}
