"""Stage 3: the predictor to take away, as coefficients and as predictions for new rows."""

from dataclasses import dataclass
from pathlib import PurePath

import pandas as pd
import streamlit as st

from paretoscope.core import InputError, TargetFit
from paretoscope.core.caching import Cache
from paretoscope.core.environments import describe, report
from paretoscope.core.spreadsheet import to_csv
from paretoscope.core.tables import File
from paretoscope.ui.markup import literal
from paretoscope.ui.shell import page
from paretoscope.ui.shell.drop_zone import drop_zone

_NEW_ROWS = "environments-new-rows"
_PREVIEWED_ROWS = 100


@dataclass(frozen=True)
class _NewRows:
    """An uploaded file, with its latest predictions."""

    file: File
    cache: Cache


def section(fit: TargetFit, encoding: str | None) -> None:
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
