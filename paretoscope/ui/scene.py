"""A scene: declared settings, and a pure function from their values to a frame."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from uuid import uuid4

from paretoscope.core import InputError

from .frame import Frame
from .markup import plain
from .settings import ZOOM, Setting, Slider, Values, resolve

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Scene:
    """A picture with controls. The app, the exports and the tests all work from this declaration."""

    key: str
    """A name of its own, under which a visitor's values are remembered."""
    settings: Sequence[Setting]
    draw: Callable[[Values, bool], Frame]
    """Called as `draw(values, quick)`. While a slider is held, `quick` allows a rougher frame."""
    _: KW_ONLY
    answer_first: bool = False
    """Put the headline above the controls."""
    prepare: Callable[[Values], Iterator[float]] | None = None
    """Does the slow work behind a full frame in short steps, yielding the share done after each.

    It only fills caches that `draw` reads. The quick frame is shown meanwhile, with the progress,
    and the work is dropped as soon as a control moves.
    """
    token: str = field(default_factory=lambda: uuid4().hex, compare=False)
    """Frames that the browser keeps are good for as long as this stays the same."""
    is_shared: bool = False
    """Whether the server keeps its frames for all visitors, under the `token`."""

    def on_built_in(self, data: str | None) -> "Scene":
        """This scene with its frames shared, if it draws nothing but the built-in `data` so named."""
        return self if data is None else replace(self, token=f"{self.key} {data}", is_shared=True)

    @property
    def linked(self) -> Sequence[Setting]:
        """All that a link says about the picture: the settings, and the zoom, which no frame depends on."""
        return (*self.settings, ZOOM)

    def frame(self, given: Values | None = None, *, quick: bool = False) -> Frame:
        """The frame for these values, with defaults for the rest."""
        return self.draw(resolve(self.settings, given or {}), quick)

    def frame_or_sentence(self, given: Values, *, quick: bool = False) -> Frame:
        """Like `frame`, but a failure becomes the frame's warning, so that the controls stay on the page."""
        try:
            return self.frame(given, quick=quick)
        except InputError as error:
            return Frame(warning=plain(error))
        except Exception:
            _log.exception("Scene %s failed", self.key)
            return Frame(
                warning="This picture could not be drawn, through a fault of Paretoscope's. "
                "Move a slider or press Reset; the server's log has the details."
            )

    def slider(self, key: str) -> Slider | None:
        """The slider with this key, if the scene has one."""
        for setting in self.settings:
            if setting.key == key and isinstance(setting, Slider):
                return setting
        return None
