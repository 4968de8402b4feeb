"""Any scene with `st.slider` and `st.plotly_chart`, which the live view is measured against."""

from urllib.parse import parse_qsl, urlsplit

import orjson
import streamlit as st

from paretoscope.ui.frame import Figure, to_json
from paretoscope.ui.registry import page_at
from paretoscope.ui.scene import Scene


@st.fragment
def show(case: str, scene: Scene, given: dict[str, str], key: str) -> None:
    slider = scene.slider(key)
    assert slider is not None
    at = st.slider(case, 0, len(slider.stops) - 1, 0)
    frame = scene.frame({**given, key: slider.stops[at]}, quick=True)
    st.text(frame.headline)
    figures = {name: panel for name, panel in frame.panels.items() if isinstance(panel, Figure)}
    for column, (name, figure) in zip(st.columns(len(figures)), figures.items(), strict=True):
        # `meta` tells the benchmark which value a picture shows.
        content = {"data": figure.data, "layout": {**figure.layout, "meta": f"{case} {at}"}}
        column.plotly_chart(orjson.loads(to_json(content)), key=name)


st.set_page_config(layout="wide")
if case := st.text_input("An address and a slider, as in /covers?K=3#t"):
    address = urlsplit(case)
    scene = page_at(address.path).build_scene()
    show(case, scene, dict(parse_qsl(address.query)), address.fragment)
