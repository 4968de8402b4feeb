"""Match the columns that hold errors, such as acc_stderr, to the columns of their scores."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa

from paretoscope.core.arrays import Floats
from paretoscope.core.notes import Note
from paretoscope.core.phrases import named
from paretoscope.core.tables.cells import (
    MAX_ERROR_SHARE,
    MIXED,
    header_unit,
    interval_level,
    names_interval,
    read_spreads,
    unit_ratio,
)
from paretoscope.core.tables.columns import ErrorHeader, read_error_header, read_hint, score_subject

from .frame import TypedFrame


def with_companions(frame: TypedFrame) -> TypedFrame:
    """Add to the `errors` of `frame` those that have columns of their own, with notes that say so."""
    headers = list(dict.fromkeys([*frame.text.columns, *frame.numbers.columns]))
    settled = {*frame.errors, *frame.companions}
    kinds = {
        header: kind
        for header in headers
        if header not in settled and (kind := read_error_header(header))
    }
    if not kinds:
        return frame
    errors, companions = dict(frame.errors), dict(frame.companions)
    told: dict[str, list[str]] = {}
    for score, parts in _by_score(frame, headers, kinds).items():
        for sources in _sources(parts):
            found, how = _errors(frame, score, sources, kinds[sources[0]])
            found = np.where(np.isfinite(found) & (found >= 0), found, np.nan)
            if np.isnan(found).all():
                continue
            companions |= dict.fromkeys(sources, score)
            earlier = errors.get(score, np.full(len(found), np.nan))
            if (np.isnan(earlier) & ~np.isnan(found)).any():
                errors[score] = np.where(np.isnan(earlier), found, earlier)
                told.setdefault(how, []).extend(sources)
    notes = [
        Note("error-bars", f"Error bars come from {named(sources)}: {how}.", tuple(sources))
        for how, sources in told.items()
    ]
    return replace(frame, errors=errors, companions=companions, notes=[*frame.notes, *notes])


def _by_score(
    frame: TypedFrame, headers: list[str], kinds: dict[str, ErrorHeader]
) -> dict[str, dict[str, str]]:
    """For each score, the header of each part of its error. It is named there, or stands just before."""
    # A task such as "math_high" reads like the end of an interval, yet may have errors of its own.
    scores = {
        header: score_subject(header)
        for header in frame.numbers.columns
        if header not in kinds or kinds[header].part in ("lower", "upper")
    }
    by_subject: dict[str, list[str]] = {}
    for header, subject in scores.items():
        by_subject.setdefault(subject, []).append(header)
    matched: dict[str, dict[str, str]] = {}
    previous = None
    for header in headers:
        kind = kinds.get(header)
        if kind is None:
            if header in scores and read_hint(header).role != "spread":
                previous = header
            continue
        alike = by_subject.get(kind.subject, []) if kind.subject else []
        if len(alike) == 1:
            matched.setdefault(alike[0], {}).setdefault(kind.part, header)
        elif previous is not None and set(kind.subject.split()) <= set(scores[previous].split()):
            matched.setdefault(previous, {}).setdefault(kind.part, header)
    return matched


def _sources(parts: dict[str, str]) -> list[list[str]]:
    """The columns, or pairs of them, that each give a score's errors, the most direct first."""
    choices = (["error"], ["interval"], ["lower", "upper"])
    return [[parts[part] for part in choice] for choice in choices if set(choice) <= set(parts)]


def _errors(
    frame: TypedFrame, score: str, sources: list[str], kind: ErrorHeader
) -> tuple[Floats, str]:
    """The standard errors of `score` that `sources` give, and a clause on how they were read."""
    values, first = frame.numbers[score].to_numpy(), sources[0]
    nothing = np.full(len(values), np.nan), ""
    level, width = interval_level(first)
    interval = f"a {level}% interval, which reaches {width} standard errors each way"
    if len(sources) == 2:
        if not all(header in frame.numbers for header in sources):
            return nothing
        low, high = (_in_unit_of(frame, header, score) for header in sources)
        given = ~np.isnan(low + high + values)
        # Tasks called "low" and "high" could also lie on both sides of a third, but not evenly.
        is_even = np.abs(low + high - 2 * values) <= (high - low) / 2
        is_around = (low <= values) & (values <= high) & (is_even | names_interval(first))
        if 5 * is_around.sum() >= 4 * given.sum():
            return (high - low) / 2 / width, f"they were read as the ends of {interval}"
        if not names_interval(first) or not _are_small(np.abs(high), values):
            return nothing
        return (np.abs(low) + np.abs(high)) / 2 / width, f"they were read as the arms of {interval}"

    if first in frame.text and frame.text[first].str.contains(r"±|\+/?-|\d[^\d.,e]+\d|[(\[]").any():
        spreads = read_spreads(pa.array(frame.text[first]).cast(pa.string()), values, first)
        if spreads.remarks:
            return spreads.errors, spreads.remarks[0]
    if first not in frame.numbers:
        return nothing
    amounts = _in_unit_of(frame, first, score)
    if not kind.is_clear and not _are_small(amounts, values):
        return nothing
    if kind.part == "interval":
        return amounts / width, f"each number was read as half of {interval}"
    return amounts, "each number was read as one standard error"


def _are_small(amounts: Floats, values: Floats) -> bool:
    limit = MAX_ERROR_SHARE * np.abs(values)
    return bool((amounts <= limit).sum() > (amounts > limit).sum())


def _in_unit_of(frame: TypedFrame, header: str, score: str) -> Floats:
    """The column `header` in the unit of the column `score`, where their cells or headers say it."""

    def unit(name: str) -> str:
        stated = header_unit(name) or ("%" if re.search(r"(?<![\d ]) ?%", name) else "")
        return frame.symbols.get(name, "").lstrip("$€£¥") or stated

    amounts: Floats = frame.numbers[header].to_numpy()
    own, target = unit(header), unit(score)
    if own == "%" and not target:
        return amounts / 100 if frame.numbers[score].abs().max() <= 1 else amounts
    if own == "%" and target not in ("%", MIXED):
        return amounts / 100 * frame.numbers[score].abs().to_numpy()
    return amounts * unit_ratio(own, target) if own and target and target != MIXED else amounts
