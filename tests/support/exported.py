"""Reading an exported page without a browser."""

import json
import re
from html import unescape
from itertools import product

from paretoscope.ui.export import recording_for, scene_file

HOSTILE = "</script><!--<script><img src=x onerror=alert(1)>"


def recordings(page):
    """The stored content of each view on a page."""
    found = re.findall(r'<script type="application/json">(.*?)</script>', main_of(page), re.DOTALL)
    return [step["recording"] for text in found for step in json.loads(text)["steps"]]


def frames_of(content):
    """A recording's frames, by the values of its controls."""
    positions = product(*(control["values"] for control in content["controls"]))
    return dict(zip(positions, (content["parts"][at] for at in content["frames"]), strict=True))


def saved_page(scene, values, slider_key, *, title="Saved", guide=None):
    """What Save gives."""
    return scene_file(
        recording_for(scene, values, slider_key, guide).finished(), title=title, guide=guide
    )


def main_of(page):
    return page.decode().partition("<main>")[2].partition("</main>")[0]


def words_of(page):
    """The text outside the views."""
    return unescape(re.sub(r"<script.*?</script>|<[^>]*>", " ", main_of(page), flags=re.DOTALL))
