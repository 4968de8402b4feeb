"""From data of several environments to a verdict and a predictor, in one call."""

import warnings
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np
import pandas as pd

from paretoscope.core.arguments import as_choice, as_list, wrong
from paretoscope.core.arrays import Floats
from paretoscope.core.defaults import COLLECTIONS
from paretoscope.core.errors import InputError
from paretoscope.core.notebook import result_html
from paretoscope.core.notes import HasNotes, Note, sentences

from . import describe, report
from .choices import Choices, choose
from .data import DataSource, read_data
from .predictor import Predictor
from .problem import build_problem
from .study import Study
from .verdicts import calibration, verdict


class TargetFit(HasNotes):
    """The predictor to use in a target, and whether invariance helped. `fit_target` returns one.

    Attributes
    ----------
    method : str
        The estimator behind `predict` and `coef`, fitted on all the target's rows.
    expected_error : float
        Its mean squared error, measured on rows that had no part in choosing or fitting it. For
        two classes that is the Brier score of its probabilities.
    positive : str or None
        The class whose probability `predict` gives, or None if the response is numbers.
    n : int
        The number of target rows that `helped` and `recommended` speak of. By default it is all.
    helped : str
        Whether invariance helps with n rows: "yes", "no" or "can't tell".
    recommended : str
        The estimator to use with n rows. With all of them, it is the `method`.
    warnings : list of str
        What limits the answer, such as too few rows for an estimator.
    notes, doubts : list of str
        Everything that was guessed, done to the data or noticed in it, and what of that may mean a
        wrong answer. They follow from the `note_records`, as do the `questions`.
    """

    def __init__(self, study: Study, choices: Choices, n: int, collection: str = "all") -> None:
        self.study, self.choices, self.n, self.collection = study, choices, n, collection
        self.verdict = verdict(study, n, collection)
        self.helped, self.recommended = self.verdict.helped, self.verdict.recommended
        self.final = verdict(study, study.all_n, collection)
        self.method, self.expected_error = self.final.recommended, self.final.expected_error
        self.predictor = Predictor(
            study.problem, study.fitted(study.all_n, collection)[self.method]
        )
        self.positive = study.problem.positive
        self.calibration = calibration(study, self.method, collection)
        caveats = {
            "collection": describe.collection_fallback(study, collection),
            "rough": describe.roughness(study),
            "few-rows": describe.too_few_rows(study, n),
        }
        own = [Note(kind, text) for kind, text in caveats.items() if text]
        self.warnings = sentences(own)
        self.note_records = [*choices.note_records, *study.notes, *own]

    @property
    def intercept(self) -> float:
        """The predictor's intercept."""
        return float(self.study.problem.in_own_units(self.predictor.coef)[0])

    @property
    def coef(self) -> pd.Series:
        """The predictor's slopes in the columns' own units, by names such as "soil = clay"."""
        problem = self.study.problem
        slopes = problem.in_own_units(self.predictor.coef)[1:]
        return pd.Series(slopes, index=list(problem.features), name=self.method)

    def predict(self, rows: DataSource, *, encoding: str | None = None) -> Floats:
        """The prediction for each of the new `rows`: a DataFrame, or a file in this `encoding`.

        Columns are matched by name. A logged response is turned back into its own units, and two
        classes give the probability of the `positive` one. A row with a gap gets NaN, and a new
        category counts as the target's average one; both give a warning.
        Raises InputError if a needed column is missing.
        """
        predictions = self.predictor.predict(rows, encoding=encoding)
        if notes := describe.prediction_notes(predictions):
            warnings.warn(" ".join(notes), stacklevel=2)
        return predictions.values

    def predict_frame(self, rows: DataSource, *, encoding: str | None = None) -> pd.DataFrame:
        """The new `rows`, with two more columns: what `predict` gives, and a remark on any flaw.

        `encoding` is that of a file, and is detected by default.
        """
        return report.prediction_table(self.study, self.predictor.predict(rows, encoding=encoding))

    def to_frame(self) -> pd.DataFrame:
        """Every estimator's coefficients on all the target's rows. Those to use are marked."""
        study = self.study
        return report.coefficient_table(
            study, study.all_n, self.collection, recommended=self.method
        )

    def to_dict(self) -> dict[str, Any]:
        """What `paretoscope adapt --json` prints."""
        record = report.to_dict(self.study, self.n, self.collection)
        questions = [question.to_dict() for question in self.questions]
        said = {"notes": self.notes, "doubts": self.doubts, "warnings": self.warnings}
        return record | said | {"questions": questions}

    def __repr__(self) -> str:
        doubts = "".join(f"\nCHECK THIS. {doubt}" for doubt in self.doubts)
        return describe.summary(self.study, self.final, self.verdict) + doubts

    def _repr_html_(self) -> str:
        notes = [
            *(f"CHECK THIS. {doubt}" for doubt in self.doubts),
            describe.explanation(self.study, self.final, self.collection),
            describe.qualification(self.study, self.final),
            describe.scoring(self.study),
            *sentences(note for note in self.note_records if not note.doubt),
        ]
        headline = describe.summary(self.study, self.final, self.verdict)
        return result_html(headline, self.to_frame().iloc[:, :2], notes)


def fit_target(
    data: DataSource,
    *,
    response: str | None = None,
    environment: str | None = None,
    target: str | int | None = None,
    target_data: DataSource | None = None,
    features: Sequence[str] | None = None,
    categorical: Sequence[str] = (),
    log: Sequence[str] | bool = (),
    keep_wild: bool = False,
    task: str | None = None,
    positive: str | int | None = None,
    group: str | None = None,
    time: str | None = None,
    rows: str | None = None,
    n: int | Literal["all"] | None = None,
    screen: int | None = None,
    collection: str = "all",
    seed: int = 0,
    encoding: str | None = None,
) -> TargetFit:
    """Find the best way to predict in one environment, given rows from it and from others.

    A role that is left out is guessed. A guess that is not firm is among the result's `doubts`.

    Parameters
    ----------
    data : DataFrame, path or bytes
        One row a sample.
    response : str, optional
        The column to predict: numbers, or two classes.
    environment : str, optional
        The column that says where each row comes from.
    target : str or int, optional
        The environment to predict in. The others are the source.
    target_data : DataFrame, path or bytes, optional
        The target's rows, in place of `target`. All of `data` is then the source.
    features : sequence of str, optional
        The columns to predict from. By default all others of numbers or categories, but no
        identifiers.
    categorical : sequence of str
        The columns whose numbers are codes for categories. Columns of text or of pandas' type
        "category" need not be named.
    log : sequence of str, or bool
        The columns to take logarithms of. True means all that are positive throughout.
    keep_wild : bool, default False
        Whether to keep the rows with a value far from all others, such as −9999.
    task : {"regression", "classification"}, optional
        Whether a response of a few whole numbers holds amounts or codes for classes.
    positive : str, int or bool, optional
        The class whose probability to predict, against all others. By default it is yes, true or 1.
    group : str, optional
        The column, such as a patient's ID, whose rows belong together and are held out together.
    time : str, optional
        The column of dates or numbers that puts the rows in order. They are held out in blocks.
    rows : {"independent", "ordered"}, optional
        In place of `group` and `time`: the rows are independent, or stand in the order of time.
        With none of the three, the headers and the values decide.
    n : int or "all", optional
        Ask whether invariance would help with this many target rows, in place of all. The predictor
        does not depend on it.
    screen : int, optional
        How many features the subsets are formed from, up to 12. By default all, or 10 if there
        are more than 12. For two classes, all or 8 if there are more than 10.
    collection : str, default "all"
        The subsets to choose among: "all", those "accepted" by the sources, or the most "stable".
    seed : int, default 0
        Seeds the folds and the draws of rows.
    encoding : str, optional
        The text encoding of files. By default it is detected.

    Returns
    -------
    TargetFit
        The verdict, the predictor's `coef` and `intercept`, and its `predict`.

    Raises
    ------
    InputError
        If the data cannot be read, a role does not fit it, or there are too few rows.

    Examples
    --------
    >>> from paretoscope.core.environments.example import example_csv
    >>> fit = fit_target(example_csv(), response="harvest", target="New farm", n=40)
    >>> fit.helped, fit.doubts
    ('yes', [])
    >>> fit.predict(example_csv()).shape
    (2000,)
    """
    if target is not None and target_data is not None:
        raise InputError("Give either the target's name or its rows, and not both.")
    is_all = isinstance(n, str) and n == "all"
    _check_whole_numbers(seed=seed, screen=screen, n=None if is_all else n)
    names = {
        "response": response,
        "environment": environment,
        "target": target,
        "encoding": encoding,
        "positive": positive,
        "group": group,
        "time": time,
    }
    for name, value in names.items():
        if not isinstance(value, str | Real | np.bool_ | None):
            raise wrong(name, "a name", value)
    if not isinstance(keep_wild, bool | np.bool_):
        raise wrong("keep_wild", "True or False", keep_wild)
    collection = as_choice(collection, COLLECTIONS, "collection")
    table = read_data(data, target=target_data, encoding=encoding)
    choices = choose(
        table,
        response=response,
        environment=environment,
        target=None if target is None else str(target),
        features=None if features is None else _names(features, "features"),
        log=log if isinstance(log, bool) else _names(log, "log"),
        screen=screen,
        categorical=[*_names(categorical, "categorical"), *_typed_as_categories(data, response)],
        keep_wild=keep_wild,
        task=task,
        positive=None if positive is None else str(positive),
        group=group,
        time=time,
        rows=rows,
    )
    study = Study(build_problem(table, choices, seed=seed), screen=choices.screen, seed=seed)
    return TargetFit(study, choices, study.all_n if n is None or n == "all" else int(n), collection)


def _names(names: Sequence[str], argument: str) -> list[str]:
    return [str(name) for name in as_list(names, argument)]


def _typed_as_categories(data: DataSource, response: str | None) -> list[str]:
    if not isinstance(data, pd.DataFrame):
        return []
    return [str(name) for name in data.select_dtypes("category").columns if name != response]


def _check_whole_numbers(**options: object) -> None:
    for name, value in options.items():
        is_default = value is None and name != "seed"
        if not is_default and (isinstance(value, bool) or not isinstance(value, Integral)):
            raise InputError(f"{name} must be a whole number, not {value!r}.")
