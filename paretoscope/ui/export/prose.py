"""Our own Markdown as HTML for a site, with formulas that need no script and links that stay inside."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qs, urlsplit

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from paretoscope.ui.markup import mathml
from paretoscope.ui.study import FULL_VIEW


def prose_html(markdown: str, files: Mapping[str, str]) -> Markup:
    """`files` has the site's file for each page's address. A link to anything else becomes plain text.

    A block quote speaks of the app's controls, which a site lacks, and so is left out.
    """
    parser = MarkdownIt("js-default").use(
        dollarmath_plugin,
        double_inline=True,
        renderer=lambda latex, options: mathml(latex, display=options["display_mode"]),
    )
    tokens = parser.parse(re.sub(r"(?m)^>.*$", "", markdown))
    for token in tokens:
        is_dropped = False
        for child in token.children or ():
            if child.type == "link_open":
                child.attrs["href"] = _address_in_site(str(child.attrs["href"]), files)
                is_dropped = not child.attrs["href"]
            if child.type in ("link_open", "link_close"):
                child.hidden = is_dropped
    return Markup(parser.renderer.render(tokens, parser.options, {}))


def _address_in_site(address: str, files: Mapping[str, str]) -> str:
    parts = urlsplit(address)
    file, query = files.get(parts.path.strip("/"), ""), parse_qs(parts.query)
    step = query.get("lesson", [FULL_VIEW])[-1]
    if not file or not query:
        return file
    return "" if step == FULL_VIEW else f"{file}#{step}"
