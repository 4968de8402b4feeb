"""Does invariance help on my data? In three stages: the data, the answer, the predictor."""

import streamlit as st

from paretoscope.core import InputError
from paretoscope.ui.live import view
from paretoscope.ui.scenes.environments import environments_scene, fit_of
from paretoscope.ui.sections.environments import drawers, predictor, questions, reading, upload
from paretoscope.ui.shell import page, session

page.begin()
upload.follow_link()
intake = upload.intake()
dataset = intake.data

heading, drop_zone = st.columns([3, 2], vertical_alignment="center")
with heading:
    page.title(
        "Does invariance help on my data?",
        "Drop in rows from several sites, see what carries over to a new one, and [predict](#stage-3).",
    )
with drop_zone:
    upload.uploader()
upload.messages()
reading.section(dataset)
is_waiting = questions.section(dataset)

with st.container(key="list-options"):
    page.stage(2, "The answer")
if is_waiting:
    st.markdown("The answer depends on the question above, and appears once that is settled.")
    st.stop()
try:
    scene = environments_scene(session.workspace(), dataset)
except InputError as error:
    page.refuse(error)
    st.stop()
values = view.show(scene, link=intake.link(), rerun_page=True)
fit = fit_of(dataset, values)
drawers.section(fit)

predictor.section(fit, dataset.encodings()["encoding"])
