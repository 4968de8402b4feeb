import re
from urllib.parse import parse_qsl

import pytest

from paretoscope.ui import glossary
from paretoscope.ui.assets import SOURCES
from paretoscope.ui.registry import PAGES
from paretoscope.ui.settings import link_problems

TEXTS = {
    "glossary": glossary.markdown(),
    "sources": SOURCES.read_text("utf-8"),
}


@pytest.mark.parametrize("name", TEXTS)
def test_links_are_relative_and_open_a_real_setting(name):
    addresses = set(re.findall(r"\]\((.+?)\)", TEXTS[name]))
    assert addresses
    for address in addresses:
        page, _, query = address.partition("?")
        assert page in PAGES
        link = {key: value for key, value in parse_qsl(query) if key != "step"}
        step = link.pop("lesson", "all")
        link.pop("example", None)
        if link or step != "all":
            scene = PAGES[page].build_scene() if step == "all" else PAGES[page].lesson.scenes[step]
            settings = scene.settings
            assert link.keys() <= {setting.key for setting in settings}, address
            assert link_problems(settings, link) == []


def test_each_term_is_one_row_of_three_cells():
    names = [term.name for terms in glossary.TERMS.values() for term in terms]
    rows = [line for line in TEXTS["glossary"].splitlines() if line.startswith("| [")]
    assert len(rows) == len(set(names))
    assert {row.count("|") for row in rows} == {4}


def test_a_search_finds_words_and_symbols():
    def names(text):
        return [term.name for terms in glossary.search(text).values() for _, term in terms]

    assert "Dominates" in names("DOMINATES")
    assert any("density" in name.lower() for name in names("μ"))
    assert names("no such words") == []
