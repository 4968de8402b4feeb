from plotly.offline import get_plotlyjs

from paretoscope.ui import assets


def test_plotly_keeps_its_script_where_we_look():
    hint = "The plotly package has moved plotly.min.js. Update plotly_script in ui/assets.py."
    assert assets.plotly_script().is_file(), hint
    is_the_same = assets.plotly_script().read_bytes() == get_plotlyjs().encode()
    assert is_the_same, hint


def test_every_script_is_loaded():
    listed = {"mount.js", *assets.VIEW_SCRIPTS, *assets.APP_SCRIPTS, *assets.EXPORT_SCRIPTS}
    assert {path.name for path in assets.WEB.glob("*.js")} == listed, "list it in ui/assets.py"
