"""The detail behind the answer. A drawer stays shut, and costs nothing, until it is opened."""

import streamlit as st

from paretoscope.core import TargetFit
from paretoscope.core.environments import describe, report
from paretoscope.core.spreadsheet import to_csv
from paretoscope.ui.live import view
from paretoscope.ui.scenes.environments import stability_scene
from paretoscope.ui.shell import page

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


def section(fit: TargetFit) -> None:
    """What was done to the data, and the two drawers under the answer."""
    with st.container(key="decision-notes"):
        st.text(" ".join(describe.study_notes(fit.study)))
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
