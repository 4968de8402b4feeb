"""Reading an exported page without a browser."""

import json
import re
from html import unescape

HOSTILE = "</script><!--<script><img src=x onerror=alert(1)>"


def recordings(page):
    """The stored content of each view on a page."""
    found = re.findall(r'<script type="application/json">(.*?)</script>', main_of(page), re.DOTALL)
    return [json.loads(text) for text in found]


def main_of(page):
    return page.decode().partition("<main>")[2].partition("</main>")[0]


def words_of(page):
    """The text outside the views."""
    return unescape(re.sub(r"<script.*?</script>|<[^>]*>", " ", main_of(page), flags=re.DOTALL))
