"""What lies below the live view: the notes on the data, the downloads, and every subset."""

import streamlit as st

from paretoscope.core.environments import Study, describe, report
from paretoscope.core.spreadsheet import to_csv
from paretoscope.ui.shell import page


def section(study: Study, n: int, collection: str) -> None:
    """The results at the slider's n."""
    st.text("\n".join([describe.scoring(study), describe.ORACLE, *describe.notes(study)]))
    _coefficient_downloads(study, n, collection)
    drawer = page.drawer("Every subset's tests and margin, and the coefficients", "subsets-open")
    if drawer.open:
        with drawer:
            _tables(study, n, collection)


def _coefficient_downloads(study: Study, n: int, collection: str) -> None:
    target_rows = study.max_n + len(study.problem.held_out)
    with st.container(horizontal=True):
        st.download_button(
            f"Coefficients from {n:,} rows (CSV)",
            lambda: to_csv(report.coefficient_table(study, n, collection)),
            "coefficients.csv",
            "text/csv",
            on_click="ignore",
            type="primary",
        )
        st.download_button(
            f"Refitted on all {target_rows:,} rows (CSV)",
            lambda: to_csv(report.coefficient_table(study, None, collection)),
            "coefficients-all-rows.csv",
            "text/csv",
            on_click="ignore",
            help="The fit to put to use. It takes in the held-out rows too, so it has no score.",
        )


def _tables(study: Study, n: int, collection: str) -> None:
    subsets = report.subset_table(study, n)
    three_digits = st.column_config.NumberColumn(format="%.3g")
    formats = dict.fromkeys(subsets.columns[1:], three_digits)
    st.dataframe(subsets, hide_index=True, column_config=formats)
    st.download_button(
        "Subsets (CSV)", lambda: to_csv(subsets), "subsets.csv", "text/csv", on_click="ignore"
    )
    st.dataframe(report.coefficient_table(study, n, collection, labelled=True), hide_index=True)
