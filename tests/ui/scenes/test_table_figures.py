"""The pictures of a list."""

from paretoscope import core
from paretoscope.ui.scenes.common.table_figures import TablePictures


def test_a_diverged_score_stretches_no_axis_and_the_caption_says_that_a_model_is_not_drawn():
    rows = b"model,a ppl,b ppl\nAnt,5,9\nBee,7,6\nCat,8,8\nDog,9,10\n"
    usual, diverged = (
        core.recommend(rows + row, 2, scale="raw") for row in (b"", b"Elk,1e30,1e30\n")
    )
    before, after = (TablePictures(one.comparison).scatter(one, 0, 1) for one in (usual, diverged))
    assert after.layout["xaxis"]["range"] == before.layout["xaxis"]["range"]
    assert after.caption == before.caption + " Only some are drawn; all 5 models are counted."
    assert str(TablePictures(diverged.comparison).parallel(diverged).layout) == str(
        TablePictures(usual.comparison).parallel(usual).layout
    )
