import re

from plotly.offline import get_plotlyjs

from paretoscope import ROOT
from paretoscope.ui import assets


def test_plotly_keeps_its_script_where_we_look():
    hint = "The plotly package has moved plotly.min.js. Update plotly_script in ui/assets.py."
    assert assets.plotly_script().is_file(), hint
    is_the_same = assets.plotly_script().read_bytes() == get_plotlyjs().encode()
    assert is_the_same, hint


def test_every_script_is_loaded():
    listed = {"mount.js", *assets.VIEW_FILES, *assets.EXPORT_SCRIPTS, "standalone.css"}
    assert {path.name for path in assets.WEB.iterdir()} == listed - {"plotly.min.js"}, (
        "list it in ui/assets.py"
    )


def test_the_type_checker_is_told_of_every_name_that_the_scripts_share():
    scripts = "".join(path.read_text("utf-8") for path in assets.WEB.glob("*.js"))
    shared = (ROOT / ".ci/js/globals.d.ts").read_text("utf-8").split("interface Shared")[1]
    assert set(re.findall(r"(?m)^    (\w+)", shared)) == set(
        re.findall(r"\bP\.(\w+) (?:\?\?)?= ", scripts)
    )
