import pytest

from paretoscope.core import InputError
from paretoscope.ui.workspace import Choices, Workspace

FILE = b"model,family,a,b,cost\nA,x,70,60,1\nB,y,80,70,9\nC,z,65,55,2\n"


def test_a_link_restores_the_choices():
    first = Workspace.read("t.csv", FILE).reread(model_column="family")
    first.choices = Choices(("b", "cost"), frozenset({"b"}), "rank")
    second = Workspace.read("t.csv", FILE).follow(first.link())
    assert second.choices == first.choices
    assert second.comparison().names == ("x", "y", "z")
    assert second.comparison().higher_is_better == (False, True)


def test_the_untouched_example_has_a_bare_link():
    assert Workspace.example().link() == {}


@pytest.mark.parametrize("link", [{"benchmarks": ["nope"]}, {"scale": ["cubic"]}])
def test_a_link_that_does_not_fit_changes_nothing(link):
    workspace = Workspace.read("t.csv", FILE)
    before = workspace.choices
    with pytest.raises(InputError, match=r"nope|cubic"):
        workspace.follow(link)
    assert workspace.choices == before


def test_the_front_is_found_once_for_each_choice():
    workspace = Workspace.read("t.csv", FILE)
    first = workspace.comparison()
    assert workspace.comparison() is first
    workspace.choices = Choices(("a",), frozenset())
    assert workspace.comparison().benchmarks == ("a",)
