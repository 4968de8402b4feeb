"""The answer for all of a visitor's rows, and a slider that asks what fewer would give."""

from functools import partial

from paretoscope.core.environments import describe
from paretoscope.core.environments.fitting import TargetFit
from paretoscope.core.environments.study import Study
from paretoscope.core.environments.verdicts import Verdict, verdict
from paretoscope.ui import plot, theme
from paretoscope.ui.dataset import Dataset
from paretoscope.ui.frame import Figure, Frame, Table
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Choice, Slider, Values
from paretoscope.ui.workspace import Workspace

from .errors import bar_figure, calibration_figure, curve_figure, error_table
from .subsets import margin_figure, shift_figure

KEY = "environments"

_VIEW = Choice(
    "view",
    "Show",
    {"curves": "curves", "figures": "bars", "margins": "margins and shifts", "numbers": "numbers"},
    default="curves",
)
# A link switches this on. It is for a lecture, in which the answer should follow the slider.
_ANSWER = Choice(
    "answer",
    "Answer for",
    {"all": "all rows", "n": "n rows"},
    default="all",
    when={"answer": ("n",)},
    aside=True,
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
        "Fewer target rows?",
        (*study.grid, study.all_n),
        default=study.all_n,
        help="What if you had only so many? The predictor always gets all of them.",
        free=True,
    )
    return Scene(
        KEY,
        [rows, _COLLECTION, _VIEW, _ANSWER],
        partial(_draw, dataset),
        answer_first=True,
        prepare=lambda values: study.prepare(
            [_rows_used(study, values), *study.grid], values["collection"]
        ),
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
    if not all(map(is_available, (n, study.half_n, study.all_n))):
        blank = plot.axis("", (0, 1), showgrid=False, **plot.NO_TICKS)
        waiting = Figure("", [plot.line([], [], theme.MUTED)], plot.plane(blank, blank))
        return Frame({"errors": waiting}, headline=f"Trying every estimator on {n:,} target rows…")

    fit, sizes = fit_of(dataset, values), list(filter(is_available, study.grid))
    panels: dict[str, Figure | Table]
    if values["view"] == "margins":
        panels = {"ladder": margin_figure(study, n), "shifts": shift_figure(study)}
    elif values["view"] == "curves":
        panels = {"errors": curve_figure(fit, [*sizes, study.all_n])}
    elif values["view"] == "numbers":
        panels = {"errors": error_table(fit)}
    else:
        panels = {"errors": bar_figure(fit)}
    if fit.calibration and values["view"] in ("curves", "figures"):
        panels["calibration"] = calibration_figure(fit, fit.calibration)
    if values["answer"] == "n":
        headline = _answer(fit, fit.verdict)
    else:
        headline = f"{_answer(fit, fit.final)} <i>{_what_if(fit, sizes)}</i>"
    return Frame(
        panels,
        headline=headline,
        notes=[_note(fit, values["n"])],
        columns=(3, 2) if "calibration" in panels else (),
    )


def _answer(fit: TargetFit, found: Verdict) -> str:
    answer, support = map(plain, describe.finding(fit.study, found))
    advice, error = map(plain, describe.advice(fit.study, found))
    explanation = plain(describe.explanation(fit.study, found, fit.collection))
    return (
        f"<b>{answer}</b> <i>{support}</i> {coloured(advice, theme.COVER)} {error} "
        f"<i>{explanation}</i>"
    )


def _what_if(fit: TargetFit, sizes: list[int]) -> str:
    """The one line that follows the slider. `sizes` are the other numbers of rows to speak of."""
    study, final = fit.study, fit.final
    if fit.n < final.n:
        answer, support = describe.with_fewer_rows(study, fit.verdict)
    else:
        helping = (n for n in sizes[::-1] if verdict(study, n, fit.collection).helped == "yes")
        most = final.helped != "yes" and next(helping, None)
        answer = f"With only {most:,} rows, invariance would help." if most else ""
        support = describe.with_more_rows(
            study, verdict(study, study.half_n, fit.collection), final
        )
    return f"<b>{plain(answer)}</b> {plain(support)}"


def _note(fit: TargetFit, asked: int) -> str:
    study = fit.study
    sentences = [
        describe.collection_fallback(study, fit.collection),
        describe.qualification(study, fit.final),
        describe.roughness(study),
        describe.scoring(study),
    ]
    if asked != fit.n:
        sentences.insert(0, f"Above {study.max_n:,}, all {study.all_n:,} target rows are used.")
    return plain(" ".join(filter(None, sentences)))
