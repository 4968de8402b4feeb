"""The frame of the fast rate."""

from collections.abc import Iterator

from paretoscope.core.pareto.learning import fast_rates, fast_weights_excess
from paretoscope.ui.frame import Frame
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import figures, words

_NS = (10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 1_000_000)


def draw(workspace: Workspace, values: Values, quick: bool) -> Frame:
    w, n_risks, t, n = values["w"], values["K"], values["t"], int(values["n"])
    if n_risks == 1:
        return Frame(warning=words.ONE_BENCHMARK_WARNING)
    rates = fast_rates(w, n_risks, t, _NS, quick=quick)
    excess_at_n = fast_weights_excess(w, n_risks, n, quick=quick)
    return Frame(
        {"rate": figures.rate_figure(rates, n), "constant": figures.constant_figure(rates, n)},
        headline=words.headline(rates, t, n, excess_at_n),
        readouts=words.readouts(rates, n, excess_at_n),
        notes=[words.note(rates, w, n_risks)],
        columns=(3, 2),
    )


def prepare(workspace: Workspace, values: Values) -> Iterator[float]:
    for done, n in enumerate(_NS, 1):
        fast_weights_excess(values["w"], values["K"], n)
        yield done / len(_NS)
