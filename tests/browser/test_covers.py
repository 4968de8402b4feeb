import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("address", ["/covers?p=1&K=3&t=0.2", "/density?K=3&t=0.2"])
def test_the_slider_for_t_has_no_dead_part(visit, address):
    user = visit(address)

    def press(key):
        user.slider("t").press(key)
        shown = user.settle().value("t")
        expect(user.headline).to_contain_text(f"t = {shown}")
        return float(shown)

    assert float(user.value("t")) > press("ArrowLeft") > press("ArrowLeft")
    assert 0.02 < press("Home") < press("ArrowRight")
