"""What lies below the live view: the treatments, the downloads, and every subset."""

import streamlit as st

from paretoscope.core.environments import Study, report, words
from paretoscope.core.spreadsheet import to_csv
from paretoscope.ui.shell import page


def section(study: Study, n: int, collection: str) -> None:
    """The results at the slider's n."""
    st.text("\n".join([words.split(study), words.ORACLE, *words.notes(study)]))
    everything = study.most + len(study.problem.held_out)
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
            f"Refitted on all {everything:,} rows (CSV)",
            lambda: to_csv(report.coefficient_table(study, None, collection)),
            "coefficients-all-rows.csv",
            "text/csv",
            on_click="ignore",
            help="The fit to put to use. It takes in the held-out rows too, so it has no score.",
        )
    drawer = page.drawer("Every subset's tests and margin, and the coefficients", "subsets-open")
    if not drawer.open:
        return
    with drawer:
        table = report.subset_table(study, n)
        digits = st.column_config.NumberColumn(format="%.3g")
        st.dataframe(table, hide_index=True, column_config=dict.fromkeys(table.columns[1:], digits))
        st.download_button(
            "Subsets (CSV)", lambda: to_csv(table), "subsets.csv", "text/csv", on_click="ignore"
        )
        fits = report.coefficient_table(study, n, collection)
        st.dataframe(fits.rename(columns=words.NAMES), hide_index=True)
