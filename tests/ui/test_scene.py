import pytest

from paretoscope.core import InputError
from paretoscope.ui.scene import Scene


@pytest.mark.parametrize(
    ("error", "shown"), [(InputError("<b>no"), "&lt;b&gt;no"), (KeyError(), "could not be drawn")]
)
def test_a_failing_scene_is_a_sentence(error, shown):
    def draw(values, quick):
        raise error

    assert shown in Scene("failing", [], draw).frame_or_sentence({}).warning
