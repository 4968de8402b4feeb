"""Read the files of known evaluation and tuning tools by what they state, without guessing.

read.py offers a `ToolFile` (file.py) to each tool's reader, which answers None unless the file has
that tool's signature. A tool that writes a whole table gives a `Report` (report.py). One that writes
a file for each model or task gives a `Run`, and runs.py pools those into one report. Results on
single items are an `ItemLog`. The other files hold the readers.

docs/reference/tools.md names the version that each reader was checked against.
"""
