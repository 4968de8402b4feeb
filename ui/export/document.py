"""The HTML around an exported page, with the live view's scripts inside it or beside it."""

import re
from collections.abc import Mapping
from functools import cache
from html import escape
from typing import Any
from urllib.parse import quote

from paretoscope.ui import assets, theme
from paretoscope.ui.frame import to_json

STYLES = "paretoscope.css"
PLOTLY = "plotly.min.js"
SCRIPT = "paretoscope.js"


@cache
def shared_files() -> Mapping[str, str]:
    """What every page needs, by the name that it has in a site."""

    def joined(*names: str) -> str:
        return "\n".join((assets.WEB / name).read_text("utf-8") for name in names)

    return {
        STYLES: joined("live.css", "standalone.css"),
        PLOTLY: assets.plotly_script().read_text("utf-8"),
        SCRIPT: joined(*assets.SCRIPTS, "standalone.js"),
    }


def document(title: str, body: str, *, kind: str, inline: bool = True) -> bytes:
    """A whole page. `title` is plain text, `body` is HTML, and `kind` is a class of the styles."""
    if inline:
        files = shared_files()
        styles = f"<style>{files[STYLES]}</style>"
        scripts = [f"<script>{_inlined(files[name])}</script>" for name in (PLOTLY, SCRIPT)]
    else:
        styles = f'<link rel="stylesheet" href="{STYLES}">'
        scripts = [f'<script src="{name}"></script>' for name in (PLOTLY, SCRIPT)]
    icon = quote((assets.ASSETS / "icon.svg").read_text("utf-8"))
    lines = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)} · Paretoscope</title>",
        f'<link rel="icon" href="data:image/svg+xml,{icon}">',
        styles,
        f'</head>\n<body class="ps-page ps-{kind}-page">\n<main>\n{body}\n</main>',
        *(scripts if 'class="ps-scene"' in body else ()),
        "</body>\n</html>\n",
    ]
    return "\n".join(lines).encode(errors="replace")


def live_view(content: Mapping[str, Any]) -> str:
    """The place where standalone.js shows a recording. No "<" is left to end its script early."""
    data = to_json({**content, "dark": theme.DARK}).decode().replace("<", "\\u003c")
    return (
        f'<div class="ps-scene"><script type="application/json">{data}</script>'
        "<noscript>This picture needs JavaScript.</noscript></div>"
    )


def _inlined(script: str) -> str:
    """These can stand only in a string, a pattern or a comment, where the escape means the same."""
    return re.sub(r"(?i)<(?=/script|!--)", r"\\x3c", script)
