"""Read the files of known evaluation and tuning tools by what they state, without guessing.

read.py offers a `ToolFile` (file.py) to each tool's reader, which answers None unless the file has
that tool's signature. A reader lists what it found as a `Report` (report.py), and build.py makes a
table of that. values.py takes values out of JSON that may have any shape.
"""

from .read import holds_scores, read_tool_table

__all__ = ["holds_scores", "read_tool_table"]
