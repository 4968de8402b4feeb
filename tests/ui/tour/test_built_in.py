import re
from pathlib import Path

import pytest

from paretoscope.core.tables import File
from paretoscope.ui.assets import ASSETS, BUILT_IN_TOURS
from paretoscope.ui.tour import built_in, read_tour_file, stage
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import words

FULL = built_in("full")
TITLES = [stop.title for stop in FULL.stops]
# Each idea, and the stop that brings it in.
IDEAS = {
    "front": "Part I: benchmarks",
    "proper": "Proper and improper trade-offs",
    "monoton": "The assumption: monotonicity",
    "mixture": "Mixtures are monotone",
    "modulus|ω̄": "The modulus",
    "cover": "The Pareto cover",
    "μ": "Where the cover gathers",
    "ERM": "Pareto ERM",
    "invariant": "Invariant subsets",
    "margin": "Margins",
    "guard|two-stage": "Two stages",
}
TABLE = Path(__file__).with_name("version-1.csv")
UPLOAD = Workspace.read(File(TABLE.name, TABLE.read_bytes()))


@pytest.mark.slow
@pytest.mark.parametrize("route", BUILT_IN_TOURS)
def test_a_built_in_tour_passes_the_checks_of_any_file(route):
    tour = read_tour_file(ASSETS / "tours" / f"{route}.toml")
    assert (tour.stops[0].page.name, tour.stops[-1].page.name) == ("question", "answers")


@pytest.mark.slow
@pytest.mark.parametrize("upload", [None, UPLOAD], ids=["examples", "upload"])
def test_no_stop_uses_an_idea_before_its_own(upload):
    for index, stop in enumerate(FULL.stops):
        staged = stage(FULL, index, upload)
        shown = f"{stop.title} {stop.say} {words(staged.scene.frame(staged.link))}"
        early = [idea for idea, own in IDEAS.items() if index < TITLES.index(own)]
        assert not [idea for idea in early if re.search(rf"\b({idea})", shown)], stop.title


@pytest.mark.parametrize("title", ["The assumption: monotonicity", "Search only the front"])
def test_a_stop_on_real_models_shows_the_upload(title):
    staged = stage(FULL, TITLES.index(title), UPLOAD)
    assert "4 models" in words(staged.scene.frame(staged.link))


def test_the_theorem_shows_its_formula():
    assert "<msqrt>" in stage(FULL, TITLES.index("The theorem")).guide.formula
