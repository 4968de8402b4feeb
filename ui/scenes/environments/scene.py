"""Does invariance help on my data? Each subset's evidence, and each estimator's error against n."""

from functools import partial

from paretoscope.core.environments import Study, words
from paretoscope.core.phrases import number
from paretoscope.ui import theme
from paretoscope.ui.frame import Figure, Frame, Readout, Table
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Choice, Slider, Values
from paretoscope.ui.workspace import Workspace

from . import figures
from .state import Dataset

KEY = "environments"

_VIEW = Choice("view", "Show", {"figures": "figures", "numbers": "numbers"}, default="figures")
_COLLECTION = Choice(
    "collection",
    "Estimators choose among",
    {"all": "all subsets", "accepted": "those the sources accept"},
    default="all",
    help="The accepted subsets are those that pass the invariance test across the sources.",
)


def environments_scene(workspace: Workspace, dataset: Dataset | None = None) -> Scene:
    """On the example, unless a dataset is given. Raises InputError if that cannot be studied."""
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
    """A typed n may exceed the rows that there are."""
    return min(values["n"], study.most)


def _draw(study: Study, values: Values, quick: bool) -> Frame:
    n, collection = rows_used(study, values), values["collection"]
    sizes = [size for size in study.grid if not quick or study.is_ready(size, collection)]
    if quick and not study.is_ready(n, collection):
        return Frame(
            {
                "margins": figures.no_margins(),
                "errors": figures.errors(study, sizes, None, collection),
            },
            headline=f"Fitting every estimator on {n:,} target rows…",
            columns=(1, 1.25),
        )
    panels: dict[str, Figure | Table]
    if values["view"] == "figures":
        panels = {
            "margins": figures.margins(study, n),
            "errors": figures.errors(study, sizes, n, collection),
        }
    else:
        panels = {
            "margins": figures.subset_table(study, n),
            "errors": figures.error_table(study, n, collection),
        }
    notes = [words.too_few(study, n), words.fallback(study, collection)]
    if values["n"] > n:
        notes.append(f"Only {n:,} target rows can be used, since the others are held out.")
    return Frame(
        panels,
        headline=_in_colour(words.verdict(study, n, collection)),
        readouts=_readouts(study, n, collection),
        notes=[
            plain(note) for note in (words.invariance(study, n), " ".join(notes).strip()) if note
        ],
        columns=(1, 1.25) if values["view"] == "figures" else (1.2, 1),
    )


def _in_colour(verdict: str) -> str:
    for method in ("two_stage", "shrinkage"):
        name = words.NAMES[method]
        verdict = verdict.replace(f"{name} has", f"{coloured(name, figures.COLOURS[method])} has")
    return verdict


def _readouts(study: Study, n: int, collection: str) -> list[Readout]:
    tests, margins = study.tests(n), study.margins(n)
    status = words.status(study, n)
    runner_up, total = margins.order[1], len(margins.order)
    readouts = [
        Readout(
            "Invariance test",
            {"found": "shared features"}.get(status, status),
            f"{tests.accepted.sum():,} of {total:,} pass" if tests else "too few rows",
            theme.ALERT if status == "all rejected" else theme.INVARIANT,
        ),
        Readout(
            "Smallest margin Δ<sub>(1)</sub>",
            number(margins.margins[runner_up]),
            f"± {number(margins.half_width[runner_up])}",
        ),
    ]
    for method in ("two_stage", "shrinkage"):
        score, plain_fit = (study.score(each, n, collection) for each in (method, "target_only"))
        value, detail = "–", f"needs {study.needs[method]} rows"
        if score:
            value, detail = number(score.mean), ""
        if score and plain_fit and plain_fit.mean > 0:
            detail = f"{score.mean / plain_fit.mean:.2f} × target only"
        label = f"Error of {words.NAMES[method]}"
        readouts.append(Readout(label, value, detail, figures.COLOURS[method]))
    return readouts
