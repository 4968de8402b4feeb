"""Rewrite the tables in docs/reference/links.md from the scenes' declarations: python -m tools.list_links."""

import re
from pathlib import Path

from paretoscope.ui.registry import PAGES_WITH_SCENES
from paretoscope.ui.settings import Choice, Curve, Search, Setting, Several, Slider

DOC = Path(__file__).resolve().parents[1] / "docs" / "reference" / "links.md"
HEADING = "## Each page's settings"


def text() -> str:
    """The document as it should be, with the defaults that the built-in example gives."""
    steps, rows, shared = [], [], {}
    for page in PAGES_WITH_SCENES:
        if page.lesson:
            steps.append(
                f"| `/{page.path}` | {', '.join(f'`{key}`' for key in page.lesson.scenes)} |"
            )
        for setting in page.build_scene().settings:
            # Each page has its own default p.
            if setting.shared and setting.key != "p":
                shared[setting.key] = f"| `/tradeoffs` to `/rates` {_row(setting)}"
            else:
                rows.append(f"| `/{page.path}` {_row(setting)}")
    lines = [DOC.read_text("utf-8").partition(HEADING)[0] + HEADING, ""]
    lines += ["| lesson | steps |", "|---|---|", *steps, ""]
    lines += ["| page | parameter | control | values | default |", "|---|---|---|---|---|"]
    return "\n".join([*lines, *rows, *shared.values()]) + "\n"


def _row(setting: Setting) -> str:
    values = "set in the figure"
    if isinstance(setting, Slider):
        values = f"{setting.stops[0]:g} to {setting.stops[-1]:g}"
    elif isinstance(setting, Several):
        values = "any of " + ", ".join(f"`{key}`" for key in setting.options) + ", joined by `-`"
    elif isinstance(setting, Choice):
        values = ", ".join(f"`{option}`" for option in setting.options)
    elif isinstance(setting, Curve):
        values = "points `x_y`, joined by `-`"
    elif isinstance(setting, Search):
        values = "a name, or a part of one"
    default = "" if setting.default is None else setting.text(setting.default)
    label = re.sub("<[^>]+>", "", setting.label)
    return f"| `{setting.key}` | {label} | {values} | {default} |"


if __name__ == "__main__":
    DOC.write_text(text(), "utf-8")
