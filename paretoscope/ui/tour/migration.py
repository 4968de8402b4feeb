"""Stops of an earlier version of the format, rewritten so that they show what they showed."""

import re
from dataclasses import replace
from urllib.parse import parse_qs, urlencode

from paretoscope.core.examples import example_table
from paretoscope.ui.inputs import Link

from .record import Stop

# The parameters of version 1 whose values begin with the name of a column or a model.
_NAMING = (
    *("benchmarks", "higher", "lower", "weight", "x", "y", "z"),
    *("limit", "keep", "exclude", "log", "tolerance"),
)
# By page: the views that showed a table with their settings on /explore, and the default under "".
_VIEWS = {
    "tradeoffs": {"": "view=tradeoffs"},
    "monotonicity": {
        "": "view=task&part=modulus",
        "violations": "view=task&part=violations",
        "subsets": "view=task&part=subsets",
    },
    "covers": {
        "": "view=equal-size",
        "radius": "view=equal-radius",
        "t": "view=by-t",
        "shape": "view=by-t",
        "K": "view=by-K",
    },
    "density": {"": "view=where", "limit": "view=limit"},
    "rates": {
        "": "view=rates-n",
        "w": "view=rates-w",
        "K": "view=rates-K",
        "floor": "view=rates-n&learners=pareto-all-adaptive",
    },
}
_NEVER_ON_TABLE = {("rates", view) for view in ("bound", "fast", "weights", "finite")}
# By page: the settings that those views had, with their names on /explore.
_RENAMED = {
    "tradeoffs": {"limit": "ratio", "model": "ringed", "x": "x", "y": "y"},
    "monotonicity": {"table_t": "t", "column": "column", "from": "from"},
    "covers": {"table_t": "t", "x": "x", "y": "y"},
    "density": {"table_t": "t"},
    "rates": {
        "n": "n",
        "t": "t_share",
        **{key: key for key in ("w", "targets", "goal", "learners")},
    },
}
_SLIDERS = ("limit", "model", "table_t", "n", "t", "w", "goal")


def from_version_1(stop: Stop) -> Stop:
    """Write down what version 1 guessed from a stop's words and its link."""
    if stop.step and stop.step.on_table:
        return replace(stop, upload=bool(stop.say.strip()), example="digits")
    if stop.page.on_table and not stop.step:
        return _from_full_view(stop)
    if stop.page.name == "environments":
        # The page opened on the bars for 40 rows, and its answer followed the slider.
        return stop.with_settings(
            {"n": ["40"], "view": ["figures"], "answer": ["n"]} | stop.parameters
        )
    if stop.page.name != "benchmarks":
        return stop
    link = stop.parameters
    if "t" in link or "method" in link:
        link.setdefault("missing", ["drop"])
    if "t" in link or link.get("method", ["portfolio"])[-1] != "portfolio":
        link.pop("weight", None)  # Weights steered only a portfolio of a given size.
    if link != stop.parameters:
        stop = replace(stop, link=f"/benchmarks?{urlencode(link, doseq=True)}")
    names_its_table = stop.table or "table" in link or "example" in link
    return replace(stop, example="digits") if not names_its_table and _meant_digits(link) else stop


def _from_full_view(stop: Stop) -> Stop:
    """A lesson's full view had the table as one of its fronts, with settings of its own."""
    page, link = stop.page.name, stop.parameters
    view = link.get("view", [""])[-1]
    is_table = link.get("front", [""])[-1] == "table"
    if is_table and (page, view) not in _NEVER_ON_TABLE:
        return _moved_to_explore(stop, _VIEWS[page].get(view, _VIEWS[page][""]))
    own = {"lesson", *(one.key for one in stop.page.build_scene().settings)}
    unused = {"table_t", "x", "y", "column", "view", *(link if is_table else ())} - own
    if not is_table and unused.isdisjoint([*link, *(stop.controls or ())]):
        return stop
    kept = {key: texts for key, texts in link.items() if key not in unused}
    kept |= {"lesson": ["all"]} | ({"front": ["lp"]} if is_table else {})
    controls = stop.controls and tuple(key for key in stop.controls if key not in unused)
    address = f"/{page}?{urlencode(kept, doseq=True)}"
    return replace(stop, link=address, controls=controls, table=(), cells=())


def _moved_to_explore(stop: Stop, view: str) -> Stop:
    page, link = stop.page.name, stop.parameters
    # /tradeoffs has a slider called `limit`. A table's limits are never bare numbers.
    limits = [text for text in link.get("limit", ()) if not re.fullmatch(r"[\d.,]+", text)]
    if ratios := [text for text in link.pop("limit", ()) if text not in limits]:
        link["limit"] = ratios
    old = {
        "lesson",
        "table_t",
        "weight",
        "view",
        *(one.key for one in stop.page.build_scene().settings),
    }
    renamed = _RENAMED[page]
    moved = {key: texts for key, texts in link.items() if key not in old}
    if page == "rates":
        moved["w"] = ["0.5"]
    moved |= {new: link[key] for key, new in renamed.items() if key in link}
    moved |= {"limit": limits, "missing": ["drop"], **parse_qs(view)}
    # Without controls of its own, a stop had the sliders that its link set, or else the first.
    sliders = [key for key in renamed if key in _SLIDERS]
    set_by_link = [key for key in sliders if key in link] or sliders[: not stop.play]
    controls = set_by_link if stop.controls is None else stop.controls
    renamed = renamed | {"view": "part" if page == "monotonicity" else "view"}
    return replace(
        stop,
        link=f"/explore?{urlencode(moved, doseq=True)}",
        title=stop.heading,
        controls=tuple(renamed[key] for key in controls if key in renamed),
        play=renamed.get(stop.play, ""),
        range=stop.range if not stop.play or stop.play in renamed else None,
        example="digits",
    )


def _meant_digits(link: Link) -> bool:
    digits = example_table()
    names = (*digits.scores.columns, *digits.details.columns, *digits.scores.index)
    texts = (text.strip() for key in _NAMING for text in link.get(key, ()))
    return "t" in link or "method" in link or any(text.startswith(names) for text in texts)
