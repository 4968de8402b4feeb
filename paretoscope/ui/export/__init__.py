"""HTML files that need no server, no network and no Streamlit.

`scene_file` saves one scene, and `write_site` a tour with the lessons. Each
gathers its content in Python and lays it out with a Jinja template in templates/, which escapes
all text.
"""

from .scene_page import recording_for, scene_file
from .site import INDEX, write_site

__all__ = ["INDEX", "recording_for", "scene_file", "write_site"]
