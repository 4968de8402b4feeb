"""A table's shortlist as one file to pass on: the answer, its grounds, and how to get it again."""

from collections.abc import Iterable, Sequence
from html import escape

from paretoscope.core import InputError
from paretoscope.core.advice.backtest import held_out_sentence
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.describe import caveats, headline, shortlist_command
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.core.phrases import count, listed
from paretoscope.ui.frame import Figure, Frame, Table
from paretoscope.ui.scenes.benchmarks import METHODS, result_of, shortlist_scene, trust_scene
from paretoscope.ui.settings import Values, resolve
from paretoscope.ui.workspace import Workspace

from .document import document, live_view
from .recording import Recording

_MOST_ROWS = 200
_MOST_NAMED = 20


def report_file(workspace: Workspace, values: Values) -> bytes:
    """The report on the shortlist that the page shows for these values."""
    scene = shortlist_scene(workspace)
    values = resolve(scene.settings, values)
    result = result_of(workspace.comparison(), values)
    comparison, panels = result.comparison, scene.frame(values).panels
    title = f"Which models of {workspace.name} to try"
    command = shortlist_command(result, workspace.name, workspace.read_options, workspace.edits)
    parts = [
        _text("h1", title),
        *(_text("p", f"Check this: {doubt}", "ps-doubt") for doubt in workspace.table.doubts),
        _text("p", headline(result), "ps-answer"),
        _text("p", held_out_sentence(result, groups=workspace.groups)),
        _section("The shortlist", *_shortlist(result), _panel(panels["front"])),
        _panel(panels["curve"]),
        _section("The back-test", *_backtest(workspace, result)),
        _section("What was chosen", _list(_choices(workspace, result))),
        _section("How the file was read", *_reading(workspace, comparison)),
        _section("Models left out", _left_out(comparison)),
        _section("To get this list again", _text("pre", command)),
        "<footer>Made with Paretoscope.</footer>",
    ]
    return document(title, "\n".join(parts), kind="report")


def _shortlist(result: Shortlist) -> list[str]:
    rows = [(m.name, m.strength, m.deficit, f"{m.stands_for:,}") for m in result.members]
    comparison, notes = result.comparison, list(caveats(result))
    if gaps := result.own_promises:
        told = listed(gaps, limit=_MOST_NAMED)
        notes.insert(0, f"In each benchmark's own units the gap is at most {told}.")
    notes.append(
        f"The Pareto front, the models that no other beats, holds {len(comparison.front):,} of "
        f"the {count(len(comparison.names), 'model')} compared."
    )
    header = ("Model", "Strength", "Largest deficit", "Front models stood for")
    return [_table(header, rows), _list(notes)]


def _backtest(workspace: Workspace, result: Shortlist) -> list[str]:
    try:
        frame = trust_scene(workspace, result).frame()
    except InputError as error:
        return [_text("p", str(error))]
    method = (
        "Each benchmark was hidden in turn and a list was made from the rest. The loss is how far "
        "the list's best model is behind the best of all on the hidden one."
    )
    # A frame's words are markup already, with the user's names escaped.
    return [
        _text("p", method, "ps-quiet"),
        f"<p>{frame.headline}</p>",
        *map(_panel, frame.panels.values()),
        *(f"<p>{note}</p>" for note in frame.notes),
    ]


def _choices(workspace: Workspace, result: Shortlist) -> list[str]:
    comparison, wishes = result.comparison, result.comparison.wishes
    asked = (
        f"at most {count(result.size or len(result.indices), 'model')}"
        if result.t is None
        else f"as few models as keep the gap within t = {result.t:g}"
    )
    named: dict[str, Sequence[str]] = {
        "Compared on": comparison.benchmarks,
        "Limits": wishes.limit,
        "Kept in the list": wishes.keep,
        "Ruled out": wishes.exclude,
        "Compared by ratio": wishes.log,
        "Tolerances": wishes.tolerance,
        "Typed in": [f"{e.model}, {e.column}: {e.text or 'missing'}" for e in workspace.edits],
        "Hidden together in the back-test": [" + ".join(group) for group in workspace.groups],
    }
    return [
        f"Asked for {asked}, chosen by {METHODS[result.method]}.",
        comparison.unit_sentence,
        *(f"{label}: {listed(some, limit=_MOST_ROWS)}." for label, some in named.items() if some),
    ]


def _reading(workspace: Workspace, comparison: Comparison) -> list[str]:
    table, reading = workspace.table, workspace.table.reading
    facts = {
        "form": reading.form,
        "sheet": reading.sheet,
        "layout": reading.layout,
        "models named by": table.model_column,
        "benchmarks named by": reading.benchmark_column,
        "scores from": reading.value_column,
    }
    summary = (
        f"{count(len(table.scores), 'model')} and {count(table.scores.shape[1], 'numeric column')} "
        f"({'; '.join(f'{label}: {fact}' for label, fact in facts.items() if fact)})."
    )
    gaps, rows = table.scores.isna().sum(), []
    for name, column in table.columns.items():
        is_used, is_lower = name in comparison.benchmarks, name in workspace.choices.lower
        why = column.reason if is_used == (name in table.benchmarks) else "your choice"
        ground = (
            "your choice" if is_lower == table.higher_is_better[name] else column.direction_reason
        )
        better = f"{'lower' if is_lower else 'higher'}: {ground}" if is_used else ""
        rows.append((name, f"{'yes' if is_used else 'no'}: {why}", better, f"{gaps[name]:,}"))
    return [
        _text("p", summary),
        _list(comparison.all_notes),
        _table(("Column", "Compared", "Better", "Missing"), rows),
    ]


def _left_out(comparison: Comparison) -> str:
    rows = [
        (name, f"no score in {listed(columns, limit=_MOST_NAMED)}")
        for name, columns in comparison.left_out.items()
    ]
    rows += comparison.ruled_out.items()
    return _table(("Model", "Why"), rows) if rows else "<p>None: every model was compared.</p>"


def _panel(panel: Figure | Table) -> str:
    still = Recording({0: Frame({"panel": panel})})
    return live_view(still.content() | {"look": {"answerFirst": False, "height": 340}})


def _section(title: str, *parts: str) -> str:
    return "\n".join((_text("h2", title), *parts))


def _text(tag: str, text: str, style: str = "") -> str:
    opening = f'{tag} class="{style}"' if style else tag
    return f"<{opening}>{escape(text)}</{tag}>"


def _list(sentences: Iterable[str]) -> str:
    return f"<ul>{''.join(_text('li', sentence) for sentence in sentences)}</ul>"


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(_text(tag, cell) for cell in cells)}</tr>"

    body = "\n".join(line("td", row) for row in rows[:_MOST_ROWS])
    table = f"<table><thead>{line('th', header)}</thead><tbody>{body}</tbody></table>"
    more = len(rows) - _MOST_ROWS
    cut = _text("p", f"And {more:,} more, not shown.", "ps-quiet") if more > 0 else ""
    return f'<div class="ps-wide">{table}</div>{cut}'
