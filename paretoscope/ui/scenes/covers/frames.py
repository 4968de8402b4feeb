"""The arrangements of the page: three covers side by side, or one cover beside a curve."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from paretoscope.core.pareto.cover import ComparedCover, Cover, CoverComparison
from paretoscope.core.pareto.dominance import Effort
from paretoscope.ui.frame import Figure, Frame, Readout

from . import words


@dataclass(frozen=True)
class ShownFront:
    """A smooth front or a table, with the tolerance at which it is covered."""

    comparison: CoverComparison
    t: float
    effort: Effort
    picture: Callable[[ComparedCover, str], Figure]
    """Draws any cover on this front, under a title."""
    red_note: str
    """Says what red means in the pictures."""
    notes: list[str]

    @property
    def cover(self) -> Cover:
        """The Pareto cover."""
        return self.comparison.solver.cover(self.t, effort=self.effort)

    @property
    def size(self) -> int:
        return len(self.cover.indices)


def side_by_side(shown: ShownFront, view: str) -> Frame:
    """The three covers, at equal size in the view "size" and otherwise at equal radius."""
    comparison, t = shown.comparison, shown.t
    if view == "size":
        entries = comparison.at_equal_size(shown.cover, t, effort=shown.effort)
        headline = words.equal_size_headline(entries, t)
        n_points = len(comparison.solver.distinct)
        readouts = [words.radius_readout(entry, shown.size, n_points) for entry in entries]
    else:
        entries = comparison.at_equal_radius(shown.cover, t)
        headline = words.equal_radius_headline(entries, t)
        readouts = [words.size_readout(entry) for entry in entries[1:]]
    if comparison.solver.risks.shape[1] == 1:
        headline = words.ONE_BENCHMARK_HEADLINE
    return Frame(
        {entry.kind: shown.picture(entry, words.picture_title(entry)) for entry in entries},
        headline=headline,
        readouts=[words.pareto_size(shown.cover, t), *readouts],
        notes=[" ".join([shown.red_note, *shown.notes])],
    )


def beside_curve(
    shown: ShownFront,
    curve: Figure,
    headline: str,
    *,
    readouts: Sequence[Readout] = (),
    notes: Sequence[str] = (),
) -> Frame:
    """The Pareto cover beside `curve`. `readouts` and `notes` follow the cover's own."""
    entry = shown.comparison.entry(shown.cover, shown.t)
    sentences = [*shown.notes, *notes]
    return Frame(
        {"pareto": shown.picture(entry, words.picture_title(entry)), "curve": curve},
        headline=headline,
        readouts=[words.pareto_size(shown.cover, shown.t), *readouts],
        notes=[" ".join(sentences)] if sentences else [],
        columns=(1, 1.9),
    )


def with_naive_sizes(
    shown: ShownFront, curve: Figure, *, readouts: Sequence[Readout] = ()
) -> Frame:
    """As `beside_curve`, with words about the sizes that the naïve covers need."""
    entries = shown.comparison.at_equal_radius(shown.cover, shown.t)
    headline = words.equal_radius_headline(entries, shown.t)
    naive_sizes = [words.size_readout(entry) for entry in entries[1:]]
    return beside_curve(shown, curve, headline, readouts=[*naive_sizes, *readouts])
