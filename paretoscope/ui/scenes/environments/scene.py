"""Does invariance help on my data? The answer, what to use, and each estimator's error."""

from functools import partial

from paretoscope.core.environments import Study, TargetFit, describe
from paretoscope.ui import plot, theme
from paretoscope.ui.dataset import Dataset
from paretoscope.ui.frame import Figure, Frame, Table
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Choice, Slider, Values
from paretoscope.ui.workspace import Workspace

from .errors import bar_figure, curve_figure, error_table

KEY = "environments"

_VIEW = Choice(
    "view", "Show", {"figures": "bars", "curves": "curves", "numbers": "numbers"}, default="figures"
)
_COLLECTION = Choice(
    "collection",
    "Subsets to try",
    {"all": "all", "stable": "the most stable tenth", "accepted": "those that pass the test"},
    default="all",
    help="Stability and the test of invariance are judged across the source environments.",
    menu=True,
)


def environments_scene(workspace: Workspace, dataset: Dataset | None = None) -> Scene:
    """The scene for `dataset`, or for the example. It makes no use of the `workspace`.

    Raises InputError if the dataset cannot be studied.
    """
    dataset = dataset or Dataset.example()
    study = dataset.study
    rows = Slider(
        "n",
        "Target rows to learn from",
        (*study.grid, study.all_n),
        default=study.default_n,
        help="Invariance helps most when the target has few rows. The last stop is all of them.",
        free=True,
    )
    return Scene(
        KEY,
        [rows, _COLLECTION, _VIEW],
        partial(_draw, dataset),
        answer_first=True,
        prepare=lambda values: study.prepare(_rows_used(study, values), values["collection"]),
    )


def fit_of(dataset: Dataset, values: Values) -> TargetFit:
    """The verdict and the predictor for `dataset`, at the scene's `values`."""
    study = dataset.study
    return TargetFit(study, dataset.choices, _rows_used(study, values), values["collection"])


def _rows_used(study: Study, values: Values) -> int:
    """The n in `values`. A typed number beyond the curves means all the rows."""
    return values["n"] if values["n"] <= study.max_n else study.all_n


def _draw(dataset: Dataset, values: Values, quick: bool) -> Frame:
    study, collection = dataset.study, values["collection"]

    def is_available(n: int) -> bool:
        # A quick frame scores nothing. It shows only what `Study.prepare` has computed so far.
        return not quick or study.is_ready(n, collection)

    n = _rows_used(study, values)
    if not (is_available(n) and is_available(study.all_n)):
        blank = plot.axis("", (0, 1), showgrid=False, **plot.NO_TICKS)
        waiting = Figure("", [plot.line([], [], theme.MUTED)], plot.plane(blank, blank))
        return Frame({"errors": waiting}, headline=f"Trying every estimator on {n:,} target rows…")

    fit = fit_of(dataset, values)
    panel: Figure | Table
    if values["view"] == "curves":
        panel = curve_figure(fit, list(filter(is_available, (*study.grid, study.all_n))))
    else:
        panel = bar_figure(fit) if values["view"] == "figures" else error_table(fit)
    return Frame({"errors": panel}, headline=_headline(fit), notes=[_note(fit, values["n"])])


def _headline(fit: TargetFit) -> str:
    answer, support = map(plain, describe.finding(fit.study, fit.verdict))
    advice, error = map(plain, describe.advice(fit.study, fit.verdict, fit.final))
    explanation = plain(describe.explanation(fit.verdict, fit.final, fit.predictor))
    return (
        f"<b>{answer}</b> <i>{support}</i> "
        f"{coloured(advice, theme.COVER)} {error} <i>{explanation}</i>"
    )


def _note(fit: TargetFit, asked: int) -> str:
    study = fit.study
    sentences = [
        describe.collection_fallback(study, fit.collection),
        describe.qualification(fit.verdict, fit.final),
        describe.scoring(study),
    ]
    if asked != fit.n:
        sentences.insert(0, f"Above {study.max_n:,}, all {study.all_n:,} target rows are used.")
    return plain(" ".join(filter(None, sentences)))
