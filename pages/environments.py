"""Does invariance help on my data?"""

import streamlit as st

from paretoscope.core import InputError
from paretoscope.ui.live import view
from paretoscope.ui.scenes.environments import environments_scene, rows_used
from paretoscope.ui.sections.environments import reading, results, upload
from paretoscope.ui.shell import lesson, page, session

page.begin()
upload.follow_link()
intake = upload.intake()

heading, drop_zone = st.columns([3, 2], vertical_alignment="center")
with heading:
    page.title(
        "Does invariance help on my data?",
        "Upload regression data (one row a sample) with an environment column.",
    )
with drop_zone:
    upload.uploader()
upload.messages()
reading.section(intake.data)

try:
    study = intake.data.study
except InputError as error:
    page.refuse(error)
    st.stop()

scene = environments_scene(session.workspace(), intake.data)
values = view.show(scene, link=intake.link(), rerun_page=True)
results.section(study, rows_used(study, values), values["collection"])

lesson.show(
    idea="""
    You have many rows from some *source* environments and only $n$ from the *target*, where you
    want to predict. A regression on the $n$ rows alone is noisy, and the source's regression may
    lean on a feature that behaves differently in the target. So fit one regression on the source
    for each subset of the features, and spend the $n$ rows on choosing among those.
    """,
    definition=r"""
    A subset $I$ is **invariant** if the response, given the features in $I$, has the same law in
    every environment. Its test asks whether the residuals look alike everywhere, and a p-value
    below 0.05 rejects it. The result is **inconclusive** if some subsets pass but share no
    feature; that differs from **every subset rejected**, where no linear fit is stable.

    With $h_I$ the source's fit on $I$, $R$ the mean squared error in the target and $I^*$ the
    best subset, the **margin** is $\Delta_I = R(h_I) - R(h_{I^*})$, and $\Delta_{(1)}$ is the
    runner-up's. Here both come from the $n$ rows. The same rows pick the leader, so with few of
    them the margins look larger than they are.

    The **two-stage** estimator discards subsets that half the rows contradict and narrows down the
    rest on the other half. The talk names it; the details are our reconstruction. **Shrinkage**,
    our addition, pulls the target's own fit toward the subsets that agree with it. *ERM* takes the
    leading subset and *aggregation* a blend, both unchecked. Shading covers 8 in 10 draws of rows.
    """,
    takeaway="""
    Invariance helps where the blue or green curve lies below both *target only* and the *source
    model*. It need not: with a mild shift the source model is hard to beat, and with no good
    subset the two-stage estimator can lose to the target's own fit. Rows are taken to be
    independent; for a time series or repeated measurements these errors are too hopeful.
    """,
)
