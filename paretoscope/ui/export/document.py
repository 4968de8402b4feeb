"""Turning a template into a page, with the live view's scripts inside it or beside it."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from paretoscope.ui import assets, theme
from paretoscope.ui.frame import to_json

_TEMPLATES = Path(__file__).with_name("templates")
_STYLES = "paretoscope.css"
_PLOTLY = "plotly.min.js"
_SCRIPT = "paretoscope.js"


def render(template: str, *, title: str, self_contained: bool = True, **content: Any) -> bytes:
    """A whole page, from a file in templates/ and the content that it names.

    Strings are escaped, unless they are `Markup`. A page that is not `self_contained` needs the
    `shared_files` beside it.
    """
    page = _environment().get_template(template)
    html = page.render(title=title, self_contained=self_contained, **content)
    # A file's name may hold a lone surrogate, which UTF-8 cannot encode.
    return html.encode(errors="replace")


@cache
def shared_files() -> Mapping[str, str]:
    """The styles and scripts that every page needs, by the names that they have in a site."""
    return {
        _STYLES: _joined(*assets.VIEW_STYLES, "standalone.css"),
        _PLOTLY: assets.plotly_script().read_text("utf-8"),
        _SCRIPT: _joined(*assets.VIEW_SCRIPTS, *assets.EXPORT_SCRIPTS),
    }


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["view_json"] = _view_json
    environment.globals.update(
        STYLES=_STYLES,
        SCRIPTS=[_PLOTLY, _SCRIPT],
        embedded=_embedded,
        icon=(assets.ASSETS / "icon.svg").read_text("utf-8"),
    )
    return environment


def _joined(*names: str) -> str:
    return "\n".join((assets.WEB / name).read_text("utf-8") for name in names)


def _view_json(content: Mapping[str, Any]) -> Markup:
    """A view's content as JSON that has no "<", and so cannot end its script element early.

    Jinja's own `tojson` would also escape ">", "&" and "'", which only makes large pages larger.
    """
    text = to_json({**content, "dark": theme.DARK}).decode()
    return Markup(text.replace("<", "\\u003c"))


def _embedded(name: str) -> Markup:
    """One of the shared files, fit to stand inside the page.

    "</script" and "<!--" would confuse the HTML parser. A script can hold them only in a string, a
    pattern or a comment, where "\\x3c" means the same as "<".
    """
    return Markup(re.sub(r"(?i)<(?=/script|!--)", r"\\x3c", shared_files()[name]))
