"""Compare like with like: which of a tool's columns for a task stands for it, beside which others.

A task's main metric has the task's name, and its other columns are called "task (metric)". Every
question here is answered by `match`, which takes one column for another.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import named, number, quoted
from paretoscope.core.tables.tools.report import SPARSE
from paretoscope.core.tables.tools.runs import PARAMETERS, RIVAL

from .matching import Part, column_key, match_question, same_or_apart
from .table import BenchmarkTable
from .vocabulary import words_of

# Filters whose scores differ by the same amount for all models, to within this, tell the same story.
_MIN_SHIFT = 0.05
# A leaderboard's figure is within this of the same model's own run, by the same metric.
_SAME_SCORE = 0.01
_MAX_METRICS = 4
_SIZE = re.compile(
    r"((n|num|number of|total|model) )*(size|param(eter)?s?( count)?)( in)?( (?P<unit>[bm])(n|illions?)?)?"
)


def _tasks(table: BenchmarkTable) -> dict[str, list[str]]:
    """The columns of each task, the main one first."""
    tasks = defaultdict(list)
    for name, column in table.columns.items():
        if column.metric:
            tasks[name.removesuffix(f" ({column.metric})")].append(name)
    return tasks


def within_tool(table: BenchmarkTable, matches: Mapping[str, str]) -> BenchmarkTable:
    """Apply the `matches` between the pooled runs' own columns, and ask about other shots and filters."""
    # lighteval writes the number of shots into a task's name, as in "leaderboard|gsm8k|5".
    tasks: dict[str, list[str]] = defaultdict(list)
    for task, names in _tasks(table).items():
        tasks[re.sub(r"\|\d+$", "", task)] += names
    apart: dict[str, str] = {}
    rivals: dict[str, str] = {}
    for names in tasks.values():
        main = next((name for name in names if name in table.benchmarks), names[0])
        for name in names:
            if (into := matches.get(name, name)) != name and into in names and into in table.scores:
                table = _taken_for(table, name, into)
            elif name == main or main not in table.benchmarks or main in matches:
                continue
            elif table.columns[name].reason == RIVAL:
                rivals |= {name: main} if _changes_the_order(table, main, name) else {}
            # Where every model ran in both ways, both scores were wanted.
            elif _is_another_run(table, main, name):
                apart[name] = main
    notes = Notes()
    if apart:
        notes.append(_apart_question(table, apart, matches))
    if rivals:
        notes.append(_rival_question(table, {v: k for k, v in rivals.items()}, matches))
    return replace(table, note_records=[*notes, *table.note_records])


def _is_another_run(table: BenchmarkTable, main: str, name: str) -> bool:
    is_counted = name in table.benchmarks or table.columns[name].reason == SPARSE
    return is_counted and bool((table.scores[name].notna() & table.scores[main].isna()).any())


def _taken_for(table: BenchmarkTable, name: str, main: str) -> BenchmarkTable:
    """`table` with the scores of the column `name` in the place of those of `main`."""
    scores, errors = table.scores.copy(), table.errors.reindex(columns=table.scores.columns)
    is_given = scores[name].notna()
    columns, higher = table.columns, table.higher_is_better
    if not _is_another_run(table, main, name):
        columns = columns | {main: replace(columns[name], reason=columns[main].reason)}
        higher = higher | {main: higher[name]}
    for frame in (scores, errors):
        frame[main] = frame.pop(name).where(is_given, frame[main])
    note = Note("match", f"The scores of {quoted(name)} were taken for {quoted(main)}.")
    return replace(
        table,
        scores=scores,
        errors=errors,
        columns=columns,
        higher_is_better=higher,
        benchmarks=[other for other in table.benchmarks if other != name],
        note_records=[note, *table.note_records],
    )


def _changes_the_order(table: BenchmarkTable, main: str, rival: str) -> bool:
    ours = table.scores[main].dropna()
    theirs = table.scores[rival].reindex(ours.index).fillna(ours)
    is_large = np.ptp((theirs - ours).to_numpy()) > _MIN_SHIFT or not ours.any()
    return is_large and not ours.rank().equals(theirs.rank())


def _apart_question(
    table: BenchmarkTable, pairs: dict[str, str], matches: Mapping[str, str]
) -> Note:
    name, main = next(iter(pairs.items()))
    models = table.scores.index[table.scores[name].notna() & table.scores[main].isna()]
    finding = (
        f"{named(models, limit=2)} ran {quoted(name)}, where others ran {quoted(main)} "
        f"({table.columns[main].metric})."
    )
    if len(pairs) > 1:
        finding += f" The like holds for {named(list(pairs)[1:], limit=3)}."
    return same_or_apart(f"{finding} Are they the same benchmark?", finding, pairs, matches)


def _rival_question(
    table: BenchmarkTable, rivals: dict[str, str], matches: Mapping[str, str]
) -> Note:
    main, rival = next(iter(rivals.items()))
    model = str((table.scores[rival] - table.scores[main]).abs().idxmax())
    ours, theirs = (table.columns[name].metric for name in (main, rival))
    values = table.scores.loc[model].to_dict()
    finding = (
        f"On {quoted(main)}, {quoted(model)} has {number(values[main])} by {quoted(ours)} but "
        f"{number(values[rival])} by {quoted(theirs)}, which changes the models' order."
    )
    if len(rivals) > 1:
        finding += f" The like holds for {named(list(rivals)[1:], limit=3)}."
    pairs = {name: task for task, name in rivals.items()}
    text = f"{finding} Which filter or way of counting should be used?"
    doubt = f"{finding} The first was used; for the other filter or count"
    note = Note("filter", text, (*rivals, model), doubt)
    return match_question(note, [(ours, {}), (theirs, pairs)], matches)


# A tool's runs beside a leaderboard.


def beside_board(
    part: Part, board: BenchmarkTable, matches: Mapping[str, str]
) -> tuple[Part, dict[str, str]]:
    """Choose the metric of each task that a `board` has too. Give the `part`, and the matches to make."""
    table, notes = part.table, Notes()
    names: dict[str, str] = {}
    made: dict[str, str] = {}
    unsure: dict[tuple[str, ...], dict[str, list[str]]] = defaultdict(dict)
    keys = {
        header: column_key(header + board.columns[header].metric) for header in board.benchmarks
    }
    for task, columns in _tasks(table).items():
        long = {name: f"{task} ({table.columns[name].metric})" for name in columns}
        if any(name in matches for name in long.values()):
            names[columns[0]] = long[columns[0]]
            continue
        header, fits = _fitting(table, task, columns, keys, matches.get(task, ""))
        if not fits or header in made.values():
            continue
        is_open = board.columns[header].direction_assumed
        way = table.higher_is_better[columns[0]] if is_open else board.higher_is_better[header]
        if not (fits := [name for name in fits if table.higher_is_better[name] == way]):
            continue
        fits = _likeliest_first(table, fits[:_MAX_METRICS], board, header)
        if len(columns) > 1 or column_key(task) != keys[header]:
            names[columns[0]], made[long[fits[0]]] = long[columns[0]], header
        if len(fits) > 1:
            metrics = tuple(re.sub(r", \d+-shot", "", table.columns[name].metric) for name in fits)
            unsure[metrics][header] = [long[name] for name in fits]
    notes += [_metric_question(*pair, matches) for pair in unsure.items()]
    notes += [n for n in table.note_records if n.kind != "filter" or n.subject[0] not in names]
    table = replace(table, note_records=notes)
    benchmarks = [name for name in table.benchmarks if name not in names]
    table = _sized_like(replace(table, benchmarks=benchmarks), board, made, matches)
    return replace(part, table=table).renamed({}, names), made


def _fitting(
    table: BenchmarkTable, task: str, columns: list[str], keys: Mapping[str, str], matched: str
) -> tuple[str, list[str]]:
    """The board's header for a `task`, and those of its `columns` that the header does not rule out."""
    if matched:
        return matched, columns if matched in keys else []
    start = column_key(task)
    for header in (header for header, key in keys.items() if key.startswith(start)):
        fits = []
        for name in columns:
            metric = table.columns[name].metric
            pieces = [*metric.split(","), "" if "-shot" in metric else "0shot"]
            rest = keys[header].removeprefix(start).replace("accuracy", "acc")
            for piece in filter(None, pieces):
                rest = rest.replace(column_key(piece).replace("accuracy", "acc"), "", 1)
            fits += [] if rest else [name]
        if fits:
            return header, fits
    return "", []


def _likeliest_first(
    table: BenchmarkTable, names: list[str], board: BenchmarkTable, header: str
) -> list[str]:
    """The columns that may be the board's, less those that make no difference."""
    # Leaderboards report the accuracy that is normalised by length, where a task has both.
    names = sorted(names, key=lambda name: not table.columns[name].metric.startswith("acc_norm"))
    scores = table.scores[names]
    theirs = board.scores[header] / (100 if board.columns[header].unit == "percent" else 1)
    # A model that is in both shows which metric the board has.
    gaps = scores.sub(theirs, axis=0).abs().mean()
    if (gaps <= _SAME_SCORE).sum() == 1:
        return [str(gaps.idxmin())]
    differences = scores.sub(scores[names[0]], axis=0).abs().max()
    return [names[0], *(name for name in names if differences[name] > _SAME_SCORE / 10)]


def _metric_question(
    metrics: Sequence[str], headers: Mapping[str, list[str]], matches: Mapping[str, str]
) -> Note:
    pairs = [{names[at]: header for header, names in headers.items()} for at in range(len(metrics))]
    text = f"Which metric does the leaderboard have in {named(headers)}? Your runs have several."
    doubt = (
        f"The leaderboard does not say which metric it has in {named(headers)}. Your runs' "
        f"{quoted(metrics[0])} was taken, not {named(metrics[1:])}; for another"
    )
    note = Note("metric", text, tuple(headers), doubt)
    return match_question(note, list(zip(metrics, pairs, strict=True)), matches)


def _sized_like(
    table: BenchmarkTable, board: BenchmarkTable, made: dict[str, str], matches: Iterable[str]
) -> BenchmarkTable:
    """Put the models' numbers of parameters in the unit of the board's column, and match the two."""
    sizes = (header for header, column in board.columns.items() if column.role == "size")
    header = next((header for header in sizes if _SIZE.fullmatch(words_of(header))), "")
    found = _SIZE.fullmatch(words_of(header))
    if not found or PARAMETERS not in table.scores or PARAMETERS in matches:
        return table
    unit = found["unit"] or board.columns[header].unit.lower()
    factor = 1e9 if board.scores[header].median() > 1e5 else {"b": 1, "m": 1e3}.get(unit)
    made[PARAMETERS] = header
    notes = Notes(table.note_records)
    if factor is None:
        said = f"{quoted(header)} was taken to count billions of parameters."
        notes.doubt("scale", said, [header])
    scores = table.scores.assign(**{PARAMETERS: table.scores[PARAMETERS] * (factor or 1)})
    return replace(table, scores=scores, note_records=notes)
