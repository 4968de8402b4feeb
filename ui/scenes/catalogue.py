"""Each page's scene, by the page's URL path. A scene's module is imported when it is first needed."""

from collections.abc import Callable
from importlib import import_module

from paretoscope.ui.scene import Scene
from paretoscope.ui.workspace import Workspace


def _builder(module: str) -> Callable[[Workspace], Scene]:
    def build(workspace: Workspace) -> Scene:
        return getattr(
            import_module(f"paretoscope.ui.scenes.{module.replace('shortlist', 'benchmarks')}"),
            f"{module}_scene",
        )(workspace)

    return build


SCENES = {
    "": _builder("home"),
    "question": _builder("question"),
    "tradeoffs": _builder("tradeoffs"),
    "monotonicity": _builder("monotonicity"),
    "covers": _builder("covers"),
    "density": _builder("density"),
    "rates": _builder("rates"),
    "invariance": _builder("invariance"),
    "adaptation": _builder("adaptation"),
    "answers": _builder("answers"),
    "benchmarks": _builder("shortlist"),
    "environments": _builder("environments"),
}
