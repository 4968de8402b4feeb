"""Does invariance help on my data? Each subset's evidence, and each estimator's error against n."""

from functools import partial

from paretoscope.core.environments import Study, describe, error_verdict, invariance_verdict
from paretoscope.ui.frame import Figure, Frame, Table
from paretoscope.ui.markup import plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Choice, Slider, Values
from paretoscope.ui.workspace import Workspace

from .errors import error_figure, error_table
from .margins import empty_margin_figure, margin_figure, margin_table
from .readouts import readouts
from .state import Dataset
from .styles import highlighted_name

KEY = "environments"
_FIGURE_WIDTHS = (1, 1.25)
_TABLE_WIDTHS = (1.2, 1)

_VIEW = Choice("view", "Show", {"figures": "figures", "numbers": "numbers"}, default="figures")
_COLLECTION = Choice(
    "collection",
    "Estimators choose among",
    {"all": "all subsets", "accepted": "those the sources accept"},
    default="all",
    help="The accepted subsets are those that pass the invariance test across the sources.",
)


def environments_scene(workspace: Workspace, dataset: Dataset | None = None) -> Scene:
    """The scene for `dataset`, or for the example. It makes no use of the `workspace`.

    Raises InputError if the dataset cannot be studied.
    """
    study = (dataset or Dataset.example()).study
    rows = Slider(
        "n",
        "Target rows <i>n</i>",
        study.grid,
        default=study.default_n,
        help="How many rows of the target the tests and the estimators may use.",
        free=True,
    )
    return Scene(
        KEY,
        [rows, _COLLECTION, _VIEW],
        partial(_draw, study),
        prepare=lambda values: study.prepare(rows_used(study, values), values["collection"]),
    )


def rows_used(study: Study, values: Values) -> int:
    """The n in `values`, cut to what `study` can use, since a typed number may be larger."""
    return min(values["n"], study.max_n)


def _draw(study: Study, values: Values, quick: bool) -> Frame:
    n, collection = rows_used(study, values), values["collection"]
    # A quick frame fits nothing. It shows only what `Study.prepare` has computed so far.
    sizes = [size for size in study.grid if not quick or study.is_ready(size, collection)]
    if quick and not study.is_ready(n, collection):
        return Frame(
            {
                "margins": empty_margin_figure(),
                "errors": error_figure(study, sizes, None, collection),
            },
            headline=f"Fitting every estimator on {n:,} target rows…",
            columns=_FIGURE_WIDTHS,
        )
    shows_figures = values["view"] == "figures"
    panels: dict[str, Figure | Table]
    if shows_figures:
        panels = {
            "margins": margin_figure(study, n),
            "errors": error_figure(study, sizes, n, collection),
        }
    else:
        panels = {"margins": margin_table(study, n), "errors": error_table(study, n, collection)}
    return Frame(
        panels,
        headline=describe.errors(error_verdict(study, n, collection), leader_name=highlighted_name),
        readouts=readouts(study, n, collection),
        notes=_notes(study, values),
        columns=_FIGURE_WIDTHS if shows_figures else _TABLE_WIDTHS,
    )


def _notes(study: Study, values: Values) -> list[str]:
    """What the invariance tests found, and then any caveats as one more note."""
    n = rows_used(study, values)
    caveats = [
        describe.too_few_rows(study, n),
        describe.collection_fallback(study, values["collection"]),
    ]
    if values["n"] > n:
        caveats.append(f"Only {n:,} target rows can be used, since the others are held out.")
    notes = [describe.invariance(invariance_verdict(study, n)), " ".join(filter(None, caveats))]
    return [plain(note) for note in notes if note]
