from unittest.mock import Mock

import pytest

from paretoscope.ui.frame import Frame
from paretoscope.ui.live import view
from paretoscope.ui.memory import Memory
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Choice, Slider, steps

T = Slider("t", "t", steps(0.0, 1.0, 0.1), default=0.5, shared=True)
SHAPE = Choice("shape", "Shape", {"a": "A", "b": "B"}, default="a")


def scene(key="one"):
    return Scene(key, [T, SHAPE], lambda values, quick: Frame())


def test_only_shared_settings_carry_over():
    memory = Memory()
    memory.change(scene("one"), {"t": 0.2, "shape": "b"})
    assert memory.values(scene("two")) == {"t": 0.2, "shape": "a", "zoom": ""}


def test_a_link_decides_every_setting_but_no_link_decides_none():
    memory = Memory()
    memory.change(scene(), {"shape": "b"})
    memory.open_link(scene(), {"other": "1"})
    assert memory.values(scene())["shape"] == "b"
    memory.open_link(scene(), {"t": "0.1"})
    assert memory.values(scene()) == {"t": 0.1, "shape": "a", "zoom": ""}


def test_a_stop_of_a_tour_resets_even_without_settings():
    memory = Memory()
    memory.change(scene(), {"shape": "b"})
    memory.open_link(scene(), {}, reset=True)
    assert memory.values(scene())["shape"] == "a"


def test_a_change_is_kept_if_another_run_ends_the_one_that_took_its_request(monkeypatch):
    memory, request = Memory(), {"ticket": "a-1", "changes": {"shape": "b"}}
    monkeypatch.setattr(view.session, "memory", lambda: memory)
    monkeypatch.setattr(view.frames, "end_warm_up", Mock(side_effect=InterruptedError))
    with pytest.raises(InterruptedError):
        view._fragment.__wrapped__(scene(), None, Mock(key="live", last_request=lambda: request))
    assert (memory.last_ticket, memory.values(scene())["shape"]) == ({"live": "a-1"}, "b")
