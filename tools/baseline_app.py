"""The trivial page that speeds are measured against: a live view of one line, a round trip a frame."""

import numpy as np
import streamlit as st

from paretoscope.ui import plot, theme
from paretoscope.ui.assets import ASSETS
from paretoscope.ui.frame import Figure, Frame
from paretoscope.ui.live import view
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Slider, Values, steps
from paretoscope.ui.shell import session


def draw(values: Values, quick: bool) -> Frame:
    x = np.linspace(0, 1, 100)
    layout = plot.plane(plot.axis("x", (0, 1)), plot.axis("y", (0, 1)))
    return Frame({"line": Figure("A line", [plot.line(x, values["t"] * x, theme.FRONT)], layout)})


st.set_page_config(layout="wide")
st.html(ASSETS / "shell.css")
session.begin_run("baseline")
view.show(
    Scene("baseline", [Slider("t", "t", steps(0.0, 1.0, 0.005), default=0.5)], draw),
    works_ahead=False,
)
