"""HTML files that need no server, no network and no Streamlit.

`scene_file` saves one scene, `write_site` a tour with the lessons, and `report_file` a decision. Each
gathers its content in Python and lays it out with a Jinja template in templates/, which escapes
all text.
"""

from .report import report_file
from .scene_page import recording_for, scene_file
from .site import INDEX, write_site

__all__ = ["INDEX", "recording_for", "report_file", "scene_file", "write_site"]
