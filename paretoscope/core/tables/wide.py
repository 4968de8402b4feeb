"""A table with one row a model, into which every layout is turned: its rows, names and metrics."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Indices, Mask
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import count, lines_named, named, quoted

from .cells import filled_cells, is_missing_mark, looks_like_number
from .error_bars import MAY_BE_ERROR, Errors, find_errors
from .files import MAX_COLUMNS
from .frame import Body, TypedFrame, convert_body
from .grid import number_repeats
from .labels import combined, distinct, filled_down, variant_columns
from .markup import plain_cell
from .runs import Failures, averaged
from .syntax import parse_number
from .vocabulary import (
    Evidence,
    announces,
    leaning,
    mentions,
    names_a_setting,
    names_only_a_quantity,
    naming_strength,
    read_hint,
    words_of,
)


@dataclass(frozen=True, eq=False)
class Wide:
    """A frame with one row a model, whose names are in `name_column`, if it has any.

    `metrics` says what a column measures, where its name may not. `are_tasks` says that the headers
    were the labels of a long table. `unsure` are the columns whose metric is a guess from a caption.
    """

    frame: TypedFrame
    name_column: str | None
    errors: Errors
    metrics: dict[str, str] = field(default_factory=dict)
    are_tasks: bool = False
    unsure: Sequence[str] = ()


def from_wide(
    frame: TypedFrame,
    models: Sequence[str],
    captions: Sequence[str],
    failures: Failures | None,
    notes: Notes,
) -> Wide:
    """Give `frame`, whose rows the columns `models` name, one row a model and one score a cell."""
    column = models[0] if models else None
    if len(models) > 1:
        text = frame.text.drop(columns=[*models[1:]]).assign(**{models[0]: joined(frame, models)})
        frame = replace(
            frame, text=text, numbers=frame.numbers.drop(columns=[*models], errors="ignore")
        )
    if column and not frame.text[column].equals(
        frame.text.get(f"{column} (2)", frame.text[column])
    ):
        said = (
            f"Two columns are called {quoted(column)} and differ, and the first named the models."
        )
        advice = "If tables stand side by side, put one under the other, or give each its own file."
        notes.doubt("names", f"{said} {advice}", [column])
    frame = with_pairs_split(frame, [column], captions, notes)
    has_errors = frame.annotated or any(map(MAY_BE_ERROR.search, frame.text.columns.tolist()))
    wide = Wide(
        frame, column, find_errors(frame, notes) if has_errors else Errors(frame.numbers[[]])
    )
    if failures and len(failures.lines) and failures.treatment != "keep":
        notes.append(failures.note("were left out", {"Leave them out": "", "Keep them": "keep"}))
        wide = replace(wide, frame=with_rows(frame, ~frame.text.index.isin(failures.lines)))
    if failures:
        numbers = wide.frame.numbers.drop(columns=failures.header, errors="ignore")
        wide = replace(wide, frame=replace(wide.frame, numbers=numbers))
    if column is not None:
        wide = _without_units(wide, column, notes)
        wide = replace(wide, frame=_with_names_continued(wide.frame, column, notes))
        wide = _with_runs_averaged(wide, column, notes)
    # A column such as "Units" may say what the one called "Score" measures.
    for header in frame.text.columns.difference(frame.numbers.columns):
        if announces(header, "unit", "metric") and len(said := frame.text[header].unique()) == 1:
            values = [value for value in frame.numbers.columns if announces(value, "value")]
            wide = replace(wide, metrics=dict.fromkeys(values, said[0]) | wide.metrics)
    corner = [column] if column == frame.text.columns[0] and column else []
    return with_table_metric(wide, [*corner, *captions], notes)


def with_rows(frame: TypedFrame, keep: Mask) -> TypedFrame:
    """Return `frame` with only the rows that `keep` marks."""
    text = frame.text[keep]
    unreadable = {at: cell for at, cell in frame.unreadable.items() if at[0] in text.index}
    return replace(
        frame, text=text, numbers=frame.numbers[keep], unreadable=unreadable, annotated={}
    )


def retyped(frame: TypedFrame, columns: Mapping[str, object], lines: Sequence[int]) -> TypedFrame:
    """A frame of other `columns` of cells, with those notes of `frame` that still hold."""
    notes = [note for note in frame.notes if note.kind != "cells"]
    cells = {header: pa.array(column, pa.string()) for header, column in columns.items()}
    return convert_body(Body(cells, np.asarray(lines), notes), decimal_hint=frame.decimal_hint)


# Split a column whose cells hold several scores, such as 31.2 / 50.1, into a column for each.

_SAMPLE_ROWS = 200
_MAX_TEXT_LENGTH = 400
_LABEL = r"[^\s/(),;:]*[^\s/(),;:.]"
_SLASHED = re.compile(rf"(?<=\()[^()/]+(?:/[^()/]+)+(?=\))|{_LABEL}(?: ?/ ?{_LABEL})+")
_DIVIDING_SLASH = re.compile(r"(?<!\+)(?<!\b[nN])/")


def with_pairs_split(
    frame: TypedFrame, skipped: Sequence[str | None], captions: Sequence[str], notes: Notes
) -> TypedFrame:
    """Split the columns of `frame` that mostly hold several values a cell, but not those `skipped`."""
    parts = {h: _part_names(frame, h, captions) for h in frame.text.columns if h not in skipped}
    made = [name for names in parts.values() for name in names]
    if not made or len(parts) + len(made) > MAX_COLUMNS:
        return frame
    headers, columns = [], []
    for header, cells in frame.text.items():
        names = parts.get(str(header)) or [str(header)]
        rows = [_values_in(cell) if len(names) > 1 else [] for cell in cells.tolist()]
        rows = [
            row if 0 < len(row) <= len(names) else [cell]
            for row, cell in zip(rows, cells, strict=True)
        ]
        headers += names
        columns += [[row[at] if at < len(row) else "" for row in rows] for at in range(len(names))]
    notes.doubt(
        "split-cells",
        f"Cells with several values divided by “/” were split into {named(made)}; "
        "check that each is a benchmark, and which way is better.",
        made,
    )
    return retyped(
        frame, dict(zip(number_repeats(headers), columns, strict=True)), frame.text.index.tolist()
    )


def _values_in(cell: str) -> list[str]:
    """The numbers or missing marks that slashes divide in `cell`; none if it holds no number.

    >>> _values_in("31.2 +/- 1.5 / -"), _values_in("85 +1/-2"), _values_in("n/a")
    (['31.2 +/- 1.5', '-'], ['85 +1/-2'], [])
    """
    plain = plain_cell(cell)
    if (syntax := parse_number(plain)) and not syntax.parts["pair"]:
        return [plain]
    values = [value.strip() for value in _DIVIDING_SLASH.split(plain)]
    numbers = list(filter(looks_like_number, values))
    return values if numbers and all(v in numbers or is_missing_mark(v) for v in values) else []


def _part_names(frame: TypedFrame, header: str, captions: Sequence[str]) -> list[str]:
    """The names of the columns that one is split into, from its header or a caption; none if it is not."""
    labels = _SLASHED.search(header[:_MAX_TEXT_LENGTH]) if "/" in header else None
    # Whole numbers, as in 45/50, are a fraction or a date unless the header names two metrics.
    are_metrics = labels and all(
        read_hint(part).higher is not None for part in labels[0].split("/")
    )
    has_pairs = header in frame.annotated and frame.annotated[header].has_pairs
    if not (are_metrics or has_pairs) or (read_hint(header).role == "spread" and "±" not in header):
        return []
    sizes = Counter(filter(None, map(len, map(_values_in, frame.text[header].iloc[:_SAMPLE_ROWS]))))
    size = max(sizes, key=lambda size: (sizes[size], size), default=1)
    if size == 1 or 2 * sizes[size] < sizes.total():
        return []
    for text in (header, *captions):
        for match in _SLASHED.finditer(text[:_MAX_TEXT_LENGTH]):
            parts = [part.strip() for part in match[0].split("/")]
            if len(parts) == size and parts[-1] not in ("s", "sec"):
                if text is header:
                    return [text[: match.start()] + part + text[match.end() :] for part in parts]
                if any(part.isupper() or read_hint(part).higher is not None for part in parts):
                    return [f"{header} ({part})" for part in parts]
    return [f"{header} ({number})" for number in range(1, size + 1)]


# Find what the columns measure where their headers do not say: in a units row, a corner or a caption.

_ARROWS = {"lower": "↓", "low": "↓", "min": "↓", "higher": "↑", "high": "↑", "max": "↑"}
_NO_METRIC = re.compile(
    r"\b(?:standard|std) err\w*|\berror bars?|\bloss functions?|\b(?:per|der)\b"
)
_COST = re.compile(
    r"(?i)\b(?:latency|runtime|throughput|(?:time|cost|memory|speed) ?\([^()]{1,12}\))"
)
# A caption's symbol may only explain the cells, as in "▲ new this year" or "↓ = worse than the baseline".
_LEGEND = re.compile(r"[▲▼]|[↑↓](?=\W{0,4}(?:[=:]|indicat|denot|mean|mark|show|signif))")
# With other words than these, a text may not be naming the table's metric. Nor may "Loss" above the
# names of loss functions.
_FILLERS = re.compile(r"\b(?:model|method|table|results|test|mean|top|word|rate|\d+|ms|s)\b")


def _without_units(wide: Wide, column: str, notes: Notes) -> Wide:
    """Move the rows of units, metrics or directions right below the header into the `metrics`."""
    frame, metrics, lines = wide.frame, dict(wide.metrics), []
    for at, numbers in enumerate(frame.numbers.iloc[:2].to_numpy()):
        if not np.isnan(numbers).all():
            break
        row = frame.text.iloc[at]
        cells = {
            h: row[h].strip("()[] ") for h in frame.numbers.columns if not is_missing_mark(row[h])
        }
        if not cells or (row[column] and not announces(row[column], "unit", "metric")):
            break
        lines.append(frame.text.index[at])
        are_directions = all(cell.lower() in _ARROWS for cell in cells.values())
        for header, cell in cells.items():
            cell = _ARROWS[cell.lower()] if are_directions else cell
            metrics[header] = f"{metrics.get(header, '')} {cell}".strip()
    if not lines:
        return wide
    notes.add("metric", f"Read as the columns' units or metrics: {lines_named(lines)}.")
    return replace(wide, frame=with_rows(frame, ~frame.text.index.isin(lines)), metrics=metrics)


def with_table_metric(wide: Wide, texts: Sequence[str], notes: Notes) -> Wide:
    """Give the first metric in the `texts`, such as a caption, to those columns of `wide` that name none."""
    text, metric = next(((text, m) for text in texts if (m := name_metric(text))), ("", ""))
    if not metric:
        return wide
    hints = {
        header: read_hint(f"{header} {wide.metrics.get(header, '')}")
        for header in wide.frame.numbers.columns
        if header != wide.name_column and wide.frame.symbols.get(header, "%") == "%"
    }
    bare = [
        h
        for h, hint in hints.items()
        if hint.higher is None and hint.role in ("benchmark", "average")
    ]
    own = read_hint(metric)
    is_stated = own.evidence is Evidence.STATED
    # Where headers have arrows, or name this very metric, the caption only explains those.
    explains = any(
        hint.evidence is Evidence.STATED if is_stated else hint.cue == own.cue
        for hint in hints.values()
        if hint.role != "average"
    )
    # Where most columns name a metric of their own, the others are hardly scored by the caption's.
    n_named = sum(
        hint.evidence is Evidence.METRIC and hint.role == "benchmark" for hint in hints.values()
    )
    if not bare or explains or (n_named > len(bare) and not is_stated):
        return wide
    notes.add(
        "metric", f"The columns that name no metric have that of the table: {quoted(metric)}.", bare
    )
    others = set(_FILLERS.sub("", words_of(text)).split()) - set(words_of(metric).split())
    may_mislead = bool(others) and (n_named > 0 or not own.higher)
    is_unsure = not is_stated and (may_mislead or metric.startswith("loss"))
    metrics = wide.metrics | dict.fromkeys(bare, metric)
    return replace(wide, metrics=metrics, unsure=bare if is_unsure else ())


def name_metric(text: str) -> str:
    """The words of `text` that name a metric or a direction; "" if there are none, or they disagree.

    >>> [name_metric(text) for text in ("Test perplexity", "Ranking by size", "WER and accuracy")]
    ['perplexity', '', '']
    """
    text = _LEGEND.sub(" ", text[:_MAX_TEXT_LENGTH])
    clauses = [read_hint(clause) for clause in re.split("[,;.()]|(?=[↑↓])", text) if clause]
    found = [hint.cue for hint in clauses if hint.evidence is Evidence.STATED]
    if not found and mentions(text, "loss") and names_only_a_quantity(text):
        found = [read_hint(text).cue]  # It may have several words, as "bits per byte" has.
    if not found:
        words = _NO_METRIC.sub("", words_of(text)).split()
        # With the word after it, "error" in "error detection" is no longer taken for a metric.
        pairs = [read_hint(" ".join(words[at : at + 2])) for at in range(len(words))]
        found = [
            word
            for word, pair in zip(words, pairs, strict=True)
            if pair.higher is not None and word not in ("score", "wins")
            if (hint := read_hint(word)).higher is not None and hint.role == "benchmark"
        ]
        found += _COST.findall(text)
    return found[0] if len({read_hint(words).higher for words in found}) == 1 else ""


# The rows of one model, and the rows of none.

_SUMMARY = (
    r"(?i)\pL avg\.$|^all .* (avg|average|mean)$|"
    r"^[^\pL\pN]*((grand|macro|micro|overall|weighted|column)[ _-])?(avg|average|mean|median|total"
    r"|sum|overall|min|max|std\.?[ _-]?(dev)?|standard deviation|best|promedio|moyenne|mittelwert"
    r"|durchschnitt|gesamt|平均|δ|delta|diff(erence)?|improv(ement)?)\.?"
    r"( (score|rank|(of|over|across|vs\.?) .*)| ?\(.*\))?[^\pL\pN]*$"
)
_NEVER_A_MODEL = re.compile(
    r"(?i)(?<!moving )(?<!historical )"
    r"\b(avg|average|total|overall|δ|^delta$|difference|improv\w*|std\.?[ _-]?dev|standard deviation)\b"
    r"(?! \((?!all|over|of))"
)
_MAX_SUMMARIES = 200
_MIN_ROWS_PER_NAME = 1.5


def named_like_summaries(labels: pd.Series) -> Mask:
    return np.array(pc.match_substring_regex(pa.array(labels), _SUMMARY), dtype=bool)


def summarising_rows(scores: pd.DataFrame, labels: pd.Series, is_named: Mask) -> dict[int, bool]:
    """For each row that `is_named` like a summary, whether its `scores` are one of the other rows'."""
    with np.errstate(all="ignore"):
        statistics = scores[~is_named].agg(["mean", "median", "sum", "std", "min", "max"])
    found = {}
    for at in np.flatnonzero(is_named)[-_MAX_SUMMARIES:].tolist():
        row = scores.iloc[at].dropna()
        # A model may well have the others' worst scores, so only its name can make it their end.
        own = statistics if re.search("(?i)min|max|best", labels.iloc[at]) else statistics[:-2]
        agree = np.isclose(own[row.index].to_numpy(), row.to_numpy(), rtol=0.01, atol=0)
        found[at] = row.empty or agree.mean(axis=1).max() > 0.5
    return found


def _with_names_continued(frame: TypedFrame, column: str, notes: Notes) -> TypedFrame:
    """Repeat a name that is written only on the first row of its sizes, variants or runs."""
    if filled_cells(pa.array(frame.text[column])).all():
        return frame
    has_scores = frame.numbers.notna().any(axis=1)
    text = frame.text[has_scores]
    names = filled_down(text[column])
    continued = ((text[column] == "") & (names != "")).to_numpy(bool)
    filled = [
        header
        for header in text.columns
        if header != column and (text[header][continued] != "").all()
    ]
    runs = [header for header in filled if announces(header, "repeat")]
    telling = [
        header
        for header in filled
        if (header not in frame.numbers or header in frame.symbols or mentions(header, "variant"))
        and frame.symbols.get(header) != "%"
        and not pd.concat([names, text[header]], axis=1).duplicated().any()
    ]
    if not continued.any() or not (runs or telling):
        return frame
    detail = max(runs or telling, key=lambda header: mentions(header, "variant"))
    if detail in frame.numbers and detail not in frame.symbols and not runs:
        names = with_brackets(names, text[detail], detail)
    elif not runs:
        names = names.where(named_like_summaries(names), (names + " " + text[detail]).str.strip())
    (notes.add if runs or mentions(detail, "variant") else notes.doubt)(
        "names",
        f"An empty name was taken to repeat the one above, with another {quoted(detail)}: "
        f"{lines_named(text.index[continued])}.",
    )
    return replace(
        frame, text=frame.text.assign(**{column: frame.text[column].mask(has_scores, names)})
    )


def _with_runs_averaged(wide: Wide, column: str, notes: Notes) -> Wide:
    """Average the rows of `wide` that are one model under several seeds, runs or folds."""
    frame = wide.frame
    runs = [
        header for header in frame.label_headers if header != column and announces(header, "repeat")
    ]
    runs = [h for h in runs if h not in frame.numbers or not (frame.numbers[h] % 1).any()]
    if not runs or frame.text[column].is_unique:
        return wide
    is_summary = named_like_summaries(frame.text[runs[0]])
    is_summary &= frame.text[column].isin(frame.text[column][~is_summary]).to_numpy(bool)
    frame = with_rows(frame, ~is_summary)
    names = unify_spellings(frame, frame.text[column], notes)
    spare = [
        header for header in frame.text.columns if header not in (column, *wide.errors.companions)
    ]
    variants = variant_columns(frame, spare, frame.factorize(names)[0])
    names = joined(frame, [column, *variants], names).where(names != "", "")
    # A row without a name is no run of another such row.
    groups = pd.factorize(
        np.where(names == "", -1 - np.arange(len(names)), pd.factorize(names)[0])
    )[0]
    is_first = ~pd.Series(groups).duplicated().to_numpy()
    if is_first.all() and not is_summary.any():
        return wide
    lines = frame.text.index[is_first]
    said = (
        f"{len(groups):,} runs were averaged into {count(len(lines), 'model')}, over {named(runs)}"
    )
    # A run's own name differs whatever was run, so only the seeds and folds show a clash.
    keys = [header for header in runs if not frame.text[header].is_unique] or runs
    if distinct(groups, *(frame.factorize(frame.text[header])[0] for header in keys)) < len(groups):
        notes.doubt(
            "runs", f"{said}; some have the same {quoted(keys[0])}, so rename any that differ."
        )
    elif frame.text[keys[0]].is_unique and (
        differing := [h for h in spare if h not in runs and _may_be_varied(frame, h, groups)]
    ):
        advice = "if those are settings, mark them as the models' names"
        notes.doubt("runs", f"{said}, although they differ in {named(differing)}; {advice}.")
    else:
        notes.add("runs", f"{said}.")
    numbers = frame.numbers.drop(columns=[*runs, column], errors="ignore")
    scores = [
        h
        for h in numbers.columns
        if h not in variants and read_hint(h).role in ("benchmark", "average", "cost")
    ]
    means, errors = averaged(numbers, wide.errors.values, groups, scores, notes)
    text = frame.text[is_first].drop(columns=runs)
    for header in text.columns.difference(numbers.columns):
        text[header] = text[header].where(
            frame.text[header].groupby(groups).nunique().to_numpy() == 1, ""
        )
    text[column] = names[is_first]
    first_line = dict(zip(frame.text.index.tolist(), lines[groups].tolist(), strict=True))
    unreadable = {
        (first_line[at], h): cell for (at, h), cell in frame.unreadable.items() if h in means
    }
    frame = replace(frame, text=text, numbers=means.set_axis(lines), unreadable=unreadable)
    return replace(wide, frame=frame, errors=replace(wide.errors, values=errors.set_axis(lines)))


def _may_be_varied(frame: TypedFrame, header: str, groups: Indices) -> bool:
    """Whether a column that may be a setting differs within one of the `groups` of rows."""
    if mentions(header, "record") or read_hint(header).higher is not None:
        return False
    own = frame.factorize(frame.text[header])[0]
    is_setting = header not in frame.numbers or 3 * distinct(own) <= len(groups)
    return is_setting and distinct(groups, own) > distinct(groups)


def heading_rows(frame: TypedFrame) -> Mask:
    """Mark the rows that hold one text and nothing else, in one cell or across all: headings and footers."""
    is_empty = np.full(len(frame.text), len(frame.text.columns) > 2)
    for column in frame.numbers.to_numpy().T:
        if not (is_empty := is_empty & np.isnan(column)).any():
            return is_empty
    texts = [set(row) - {""} for row in frame.text[is_empty].to_numpy(dtype=object)]
    is_empty[is_empty] = [len(own) == 1 and not is_missing_mark(own.pop()) for own in texts]
    return is_empty


def with_sections(frame: TypedFrame, remarks: Mapping[int, str], title: str) -> TypedFrame:
    """Make a column of the headings among the rows, if the first labels repeat below each.

    `remarks` are those that were skipped already, by their line. The `title` heads the rows before them.
    """
    if len(frame.text) > _SAMPLE_ROWS or not ((is_heading := heading_rows(frame)).any() or remarks):
        return frame
    rows = frame.text[is_heading]
    headings = {
        0: title,
        **remarks,
        **dict(zip(rows.index, map(max, rows.to_numpy()), strict=True)),
    }
    text = frame.text[~is_heading]
    sections = pd.Series(headings).sort_index().reindex(text.index, method="ffill").str.lstrip("# ")
    firsts = [text.columns[0], *text.columns.drop(frame.numbers.columns)[:1]]
    if all(
        len(set(zip(text[h], sections, strict=True)))
        < _MIN_ROWS_PER_NAME * max(text[h].nunique(), 1)
        for h in firsts
    ):
        return frame
    cells = {**text, number_repeats([*text, "section"])[-1]: sections}
    return retyped(frame, cells, text.index.tolist())


def with_models_only(frame: TypedFrame, column: str, notes: Notes) -> TypedFrame:
    """Drop the headings and the summaries among the rows, which `column` names."""
    labels, scores = frame.text[column], frame.numbers.drop(columns=column, errors="ignore")
    skipped = heading_rows(frame)
    if not (is_named := filled_cells(pa.array(labels))).all():
        skipped |= ~is_named & scores.isna().all(axis=1).to_numpy()
    if skipped.any():
        what = (
            named(labels[skipped])
            if is_named[skipped].all()
            else lines_named(labels.index[skipped])
        )
        notes.add(
            "skipped-rows", f"Skipped for holding no score, as a heading or a remark: {what}."
        )
    is_summary = named_like_summaries(labels) & ~skipped
    if is_summary.any() and (~is_summary & ~skipped).sum() > 1 and len(scores.columns):
        for at, is_sure in summarising_rows(scores, labels, is_summary).items():
            label = labels.iloc[at]
            # A model too may be called "Delta", and its scores are then of the others' size.
            if label.lower() == "delta":
                is_small = scores.iloc[at].abs() < scores[~is_summary].abs().min() / 5
                if not is_small.any():
                    continue
            skipped[at] = is_sure
            if is_sure:
                notes.add(
                    "summary-rows",
                    f"Skipped as a summary of the other models: {quoted(label)}.",
                    [label],
                )
            elif _NEVER_A_MODEL.search(label):
                skipped[at] = True
                said = f"Skipped as a summary by its name alone: {quoted(label)}; rename it if it is none."
                notes.doubt("summary-rows", said, [label])
            elif label.lower() != "median":
                notes.doubt(
                    "summary-rows",
                    f"Read as a model, though named like a summary: {quoted(label)}.",
                    [label],
                )
    return with_rows(frame, ~skipped) if skipped.any() else frame


# The models' names.

_MAX_DETAILS = 100
_MAX_SETTINGS = 6
_EMPHASIS = re.compile(r"\x1b\[[0-9;]*m|</?(?:b|i|u|em|strong)>|&nbsp;|\*\*|`")


def with_brackets(labels: pd.Series, parts: pd.Series, header: str = "") -> pd.Series:
    """Each label with its part in brackets, after `header` if there is one."""
    return labels.where(parts == "", labels + (f" ({header}=" if header else " (") + parts + ")")


def joined(frame: TypedFrame, headers: Sequence[str], first: pd.Series | None = None) -> pd.Series:
    """Name each row by these columns, as in "elk (int8)" or "lr=0.1, depth=3". `first` replaces the first."""
    is_bare = [header in frame.numbers and header not in frame.symbols for header in headers]
    names = frame.text[headers[0]] if first is None else first
    are_settings = is_bare[0] and not naming_strength(headers[0])
    are_settings &= len(headers) > 1 or read_hint(headers[0]).role == "other"
    names = (
        f"{headers[0]}=" + names if are_settings and not announces(headers[0], "task") else names
    )
    for header, bare in zip(headers[1:], is_bare[1:], strict=True):
        cells = frame.text[header]
        if are_settings:
            names = names + (f", {header}=" if bare else ", ") + cells
        else:
            names = with_brackets(names, cells, header if bare else "")
    return names


def as_settings(
    frame: TypedFrame, headers: Sequence[str], first: pd.Series | None = None
) -> pd.Series:
    """Like `joined`, but even one bare number gets its header, as in "n=100"."""
    return f"{headers[0]}=" + joined(frame, headers, first).str.removeprefix(f"{headers[0]}=")


def unify_spellings(frame: TypedFrame, labels: pd.Series, notes: Notes) -> pd.Series:
    """Give `labels` that differ only in case, spacing or emphasis the spelling that comes first."""

    def key(name: str) -> str:
        plain = _EMPHASIS.sub("", unicodedata.normalize("NFKC", name))
        return " ".join(plain.casefold().split()).removesuffix(".")

    codes, names = frame.factorize(labels)
    is_simple = not pc.match_substring_regex(cells := pa.array(names), r"[^\w/+.-]|\.$").true_count
    if is_simple and len(pc.utf8_lower(cells).unique()) == len(names):
        return labels
    first: dict[str, str] = {}
    written = names.to_numpy(dtype=object).tolist()
    spelled = [first.setdefault(key(name), name) for name in written]
    if len(first) == len(written):
        return labels
    changed = [old for old, new in zip(written, spelled, strict=True) if old != new]
    said = f"Names that differ only in case, spacing or markup were read as one: {named(changed, limit=3)}."
    notes.doubt("spellings", said, changed)
    return pd.Series(spelled, dtype=labels.dtype).take(codes).set_axis(labels.index)


def unique_names(
    frame: TypedFrame, column: str | None, details: Sequence[str], notes: Notes
) -> pd.Index:
    """Name the rows from `column`. Repeats are told apart by the `details`, or numbered."""
    text = frame.text
    if column is None:
        unranked = (h for h in text.columns if h != "column 1" and read_hint(h).role != "rank")
        leading = list(takewhile(details.__contains__, unranked))
        settings = _telling_apart(pd.Series("", text.index), text, leading)
        if (
            settings
            and len(varied := [h for h in leading if text[h].nunique() > 1]) <= _MAX_SETTINGS
        ):
            settings = varied
        by = named(settings) or "their row number"
        said = f"No column names the models, so each row was taken for one, and called by {by}."
        if len(text) == 1 or any(map(names_a_setting, settings)):
            notes.add("names", said)
        else:
            advice = (
                "If the rows are runs of one model, such as its folds, add a column that names it. "
                "If the headers name the models, choose the layout “transposed”."
            )
            notes.doubt("names", f"{said} {advice}")
        if settings:
            return pd.Index(as_settings(frame, settings).astype(str).array)
        return pd.Index([f"row {i + 1}" for i in range(len(text))])
    labels = text[column]
    if len(frame.factorize(labels)[1]) == len(labels) and not labels.str.contains("^$|\n").any():
        return pd.Index(labels.astype(str).array)
    names = pd.Series([name.replace("\n", " ") for name in labels.tolist()], index=text.index)
    if blank := names.index[names == ""].tolist():
        names.loc[blank] = [f"line {line}" for line in blank]
        said = f"Rows without a name were taken for models, and called by their line: {lines_named(blank)}."
        notes.doubt("names", f"{said} Name them, or remove them if they are no models.")
    # Where a row such as "+ LM" stands under several models, it is named after each.
    if names[(is_addition := names.str.match(r"\+|w/o? "))].duplicated().any():
        names = names.mask(
            is_addition, (names.mask(is_addition).ffill().fillna("") + " " + names).str.strip()
        )
    if (repeated := names.duplicated(keep=False)).any():
        same, rows = names[repeated], text[repeated]
        telling = _telling_apart(same, rows, details)
        how = f"told apart by {named(telling)}" if telling else "numbered"
        said = f"Repeated names were {how}: {named(same.unique(), limit=2)}."
        are_few = 2 * len(same) <= len(names)
        if telling and all(leaning(h) >= 0 and (are_few or names_a_setting(h)) for h in telling):
            notes.add("names", said)
        else:
            advice = (
                "If they are runs, number them in a column “run”. If they were measured on "
                "different things, mark a column that says which as the benchmarks."
            )
            notes.doubt("names", f"{said} {advice}")
        parts = [[f"{h}={c}" if looks_like_number(c) else c for c in rows[h]] for h in telling]
        if parts:
            told = [", ".join(filter(None, row)) for row in zip(*parts, strict=True)]
            names.loc[repeated] = with_brackets(same, pd.Series(told, same.index))
    return pd.Index(number_repeats(names.tolist()))


def _telling_apart(names: pd.Series, rows: pd.DataFrame, details: Sequence[str]) -> list[str]:
    """The one of the `details` that gives all `rows` different names, or else the first few that do."""
    usable = [h for h in details[:_MAX_DETAILS] if not rows[h].iloc[0].startswith("http")]
    codes, told = {h: pd.factorize(rows[h])[0] for h in usable}, pd.factorize(names)[0]
    if alone := [header for header in usable if distinct(told, codes[header]) == len(told)]:
        return [min(alone, key=lambda header: (leaning(header) < 1, codes[header].max()))]
    used: list[str] = []
    for header in usable:
        if distinct(told, codes[header]) > distinct(told):
            used, told = [*used, header], combined(told, codes[header])
    return used if distinct(told) == len(told) else []
