"""Decide whether a table is wide, transposed or long, and which columns name its models."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Mask
from paretoscope.core.defaults import LAYOUTS
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes, Option
from paretoscope.core.phrases import lines_named, named, quoted

from .cells import looks_like_number, looks_like_size
from .files import MAX_COLUMNS, MAX_MODELS
from .frame import TypedFrame, find_column
from .grid import has_row_numbers, number_repeats
from .vocabulary import (
    Naming,
    TaskHeader,
    is_known_benchmark,
    model_likeness,
    names_metrics,
    names_repeats,
    names_runs,
    names_values,
    naming_strength,
    read_hint,
    splits_models,
    task_strength,
)

_LAYOUT_LABELS = {
    "wide": "Each row is a model",
    "transposed": "Each column is a model",
    "long": "Each row is one score",
}
_SAMPLE_ROWS = 200
_MAX_LABEL_COLUMNS = 30
# Without telling headers, a table is long only if this share of its model-task pairs occurs.
_MIN_PAIR_SHARE = 0.8
# What the header above the rows' names counts for a transposed table, or if negative against it.
_TASK_EVIDENCE = {TaskHeader.METRIC: 1.5, TaskHeader.LIKELY: 1.25, TaskHeader.CLEAR: 2.0}
_NAME_EVIDENCE = {Naming.LIKELY: -1.0, Naming.CLEAR: -2.0}


@dataclass(frozen=True)
class Layout:
    """One of `LAYOUTS`, with the headers of its columns; None for one that it lacks or leaves open.

    `question` offers the other reading, if the evidence was weak.
    """

    kind: str
    model_column: str | None = None
    benchmark_column: str | None = None
    value_column: str | None = None
    question: Note | None = None


def check_options(
    layout: str | None, model: str | None, task: str | None, value: str | None
) -> None:
    """Refuse options that no file could satisfy.

    The arguments are `read_table`'s `layout`, `model_column`, `benchmark_column` and `value_column`.
    """
    if layout is not None and layout not in LAYOUTS:
        raise InputError(f"There is no layout {quoted(str(layout))}; choose from {named(LAYOUTS)}.")
    if layout == "wide" and (task is not None or value is not None):
        raise InputError(
            "A wide table has no benchmark column and no value column; "
            "leave them out, or choose the layout “long”."
        )
    if layout == "transposed" and (model is not None or value is not None):
        raise InputError(
            "A transposed table has its models in the header, so it has no model column and no "
            "value column; leave them out, or choose another layout."
        )


def detect_layout(
    frame: TypedFrame, layout: str | None, model: str | None, task: str | None, value: str | None
) -> Layout:
    """Fill in, from the evidence in `frame`, those options that are None; see `check_options`."""
    model, task, value = (h if h is None else find_column(frame, h) for h in (model, task, value))
    given = [header for header in (model, task, value) if header is not None]
    if len(set(given)) < len(given):
        raise InputError(
            f"The column {quoted(max(given, key=given.count))} was chosen twice; the models, "
            "the benchmarks and the values each need a column of their own."
        )
    if value is not None and value not in frame.numbers:
        raise InputError(
            f"The column {quoted(value)} holds no numbers; "
            f"choose the value column from {named(frame.numbers.columns, limit=12)}."
        )
    if layout == "long" or value is not None or (model is not None and task is not None):
        return _complete_long(frame, model, task, value)
    if layout is None and (long := _detect_long(frame, model, task)):
        return long
    if layout == "transposed" or task is not None:
        return Layout(
            "transposed", benchmark_column=_benchmark_column(frame) if task is None else task
        )
    names = guess_name_column(frame, name_candidates(frame)) if model is None else model
    if layout == "wide" or model is not None or names is None:
        return Layout("wide", names)
    return _wide_or_transposed(frame, names)


def _label_columns(frame: TypedFrame) -> list[str]:
    """The columns that could name models or benchmarks, those that say so first."""
    candidates = set(name_candidates(frame))
    headers = [
        header
        for header in frame.text.columns
        if header in candidates
        or (task_strength(header) == TaskHeader.CLEAR and _are_ids(frame, header))
    ]
    headers.sort(key=lambda header: not (task_strength(header) or naming_strength(header)))
    return headers[:_MAX_LABEL_COLUMNS]


def _are_ids(frame: TypedFrame, header: str) -> bool:
    return header in frame.numbers and bool((frame.numbers[header] % 1 == 0).all())


def _first_labels(frame: TypedFrame, header: str) -> list[str]:
    return [cell for cell in dict.fromkeys(frame.text[header].iloc[:_SAMPLE_ROWS].tolist()) if cell]


def _long_model(frame: TypedFrame, labels: list[str], task: str | None) -> str | None:
    """The column of a long table that names the models."""

    def preference(header: str) -> tuple[float, ...]:
        cells, strength = _first_labels(frame, header), naming_strength(header)
        is_text = header not in frame.numbers
        return strength == Naming.CLEAR, is_text, len(cells) > 1, model_likeness(cells), strength

    possible = [header for header in labels if not task_strength(header) and header != task]
    if {TaskHeader.METRIC, TaskHeader.CLEAR} <= set(map(task_strength, labels)):
        # A task column and a metric column may be one model's report, where the rest are settings.
        possible = [
            h
            for h in possible
            if naming_strength(h) >= Naming.LIKELY or model_likeness(_first_labels(frame, h)) > 0
        ] or [h for h in possible if h == frame.text.columns[0]]
    return max(possible, key=preference, default=None)


def _pair_share(frame: TypedFrame, models: pd.Series, tasks: pd.Series) -> float:
    """The share of the pairs of a model and a task that occur; 0 unless both repeat."""
    rows, model_names = frame.factorize(models)
    columns, task_names = frame.factorize(tasks)
    cells = np.sort(rows.astype(np.int64) * len(task_names) + columns)
    pairs = len(cells) - int(np.count_nonzero(cells[1:] == cells[:-1]))
    if pairs in (len(model_names), len(task_names)):
        return 0.0
    return pairs / (len(model_names) * len(task_names))


def _long_task(frame: TypedFrame, labels: list[str], model: str | None) -> str | None:
    """The column of a long table that names the benchmarks."""
    models = None if model is None else filled_down(frame.text[model])

    def preference(header: str) -> tuple[float, ...]:
        tasks = filled_down(frame.text[header])
        pair_share = 0.0 if models is None else _pair_share(frame, models, tasks)
        strength = task_strength(header)
        return pair_share > 0, strength, tasks.nunique() if strength else pair_share

    others = [header for header in labels if header != model]
    return others[0] if len(others) == 1 else max(others, key=preference, default=None)


def _complete_long(
    frame: TypedFrame, model: str | None, task: str | None, value: str | None
) -> Layout:
    """Choose the missing columns of a table that the user's options declare to be long."""
    labels = [header for header in _label_columns(frame) if header != value]
    if model is None:
        model = _long_model(frame, labels, task)
    if task is None:
        task = _long_task(frame, labels, model)
    if task is None:
        raise InputError(
            "A long table needs a column of models, one of benchmarks and one of values, but no "
            "column names the benchmarks; choose it, or another layout without a value column."
        )
    return Layout("long", model, task, value)


def _detect_long(frame: TypedFrame, model: str | None, task: str | None) -> Layout | None:
    """Return the layout if each row is a pair of a model and a task, and None otherwise."""
    labels = _label_columns(frame)
    if len({*labels, model, task} - {None}) < 2:
        return None
    chosen = task is not None
    if model is None:
        model = _long_model(frame, labels, task)
    if task is None and (task := _long_task(frame, labels, model)) is None:
        return None
    if not chosen and names_repeats(task):
        return None
    long = Layout("long", model, task)
    numbers = [header for header in frame.numbers.columns if header not in (model, task)]
    has_values = any(map(names_values, numbers))
    strength = TaskHeader.CLEAR if chosen else task_strength(task)
    if model is None:
        return long if has_values and strength else None

    models, tasks = filled_down(frame.text[model]), filled_down(frame.text[task])
    pair_share = _pair_share(frame, models, tasks)
    is_named = (
        naming_strength(model) >= Naming.LIKELY or model_likeness(_first_labels(frame, model)) > 0.3
    )
    is_announced = strength in (TaskHeader.METRIC, TaskHeader.CLEAR)
    if not pair_share:
        # Models and tasks do not both repeat, so only the headers can show that the table is long.
        is_list = is_named and is_announced and models.nunique() < len(models)
        if tasks.nunique() == 1:
            return long if is_list and any(map(names_runs, frame.text.columns)) else None
        return long if is_list and (has_values or models.nunique() == 1) else None
    scores = [header for header in numbers if read_hint(header).role == "benchmark"]
    if not is_named and len(scores) > 1 and not has_values:
        return None
    if is_announced and is_named:
        return long
    if sum(map(is_known_benchmark, scores)) > 1:
        return None
    if not strength and model_likeness(_first_labels(frame, task)) < -0.3:
        strength = TaskHeader.LIKELY
    if strength:
        likely = pair_share >= 0.5 or has_values
    else:
        likely = pair_share >= _MIN_PAIR_SHARE and len(scores) <= 1 and not splits_models(task)
    doubt = (
        f"Each row was read as one score of a model ({quoted(model)}) on a benchmark "
        f"({quoted(task)}); if not, choose other columns, or the layout “wide” for one row a model."
    )
    return replace(long, question=_question("long", "wide", doubt)) if likely else None


def _benchmark_column(frame: TypedFrame) -> str:
    """The column of a transposed table that names the benchmarks."""

    def preference(header: str) -> tuple[int, ...]:
        return (
            task_strength(header) >= TaskHeader.LIKELY,
            len(_first_labels(frame, header)),
            task_strength(header),
        )

    return max(_label_columns(frame), key=preference, default=frame.text.columns[0])


def _wide_or_transposed(frame: TypedFrame, names: str) -> Layout:
    """Weigh the corner's header, the names on both sides and the scales. Above 0 is transposed."""
    rows = names if naming_strength(names) == Naming.CLEAR else _benchmark_column(frame)
    headers = [header for header in frame.numbers.columns if header not in (names, rows)]
    corner = _TASK_EVIDENCE.get(task_strength(rows)) or _NAME_EVIDENCE.get(naming_strength(rows), 0)
    across, down = model_likeness(headers), model_likeness(_first_labels(frame, rows))
    # Benchmarks can be named after a model, as in "BERT score", so one side alone counts less.
    weight = 3 if across * down < 0 else 2
    evidence = corner + weight * (across - down)
    if abs(evidence) < 1:
        evidence += 0.5 * _scales_by_row(frame.numbers.iloc[:_SAMPLE_ROWS][headers])
    # Past the limit for benchmarks, the table is refused if it is transposed, so that takes more.
    is_clear = corner > 0 or evidence >= 2
    if evidence >= 1 and len(headers) > 1 and (len(frame.text) <= MAX_COLUMNS or is_clear):
        doubt = (
            f"The columns ({named(headers[:2])}, …) were read as models and the rows as "
            "benchmarks; if each row is a model, choose the layout “wide”."
        )
        sure = evidence >= 2 and corner >= 0
        question = None if sure else _question("transposed", "wide", doubt)
        return Layout("transposed", benchmark_column=rows, question=question)
    doubt = (
        f"The rows ({named(_first_labels(frame, names)[:2])}, …) were read as models; "
        "if each column is a model, choose the layout “transposed”."
    )
    sure = down > -0.5 and (evidence <= -0.5 or (len(headers) < 2 and evidence <= 0))
    return Layout("wide", names, question=None if sure else _question("wide", "transposed", doubt))


def _question(taken: str, other: str, doubt: str) -> Note:
    options = (
        Option(_LAYOUT_LABELS[taken]),
        Option(_LAYOUT_LABELS[other], read_options={"layout": other}),
    )
    return Note("layout", "How is the table laid out?", doubt=doubt, options=options)


def _scales_by_row(numbers: pd.DataFrame) -> int:
    """1 where the magnitudes differ from row to row only, −1 from column to column only, else 0."""
    if min(numbers.shape) < 2:
        return 0
    values = numbers.to_numpy()
    sizes = pd.DataFrame(np.log10(np.where(values == 0, np.nan, np.abs(values))))
    in_rows, in_columns = sizes.var(axis=1).mean(), sizes.var(axis=0).mean()
    return int(in_columns > 4 * in_rows + 0.01) - int(in_rows > 4 * in_columns + 0.01)


# Find the column that names the models, and give each model a unique name.

_NAME_SAMPLE_ROWS = 2_000
_MAX_NAME_LENGTH = 160


@dataclass(frozen=True)
class Names:
    """A unique name for every row. `was_mended` says that some were blank or repeated."""

    index: pd.Index
    notes: list[Note]
    was_mended: bool = False


def name_candidates(frame: TypedFrame) -> list[str]:
    """The columns that could name the models, in the file's order."""
    first = frame.text.columns[0]
    candidates = []
    for header in frame.text.columns:
        if header not in frame.numbers:
            possible = not blank_cells(frame.text[header]).all()
        elif naming_strength(header):
            possible = True
        else:
            possible = header == first and _are_codes(
                frame.text[header].iloc[:_NAME_SAMPLE_ROWS].tolist()
            )
        if possible:
            candidates.append(header)
    return candidates


def with_named_rows(table: pd.DataFrame, header: str) -> pd.DataFrame:
    """Call the unnamed index of `table` by `header` if its columns are called models, as after `.T`."""
    is_transposed = naming_strength(str(table.columns.name)) == Naming.CLEAR
    is_transposed &= not has_row_numbers(table)
    return (
        table.rename_axis(header) if is_transposed and list(table.index.names) == [None] else table
    )


def _are_codes(cells: list[str]) -> bool:
    """Whether cells that are partly numbers are labels: leading zeros, sizes, or many words."""
    words = {cell for cell in cells if cell and not looks_like_number(cell)}
    return (
        3 * len(words) >= len(cells)
        or all(map(looks_like_size, cells))
        or any(re.match(r"0\d", cell) for cell in cells)
    )


def guess_name_column(frame: TypedFrame, candidates: Sequence[str]) -> str | None:
    """Choose among the `candidates` in `frame`: by header, then by how much the cells are like names."""

    def preference(header: str) -> tuple[float, ...]:
        cells = frame.text[header].iloc[:_NAME_SAMPLE_ROWS].tolist()
        strength = naming_strength(header) if header else Naming.LIKELY
        distinct = len(set(cells) - {""}) / len(cells)
        is_text = header not in frame.numbers
        plausible = _are_labels(cells) and 2 * cells.count("") <= len(cells)
        is_announced = strength == Naming.CLEAR or (strength == Naming.LIKELY and is_text)
        announced = strength if is_announced else Naming.NONE
        return plausible, announced, is_text, distinct > 0.5, strength, round(distinct, 1)

    return candidates[0] if len(candidates) == 1 else max(candidates, key=preference, default=None)


def _are_labels(cells: list[str]) -> bool:
    """Whether cells are neither links, dates nor prose."""
    odd = sum(
        len(cell) > _MAX_NAME_LENGTH or bool(re.match(r"https?://|\d{4}-\d\d-\d\d$", cell))
        for cell in cells
    )
    return 2 * odd <= len(cells)


def unique_names(text: pd.DataFrame, column: str | None, details: Sequence[str]) -> Names:
    """Name the rows of `text` from `column`. Repeats are told apart by one of `details`, or numbered."""
    if column is None:
        note = "No column names the models, so they are called by their row number."
        return Names(pd.Index([f"row {i + 1}" for i in range(len(text))]), [Note("names", note)])
    labels = text[column]
    if len(labels.unique()) == len(labels) and not labels.str.contains("^$|\n").any():
        return Names(pd.Index(labels.astype(str).array), [])

    notes = Notes()
    names = pd.Series([name.replace("\n", " ") for name in labels.tolist()], index=text.index)
    if blank := names.index[names == ""].tolist():
        names.loc[blank] = [f"line {line}" for line in blank]
        notes.add("names", f"Models without a name are called by their line: {lines_named(blank)}.")
    names = _with_bases(names)
    repeated = names.duplicated(keep=False)
    if repeated.any():
        repeats = named(names[repeated].unique(), limit=2)
        detail = _distinguishing(names[repeated], text[repeated], details)
        if detail is None:
            notes.add(
                "names", f"Repeated names were kept as separate models and numbered: {repeats}."
            )
        else:
            names.loc[repeated] = [
                _with_detail(name, detail, value)
                for name, value in zip(names[repeated], text[detail][repeated], strict=True)
            ]
            notes.add(
                "names", f"Repeated names were told apart by {quoted(detail)}: {repeats}.", [detail]
            )
        if tasks := [header for header in details if task_strength(header) == TaskHeader.CLEAR]:
            notes.add(
                "layout",
                f"This looks like one row for each model and {quoted(tasks[0])}, but every row was "
                "read as a model; if so, choose the layout “long”.",
            )
    was_mended = bool(blank) or bool(repeated.any())
    return Names(pd.Index(number_repeats(names.tolist())), notes, was_mended)


def _with_bases(names: pd.Series) -> pd.Series:
    """Where a row such as "+ LM" stands under several models, put that model's name before it."""
    is_addition = names.str.match(r"\+|w/o? ")
    if not names[is_addition].duplicated().any():
        return names
    bases = names.mask(is_addition).ffill().fillna("")
    return names.mask(is_addition, (bases + " " + names).str.strip())


def _distinguishing(names: pd.Series, text: pd.DataFrame, details: Sequence[str]) -> str | None:
    """The column with fewest values among those that tell all the repeats apart."""
    separating = [
        header
        for header in details
        if not pd.DataFrame({"name": names, "detail": text[header]}).duplicated().any()
        and not text[header].iloc[0].startswith("http")
    ]
    return min(separating, key=lambda header: text[header].nunique(), default=None)


def _with_detail(name: str, header: str, value: str) -> str:
    if not value:
        return name
    return f"{name} ({header}={value})" if looks_like_number(value) else f"{name} ({value})"


# What every layout is turned into, and the steps that the layouts share.

_ARROWS = ("↑", "↓")


@dataclass(frozen=True, eq=False)
class WideFrame:
    """A frame with one row a model, whose names are in `name_column`, if it has any.

    `metrics` says what a column measures, where its name may not. `value_column` is where the scores
    of a long table came from.
    """

    frame: TypedFrame
    name_column: str | None
    metrics: dict[str, str] = field(default_factory=dict)
    value_column: str | None = None


def check_shape(models: int, benchmarks: int) -> None:
    """Refuse a table with too many models or benchmarks."""
    for count, limit, what in (
        (models, MAX_MODELS, "models"),
        (benchmarks, MAX_COLUMNS, "benchmarks"),
    ):
        if count > limit:
            raise InputError(
                f"Read this way, the table has {count:,} {what}; "
                f"keep at most {limit:,}, or choose another layout or other columns."
            )


def blank_cells(labels: pd.Series) -> Mask:
    """Mark the empty `labels`."""
    return np.asarray(pc.binary_length(pa.array(labels))) == 0


def filled_down(labels: pd.Series) -> pd.Series:
    """Labels with each empty cell taken from above, as a merged cell means it."""
    blank = blank_cells(labels)
    return labels.mask(blank).ffill().fillna("") if blank.any() else labels


def with_brackets(labels: pd.Series, parts: pd.Series, *, header: str = "") -> pd.Series:
    """Each label with its part in brackets, after `header` if there is one."""
    opening = f" ({header}=" if header else " ("
    return labels.where(parts == "", labels + opening + parts + ")")


def count_distinct(*columns: pd.Series) -> int:
    """How many different rows the columns form."""
    return int((~pd.DataFrame(dict(enumerate(columns))).duplicated()).sum())


def metric_columns(text: pd.DataFrame, headers: Iterable[str]) -> list[str]:
    """Those of `headers` that say what each row measures: a metric's name, or an arrow."""
    return [
        header
        for header in headers
        if names_metrics(header) or (len(text) and text[header].iloc[0] in _ARROWS)
    ]


def unused_name_header(taken: Iterable[str]) -> str:
    """A header for the models' names that no benchmark has."""
    header, headers = "model", set(taken)
    while header in headers:
        header += "_"
    return header
