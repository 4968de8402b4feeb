"""Below the answer: the detail behind it, and stage 3, the predictor to take away."""

from dataclasses import dataclass
from pathlib import PurePath

import pandas as pd
import streamlit as st

from paretoscope.core import InputError, TargetFit
from paretoscope.core.caching import Cache
from paretoscope.core.environments import describe, report
from paretoscope.core.notes import sentences
from paretoscope.core.spreadsheet import to_csv
from paretoscope.core.tables import File
from paretoscope.ui.live import view
from paretoscope.ui.markup import literal
from paretoscope.ui.scenes.environments import stability_scene
from paretoscope.ui.shell import page
from paretoscope.ui.shell.uploads import drop_zone

_NEW_ROWS = "environments-new-rows"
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

Rows are taken to be independent. For a time series, or several rows from one person, these errors
are too hopeful.
"""


@dataclass(frozen=True)
class _NewRows:
    """An uploaded file, with its latest predictions."""

    file: File
    cache: Cache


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


def forget_new_rows() -> None:
    """Drop the file of new rows, which means nothing to other data."""
    st.session_state.pop(_NEW_ROWS, None)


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
    drop_zone("new-rows", "Upload new rows", _take_file, several=False)
    new_rows: _NewRows | None = st.session_state.get(_NEW_ROWS)
    if new_rows is None:
        return
    file = new_rows.file

    def predict() -> tuple[pd.DataFrame, list[str]]:
        predictions = fit.predictor.predict(file.content, encoding=encoding)
        return report.prediction_table(fit.study, predictions), describe.prediction_notes(
            predictions
        )

    try:
        table, notes = new_rows.cache.get((fit.study, fit.method, fit.collection), predict)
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


def _take_file(file: File) -> None:
    st.session_state[_NEW_ROWS] = _NewRows(file, Cache(1))
