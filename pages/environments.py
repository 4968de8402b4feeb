"""Does invariance help on my data?"""

import streamlit as st

from paretoscope.core import InputError
from paretoscope.ui.live import view
from paretoscope.ui.scenes.environments import environments_scene, rows_used
from paretoscope.ui.sections.environments import reading, results, upload
from paretoscope.ui.shell import page, session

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
