import pytest

from paretoscope.core.tables import File
from paretoscope.ui.registry import PAGES, Data
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame

ROWS = "".join(f"m{i},{i / 4000},{1 - i / 4000}\n" for i in range(4000))


@pytest.mark.parametrize(
    "page", [name for name in PAGES if PAGES[name].data is Data.TABLE_IF_CHOSEN]
)
def test_a_huge_front_is_a_picture_or_says_why_not(page):
    workspace = Workspace.read(File("t.csv", f"model,a,b\n{ROWS}".encode()))
    frame = PAGES[page].build_scene(workspace).frame_or_sentence({"front": "table"})
    check_frame(frame)
    assert frame.panels or "Choose fewer benchmarks" in frame.warning
