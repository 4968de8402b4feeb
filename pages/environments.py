"""Does invariance help on my data? In three stages: the data, the answer, the predictor."""

import streamlit as st

from paretoscope.core import InputError
from paretoscope.ui.live import view
from paretoscope.ui.scenes.environments import environments_scene, fit_of
from paretoscope.ui.sections import environments
from paretoscope.ui.shell import page, session

page.begin()
intake = environments.reading(
    "Does invariance help on my data?",
    "Drop in rows from several sites, see what carries over to a new one, and [predict](#stage-3).",
)
dataset = intake.data

with st.container(key="list-options"):
    page.stage(2, "The answer")
if dataset.is_waiting:
    st.markdown("The answer depends on the question above, and appears once that is settled.")
    page.stop(intake.link())
try:
    scene = environments_scene(session.workspace(), dataset)
except InputError as error:
    page.refuse(error)
    page.stop(intake.link())
environments.wait_for(dataset.study)
values = view.show(scene, link=intake.link(), rerun_page=True)
fit = fit_of(dataset, values)
environments.details(fit)

environments.predictor(fit, dataset.encodings()["encoding"])
