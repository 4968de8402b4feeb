"""The Streamlit sections of /environments."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from typing import Any

import pandas as pd
import streamlit as st

from paretoscope.core import InputError, TargetFit
from paretoscope.core.caching import Cache
from paretoscope.core.defaults import MAX_SCREEN
from paretoscope.core.environments import describe, report
from paretoscope.core.environments.choices import Choices, positive_columns
from paretoscope.core.environments.classes import class_names
from paretoscope.core.environments.data import feature_columns
from paretoscope.core.environments.example import example_csv
from paretoscope.core.environments.study import Study
from paretoscope.core.notes import sentences
from paretoscope.core.phrases import count
from paretoscope.core.spreadsheet import to_csv
from paretoscope.core.tables import ENCODINGS, File
from paretoscope.ui.dataset import EXAMPLE_KEY, Dataset, Upload
from paretoscope.ui.intake import Intake
from paretoscope.ui.live import view
from paretoscope.ui.markup import literal
from paretoscope.ui.scenes.environments import KEY, stability_scene
from paretoscope.ui.sections import panel
from paretoscope.ui.shell import page, session, uploads

# Stage 1: the data, as one file or two, and the roles of its columns.


def reading(title: str, sentence: str) -> Intake[Dataset]:
    """The top of the page, from its `title` and `sentence` down to the first open question."""
    intake = _intake()
    dataset = intake.data
    notes = dataset.notes
    panel.heading(title, sentence, intake, _take_file, several=False)
    panel.messages(intake, notes)
    summary = [literal(dataset.file.name) if dataset.file else "A made-up example"]
    summary.append(count(len(dataset.data.frame.text), "row"))
    if not dataset.is_waiting:
        try:
            summary[1:] = _summary(dataset)
        except InputError:  # It cannot be studied as it stands, so the choices need changing.
            panel.open_reading(intake)
    tabs = {
        "Columns": partial(_columns, dataset),
        "Files": partial(_files, dataset),
        "Every note": partial(_notes, dataset),
    }
    panel.reading(intake, summary, tabs)
    panel.question(dataset.questions, intake.answer)
    return intake


def _intake() -> Intake[Dataset]:
    return session.work().environments


def _adopt(make: Callable[[], Dataset]) -> None:
    """Make the result of `make` the current data, or keep the old data and remember why."""
    _intake().adopt(make)


def _change(**changes: Any) -> None:
    _adopt(lambda: _intake().data.change(**changes))


def _take_file(file: File) -> None:
    if uploads.take_file(
        _intake(), file.name, lambda: Dataset.of(Upload.read(file.name, file.content))
    ):
        session.memory().forget(KEY, ("n",))


def _take_target_file(file: File) -> None:
    intake = _intake()
    previous = intake.data
    if previous.file is None:
        return _take_file(file)
    read = partial(Dataset.with_target, previous.file, file.name, file.content)
    if not uploads.take_file(intake, file.name, read):
        return
    # A second file changes only the target, so the other choices stay if they still fit.
    choices = {key: value for key, value in previous.given.items() if key != "target"}
    with suppress(InputError):
        # A column that is only a guess may be a mere feature of a source that has no environments.
        if all(question.kind != "environment" for question in previous.choices.questions):
            choices["environment"] = previous.choices.environment
    intake.adopt(lambda: intake.data.change(**choices), before="The columns were chosen anew. ")
    intake.adopt(lambda: intake.data.with_new_rows(previous.new_rows))


def _summary(dataset: Dataset) -> list[str]:
    problem, notes = dataset.study.problem, sentences(dataset.notes)
    target = dataset.target_file.name if dataset.target_file else problem.target
    positive, units = "" if problem.positive is None else f" = {problem.positive}", problem.units
    held_out = {"rows": "", "groups": "grouped by {}", "time": "in the order of {}"}[units.kind]
    return [
        f"{literal(problem.response + positive)} from {count(len(problem.feature_terms), 'feature')}",
        f"{count(len(problem.source_rows), 'source')} → target “{literal(target)}”",
        *([held_out.format(literal(units.column or "the file"))] if held_out else []),
        *([count(len(notes), "note")] if notes else []),
    ]


def _widget_for(name: str, value: Any) -> dict[str, Any]:
    return panel.bound(f"environments-{name}", value, lambda new: _change(**{name: new}))


def _columns(dataset: Dataset) -> None:
    data, choices = dataset.data, None
    with suppress(InputError):
        choices = dataset.choices
    first, second, third, fourth = st.columns(4)
    environment = choices.environment if choices else None
    first.selectbox(
        "Environment column",
        data.columns,
        index=None,
        placeholder="none: one source" if data.target_rows else "choose one",
        **_widget_for("environment", environment),
    )
    if choices is None:
        return
    targets: Sequence[str] = [choices.target]
    if environment is not None and not data.target_rows:
        targets = data.environments(environment)
    second.selectbox(
        "Target", targets, disabled=len(targets) < 2, **_widget_for("target", choices.target)
    )
    responses = feature_columns(data, environment)
    third.selectbox("Column to predict", responses, **_widget_for("response", choices.response))
    fourth.selectbox(
        "Form subsets from at most",
        [None, *range(1, MAX_SCREEN + 1)],
        format_func=lambda size: count(size, "feature") if size else "automatic",
        placeholder="automatic",
        help="Forward selection on the source picks them. Each one more doubles the work.",
        **_widget_for("screen", choices.screen),
    )
    _task_and_units(dataset, choices)
    features = list(choices.features)
    with suppress(InputError):
        problem = dataset.study.problem
        if all(term.column != problem.units.column for term in problem.terms):
            features = [name for name in features if name != problem.units.column]
    st.multiselect(
        "Features",
        [name for name in feature_columns(data, environment) if name != choices.response],
        **_widget_for("features", features),
    )
    left, right = st.columns(2)
    left.multiselect(
        "Numbers that are codes for categories",
        [name for name in features if name in data.numeric],
        help="Columns of text are taken as categories by themselves.",
        **_widget_for("categorical", list(choices.categorical)),
    )
    numeric = [name for name in choices.features if name not in choices.categorical]
    right.multiselect(
        "Take logarithms of",
        positive_columns(data, [choices.response] * (choices.task == "regression") + numeric),
        help="For skewed data. Only columns that are positive throughout are offered.",
        **_widget_for("log", list(choices.log)),
    )
    if "keep_wild" in dataset.given:
        st.toggle("Keep the rows with a wild value", **_widget_for("keep_wild", choices.keep_wild))


def _task_and_units(dataset: Dataset, choices: Choices) -> None:
    """Two menus, whose entries each set one of several options."""

    def menu(label: str, options: dict[tuple[str, Any], str], chosen: Any, help: str) -> None:
        st.selectbox(
            label,
            list(options),
            format_func=options.__getitem__,
            disabled=len(options) < 2,
            help=help,
            **panel.bound(f"environments-{label}", chosen, lambda new: _change(**dict([new]))),
        )

    data, (left, right) = dataset.data, st.columns(2)
    tasks: dict[tuple[str, Any], str] = {}
    if choices.response in data.numeric:
        tasks["task", "regression"] = "a number"
    for name in class_names(data, choices.response):
        tasks["positive", name] = f"the probability of {name}"
    is_number = choices.task == "regression"
    task = ("task", choices.task) if is_number else ("positive", choices.positive)
    tasks.setdefault(task, "choose a class")
    with left:
        menu("Predict", tasks, task, "A class is told from all the others.")
    columns = [name for name in data.columns if name not in (choices.response, choices.environment)]
    units: dict[tuple[str, Any], str] = {
        ("rows", None): "automatic",
        ("rows", "independent"): "none: the rows are independent",
        **{("group", name): f"rows with the same {name}" for name in columns},
        ("rows", "ordered"): "blocks of time, in the order of the file",
        **{("time", name): f"blocks of time, in the order of {name}" for name in columns},
    }
    chosen = next(
        (each for each in units if each[1] and getattr(choices, each[0]) == each[1]), None
    )
    with right:
        help = "Rows that depend on each other, such as one patient's, must be held out together."
        menu("Rows that belong together", units, chosen or ("rows", None), help)


def _files(dataset: Dataset) -> None:
    file, target_file = dataset.file, dataset.target_file
    if file is None:
        st.caption(
            "In this simulated example, eight features cause the harvest and two camera readings "
            "reflect it. The new farm's cameras are far noisier. Your own file needs one row for "
            "each sample, and a column that says where it comes from. For a source file and a "
            "target file, upload the source first."
        )
        st.download_button(
            "The example (CSV)", example_csv, "environments.csv", "text/csv", on_click="ignore"
        )
        return

    label = "The target's rows as a second file (the first is then all source)"
    uploads.drop_zone("target-upload", label, _take_target_file, labelled=True, several=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _encoding_menu(dataset, "encoding", "Encoding")
        if target_file:
            _encoding_menu(dataset, "target_encoding", "The target file's encoding")
            label = f"Remove {literal(target_file.name)}"
            st.button(label, on_click=_adopt, args=(lambda: Dataset.of(file),))
        st.button("Show the example", on_click=_intake().choose, args=(EXAMPLE_KEY,))


def _encoding_menu(dataset: Dataset, name: str, label: str) -> None:
    """A menu for one of `Dataset.encodings`."""
    encodings = dataset.encodings()

    def change(encoding: str | None) -> None:
        _adopt(lambda: dataset.in_encodings(**(encodings | {name: encoding})))

    st.selectbox(
        label,
        # A link may name an encoding that the menu does not offer.
        list(dict.fromkeys([None, *ENCODINGS, encodings[name]])),
        format_func=lambda encoding: encoding or "automatic",
        placeholder="automatic",
        help="Choose one if the columns' names look wrong.",
        width=220,
        **panel.bound(f"environments-{name}", encodings[name], change),
    )


def _notes(dataset: Dataset) -> None:
    st.text("\n".join(sentences(dataset.notes)) or "There is nothing to note about this data.")


# Below the answer: the detail behind it, and stage 3, the predictor to take away.

_PREVIEWED_ROWS = 100
_METHOD = """
You have many rows from some *source* environments and few from the *target*, where you want to
predict. A fit on the few is noisy. The source's fit may lean on a feature that behaves differently
in the target.

**Invariance** is the idea that some subset of the features predicts in the same way everywhere. So
one linear fit is made on the source for each subset, and the target's rows are spent on choosing
among those. The orange estimators do that. The talk names the two-stage estimator; its details are
our reconstruction, and shrinkage is our addition.

The grey estimators use no subsets. **Invariance helps** if an orange one clearly beats ridge
regression and the best other grey one, by at least 1% of the typical error. The answer is *no* if
the data rules such a gain out, and otherwise *can't tell*. With under a hundred target rows, that
is the usual answer.

The winner of many estimators looks better than it is. So the winner is chosen on some target rows
and scored on others, and the error in the answer can be a little above its bar.

**Rows that belong together**, such as one patient's, are held out together, and rows in time order
in blocks. The errors then rest on the number of groups, and a dozen give only a rough one. Check
under “Your data” that the right column was found.

**Two classes** get logistic fits in place of linear ones, and the Brier score in place of the
typical error. The talk treats only regression, so this is ours, and has none of its guarantees.

**Where it loses.** The orange estimators choose among the source's fits. If the target's average or
every slope has changed, none of those is right, and ridge regression usually wins. All predictors
here are linear, so a curved relation needs another model.
"""


def wait_for(study: Study) -> None:
    """A progress bar, until the `study` has its answer."""
    place = st.empty()
    for share in study.prepare(()):
        place.progress(share, "Fitting every subset, and trying every estimator…")
    place.empty()


def details(fit: TargetFit) -> None:
    """What was done to the data, and the two drawers under the answer."""
    with st.container(key="decision-notes"):
        st.text(" ".join(sentences(fit.study.notes)))
    drawer = page.drawer("Which features behave the same everywhere?", "subsets-open")
    if drawer.open:
        with drawer:
            _subsets(fit)
    drawer = page.drawer("What is invariance, and how is the answer worked out?", "method-open")
    if drawer.open:
        with drawer:
            st.markdown(_METHOD)


def _subsets(fit: TargetFit) -> None:
    study, n = fit.study, fit.n
    view.show(stability_scene(study, n), height=520 if study.stability else 140)
    st.download_button(
        "Every subset's tests, margin and change (CSV)",
        lambda: to_csv(report.subset_table(study, n)),
        "subsets.csv",
        "text/csv",
        on_click="ignore",
    )


def predictor(fit: TargetFit, encoding: str | None) -> None:
    """The predictor of `fit`. New rows are read in the `encoding` that was chosen for the data."""
    page.stage(3, "Take the predictor with you")
    left, right = st.columns(2, gap="large")
    with left:
        _coefficients(fit)
    with right:
        _predictions(fit, encoding)


def _coefficients(fit: TargetFit) -> None:
    study = fit.study
    st.markdown(describe.how_to_apply(study, fit.method))
    table = report.coefficient_table(
        study, study.all_n, fit.collection, recommended=fit.method, labelled=True
    )
    source = describe.label("source")
    shown = table[[*table.columns[:2], *([source] if source in table else [])]]
    page.table(shown, "coefficients")
    st.download_button(
        "Coefficients (CSV)",
        lambda: to_csv(fit.to_frame()),
        "coefficients.csv",
        "text/csv",
        on_click="ignore",
        type="primary",
        help="In full precision, with those of the other estimators after them.",
    )


def _predictions(fit: TargetFit, encoding: str | None) -> None:
    st.markdown(
        "**Predict for new rows.** Drop a file with the same features, in any order. "
        "You get it back with a prediction in each row."
    )
    intake, cache = _intake(), session.get_or_create("predictions", lambda: Cache(1))

    def predicted(file: File) -> tuple[pd.DataFrame, list[str]]:
        def predict() -> tuple[pd.DataFrame, list[str]]:
            rows = fit.predictor.predict(file.content, encoding=encoding)
            return report.prediction_table(fit.study, rows), describe.prediction_notes(rows)

        return cache.get((file, fit.study, fit.method, fit.collection), predict)

    def take(file: File) -> None:
        try:
            predicted(file)
        except InputError as error:
            page.keep_problem("new rows", f"{file.name}: {error}", intake.data)
        else:
            intake.data = intake.data.with_new_rows(file)

    uploads.drop_zone("new-rows", "Upload new rows", take, several=False)
    page.show_problem("new rows", intake.data)
    if (file := intake.data.new_rows) is None:
        return
    try:
        table, notes = predicted(file)
    except InputError as error:
        page.refuse(f"{file.name}: {error}")
        return
    if notes:
        st.warning("\n\n".join(map(literal, notes)))
    # The prediction and its remark come last in the file, where a preview would hide them.
    prediction, remark = table.columns[-2:]
    preview = table[[prediction, *table.columns[:-2], remark]].head(_PREVIEWED_ROWS)
    st.dataframe(preview, hide_index=True, placeholder="–", height=min(250, 38 + 35 * len(preview)))
    st.download_button(
        f"Predictions for {literal(file.name)} (CSV)",
        lambda: to_csv(table),
        f"{PurePath(file.name).stem}-predictions.csv",
        "text/csv",
        on_click="ignore",
        type="primary",
    )
