"""Take the spellings of one name, on the rows that belong together, for one."""

import re
import unicodedata

import pandas as pd

from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named, quoted

from .frame import TypedFrame

# Names are kept as written. Only emphasis, a terminal's included, is ignored when comparing them.
_EMPHASIS = re.compile(r"\x1b\[[0-9;]*m|</?(?:b|i|u|em|strong)>|&nbsp;|\*\*|`")
_SIMPLE_NAME = re.compile(r"[\w/+.-]*\w", re.ASCII)


def _spelling_key(name: str) -> str:
    if _SIMPLE_NAME.fullmatch(name):
        return name.lower()
    plain = unicodedata.normalize("NFKC", _EMPHASIS.sub("", name)).casefold()
    return " ".join(plain.split()).removesuffix(".")


def unify_spellings(frame: TypedFrame, labels: pd.Series, header: str, notes: Notes) -> pd.Series:
    """Give `labels` that differ only in case, spacing or markup the spelling that comes first.

    If any do, a doubt that names their column's `header` in `frame` is added to `notes`.
    """
    codes, names = frame.factorize(labels)
    first: dict[str, str] = {}
    written = names.to_numpy(dtype=object).tolist()
    spelled = [first.setdefault(_spelling_key(name), name) for name in written]
    if len(first) == len(written):
        return labels
    changed = [old for old, new in zip(written, spelled, strict=True) if old != new]
    notes.doubt(
        "spellings",
        f"In {quoted(header)}, names that differ only in case, spacing or markup were read as one: "
        f"{named(changed, limit=3)}.",
        changed,
    )
    return pd.Series(spelled, dtype=labels.dtype).take(codes).set_axis(labels.index)
