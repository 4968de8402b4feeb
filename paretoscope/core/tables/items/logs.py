"""Turn a known tool's results on single items into models × items."""

import re
from collections.abc import Mapping

import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import quoted
from paretoscope.core.tables.tools import ItemLog, direction_of

from .part import Part, Request
from .reshape import check_pairs
from .results import name_key
from .scorings import choose_scoring


def part_from_log(log: ItemLog, request: Request) -> Part:
    """Take one scoring of `log`, and average a model's repeats of an item, such as its epochs."""
    if not log.results:
        raise InputError(
            f"This output of {log.tool} has no scores for single items. Run it again with its "
            "samples logged, on a task that scores each of them."
        )
    notes = Notes([Note("tool", f"Read as the output of {log.tool}."), *log.notes])
    pairs = dict.fromkeys((result.metric, result.filter_name) for result in log.results)
    has_filters = len({filter_name for _, filter_name in pairs}) > 1
    scorings = {", ".join(pair) if has_filters else pair[0]: pair for pair in pairs}
    # A further metric is no surprise, while the filters of a task can rank models differently.
    noun = "metric and filter" if has_filters else "metric"
    chosen = scorings[choose_scoring(list(scorings), request.scoring, noun, notes, ask=has_filters)]
    rows = [(r.model, r.item, r.value) for r in log.results if (r.metric, r.filter_name) == chosen]
    frame = pd.DataFrame(rows, columns=["model", "item", "value"])
    models, items = frame["model"].unique().tolist(), frame["item"].unique().tolist()
    check_pairs(len(models), len(items))
    if frame.duplicated(["model", "item"]).any():
        notes.add(
            "runs", "A model's repeats of an item, such as epochs, were averaged into one result."
        )
    means = frame.groupby(["model", "item"])["value"].mean().unstack()
    cells = means.reindex(index=models, columns=items).rename_axis(index=None, columns=None)
    names = [_known_name(model, request.models) for model in models]
    if len(set(names)) == len(names):
        cells = cells.set_axis(names)
        notes += [
            Note("spellings", f"{quoted(model)} was taken to be {quoted(name)}.", (model, name))
            for model, name in zip(models, names, strict=True)
            if name_key(model) != name_key(name)
        ]
    higher = direction_of(chosen[0])
    reason = f"the metric is {quoted(chosen[0])}"
    reason = f"a guess: {reason}" if higher is None else reason
    return Part(cells, higher, reason, "long", notes, items, [], list(scorings), log.tool)


def _known_name(model: str, known: Mapping[str, str]) -> str:
    """The known name that `model` is without its provider, as in "hf/acme/otter"; or else `model`."""
    starts = [0, *(found.end() for found in re.finditer("[/:]", model))]
    keys = (name_key(model[start:]) for start in starts)
    return next((known[key] for key in keys if key in known), model)
