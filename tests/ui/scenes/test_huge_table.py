import pytest

from paretoscope.ui.scenes.catalogue import SCENES
from paretoscope.ui.workspace import Workspace
from tests.support.scenes import check_frame

ROWS = "".join(f"m{i},{i / 4000},{1 - i / 4000}\n" for i in range(4000))


@pytest.mark.parametrize("page", ["tradeoffs", "monotonicity", "covers", "density", "rates"])
def test_a_huge_front_is_a_picture_or_says_why_not(page):
    workspace = Workspace.read("t.csv", f"model,a,b\n{ROWS}".encode())
    frame = SCENES[page](workspace).frame_or_sentence({"front": "table"})
    check_frame(frame)
    assert frame.panels or "Choose fewer benchmarks" in frame.warning
