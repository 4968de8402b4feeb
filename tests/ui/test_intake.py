from dataclasses import dataclass, field, replace

import pytest

from paretoscope.core import InputError
from paretoscope.ui.inputs import Inputs
from paretoscope.ui.intake import Intake


@dataclass(frozen=True)
class Files:
    names: dict = field(default_factory=dict)
    column: str = ""

    @property
    def example_key(self):
        return None if self.names else "example"

    @classmethod
    def example(cls, key):
        return cls()

    def inputs(self):
        return Inputs(self.link())

    def link(self):
        return {key: [name] for key, name in self.names.items()}

    def follow(self, link):
        (column,) = link["column"]
        if column == "missing":
            raise InputError("No such column.")
        return replace(self, column=column)


@pytest.fixture
def intake():
    return Intake(Files, "data", ["first", "second"], "example", link_failure="Not followed. ")


def unreadable():
    raise InputError("No numbers.")


def test_a_bad_file_keeps_the_data_and_is_reported_once(intake):
    before = intake.data
    assert not intake.adopt_file("{}.csv", unreadable)
    assert intake.data is before
    assert intake.take_problem() == "{}.csv: No numbers. The previous data is still shown."
    assert intake.take_problem() == ""


def test_a_link_applies_its_choices_or_says_why_not(intake):
    assert intake.follow({"column": ["a"]})
    assert intake.follow({"column": ["missing"]})
    assert (intake.data.column, intake.problem) == ("a", "Not followed. No such column.")


def test_a_link_waits_for_all_its_files(intake):
    link = {"first": ["a.csv"], "second": ["b.csv"], "column": ["x"]}
    assert not intake.follow(link)
    assert (intake.awaited_files(), intake.data.column) == (["a.csv", "b.csv"], "")
    intake.adopt(lambda: Files({"first": "a.csv"}))
    assert (intake.take_ready_link(), intake.link()) == ({}, link)
    intake.adopt(lambda: Files({"first": "a.csv", "second": "b.csv"}))
    assert (intake.take_ready_link(), intake.awaited_files()) == (link, [])
    assert intake.follow(link)
    assert intake.data.column == "x"


def test_another_file_ends_the_wait(intake):
    intake.follow({"first": ["a.csv"]})
    intake.adopt(lambda: Files({"first": "other.csv"}))
    assert (intake.take_ready_link(), intake.link()) == ({}, {"first": ["other.csv"]})
