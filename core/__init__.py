"""`import core` in a checkout: the public names of `paretoscope.core`, where the code is."""

from paretoscope.core import *  # noqa: F403
from paretoscope.core import __all__ as __all__
