"""Model space beside risk space: dominance, the front, and which trade-offs are proper."""

from functools import partial

from paretoscope.core.pareto.tradeoffs import proper_share
from paretoscope.ui.frame import Frame
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common import fronts
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import words
from .figures import smooth_panels, table_panels
from .selection import select, smooth_models, table_models
from .settings import page_settings


def tradeoffs_scene(workspace: Workspace) -> Scene:
    return Scene("tradeoffs", page_settings(workspace), partial(_draw, workspace))


def _draw(workspace: Workspace, values: Values, quick: bool) -> Frame:
    if values["front"] == "table":
        comparison = workspace.comparison()
        models = workspace.memo("tradeoffs", lambda: table_models(comparison))
        selection = select(models, values["limit"], values["model"])
        panels = table_panels(selection, comparison, values)
        share = float(selection.proper.mean())
    else:
        shape = fronts.shape_of(values)
        models, share = smooth_models(shape), proper_share(shape, values["limit"])
        selection = select(models, values["limit"], values["model"])
        panels = smooth_panels(selection, values)
    return Frame(
        panels,
        headline=words.headline(selection),
        readouts=words.readouts(selection, share),
        notes=words.notes(selection, is_drawn_front=values["front"] == "drawn"),
        stops={"model": sorted([*models.front.tolist(), *models.beaten.tolist()])},
        follow={} if selection.picked == values["model"] else {"model": selection.picked},
        columns=(1, 1.4, 1)[: len(panels)],
    )
