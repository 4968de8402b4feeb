"""The controls of the opening page."""

from paretoscope.ui.scenes.common.funnel import task_choice
from paretoscope.ui.settings import Setting, Slider

N_STOPS = (3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 150, 200, 300, 500)


def page_settings() -> list[Setting]:
    return [Slider("n", "Samples n from the new task", N_STOPS, default=8), task_choice()]
