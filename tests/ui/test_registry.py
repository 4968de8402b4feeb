"""What must hold for every page. A page gets these tests by being in the registry."""

from pathlib import Path

import pytest

from paretoscope.core import InputError
from paretoscope.ui.registry import PAGES, PAGES_WITH_SCENES, TOUR_PAGE, page_at
from tests.support.scenes import check_frame, covering_corners

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = {path.stem for path in (ROOT / "pages").glob("*.py")}

every_page = pytest.mark.parametrize("page", PAGES.values(), ids=lambda page: page.name)
every_scene = pytest.mark.parametrize("page", PAGES_WITH_SCENES, ids=lambda page: page.name)


@pytest.mark.parametrize("name", sorted(SCRIPTS))
def test_a_script_has_an_entry(name):
    assert name in PAGES, f"pages/{name}.py is not listed. Add it to PAGES in ui/registry.py."


@every_page
def test_an_entry_has_a_script(page):
    assert page.name in SCRIPTS, f"ui/registry.py lists {page.name}, but {page.script} is missing."


@every_page
def test_a_page_is_found_by_its_address(page):
    assert page_at(f"/{page.path}") is page


@every_page
def test_a_script_begins_as_every_page_must(page):
    script = (ROOT / page.script).read_text("utf-8")
    assert "page.begin()" in script, "Without it, a link to this page fails on a fresh server."
    titles = ["lesson.show("] if page.lesson else ["page.title(", "reading.section(", ".reading("]
    assert page.name == TOUR_PAGE or any(call in script for call in titles)


def test_no_two_scenes_share_a_key():
    keys = [page.build_scene().key for page in PAGES_WITH_SCENES]
    assert len(keys) == len(set(keys))


@every_scene
def test_a_scene_opens_on_a_picture(page):
    frame = page.build_scene().frame()
    check_frame(frame, validate=True)
    assert frame.panels
    assert frame.headline
    assert not frame.warning


@every_scene
def test_a_scene_survives_its_corners(page):
    scene = page.build_scene()
    for values in covering_corners(scene):
        try:
            check_frame(scene.frame(values, quick=True))
        except InputError:
            continue  # The page shows this as a warning, and keeps its controls.
        except Exception as error:
            error.add_note(f"The settings were {values}.")
            raise
