"""Put the guesses about the columns' roles and directions into sentences."""

from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named

from .roles import Roles
from .vocabulary import Evidence

_GROUNDS = {
    Evidence.VALUES: "the values, which are like the other scores",
    Evidence.BENCHMARK: "the name of a well-known benchmark",
}


def direction_notes(roles: Roles) -> Notes:
    """Say which way each benchmark of `roles` points, and on what ground."""
    assumed = [name for name in roles.benchmarks if roles.columns[name].direction_assumed]
    notes = Notes()
    if assumed:
        notes.add(
            "direction",
            f"Higher is assumed to be better in {named(assumed)}: no header says.",
            assumed,
        )
    groups: dict[tuple[bool, str], list[str]] = {}
    for name in roles.benchmarks:
        column = roles.columns[name]
        if not column.direction_assumed:
            ground = _GROUNDS.get(column.direction_evidence, "the header")
            groups.setdefault((roles.higher_is_better[name], ground), []).append(name)
    for (higher, ground), names in sorted(groups.items()):
        word = "Higher" if higher else "Lower"
        notes.add("direction", f"{word} is better in {named(names)}, going by {ground}.", names)
    return notes


def choice_notes(roles: Roles, text_columns: list[str]) -> Notes:
    """Say which columns of `roles` were left out, with the `text_columns`, or taken in after all."""
    chosen = set(roles.benchmarks)
    left_out: dict[str, list[str]] = {}
    taken_in: dict[str, list[str]] = {}
    for name, column in roles.columns.items():
        if name not in chosen:
            left_out.setdefault(column.reason, []).append(name)
        elif column.role != "benchmark":
            taken_in.setdefault(column.reason, []).append(name)
    if text_columns:
        left_out["not numbers"] = text_columns
    notes = Notes()
    if taken_in:
        notes.add("roles", f"Counted as a benchmark: {_by_reason(taken_in)}.")
    if left_out:
        notes.add("roles", f"Not counted as benchmarks: {_by_reason(left_out)}.")
    return notes


def _by_reason(groups: dict[str, list[str]]) -> str:
    return "; ".join(f"{named(names, limit=3)} ({reason})" for reason, names in groups.items())
