"""Read the results of models on single items: a row a model, a column a model, or long form.

read.py runs the steps. Each file becomes a `Part` (part.py): a known tool's in logs.py, and any
other in plain.py. scorings.py keeps its filters apart, and merge.py joins the parts.

For a plain table, sheet.py converts the cells, detection.py decides what the columns are, and
reshape.py makes it models × items. summaries.py sets aside totals and costs, and clusters.py groups
the items. vocabulary.py has the words that they all go by.
"""

from .read import read_items
from .results import Clusters, ItemResults, ItemSource, NoResults, name_key

__all__ = ["Clusters", "ItemResults", "ItemSource", "NoResults", "name_key", "read_items"]
