"""A program written against a release keeps working. released_interface.json lists what it may use."""

import ast
import dataclasses
import inspect
import json
from pathlib import Path

import pytest

from paretoscope import core
from paretoscope.ui.registry import page_at
from paretoscope.ui.workspace import Workspace
from tests.support.advice import run_cli

RELEASED = json.loads(Path(__file__).with_name("released_interface.json").read_text("utf-8"))


@pytest.mark.parametrize(("name", "signature"), RELEASED["functions"].items())
def test_a_function_keeps_its_arguments_and_their_defaults(name, signature):
    old = ast.parse(f"def function{signature}: ...").body[0].args
    now = inspect.signature(getattr(core, name)).parameters
    positional = [argument.arg for argument in old.args]
    assert list(now)[: len(positional)] == positional
    assert all(now[each].kind is inspect.Parameter.POSITIONAL_OR_KEYWORD for each in positional)

    defaults = dict(zip(reversed(positional), reversed(old.defaults), strict=False))
    defaults |= dict(zip((each.arg for each in old.kwonlyargs), old.kw_defaults, strict=True))
    for argument, default in defaults.items():
        assert now[argument].default == ast.literal_eval(default)
    added = now.keys() - {*positional, *defaults}
    assert all(now[each].default is not inspect.Parameter.empty for each in added)


@pytest.mark.parametrize(("name", "attributes"), RELEASED["classes"].items())
def test_a_class_keeps_its_attributes(name, attributes):
    record = getattr(core, name)
    fields = dataclasses.fields(record) if dataclasses.is_dataclass(record) else ()
    assert set(attributes.split()) <= {*dir(record), *(field.name for field in fields)}


@pytest.mark.parametrize(("command", "flags"), RELEASED["flags"].items())
def test_a_command_keeps_its_flags(capsys, command, flags):
    assert set(flags.split()) <= set(run_cli(capsys, *command.split(), "--help").out.split())


@pytest.mark.parametrize(("path", "parameters"), RELEASED["pages"].items())
def test_a_page_keeps_its_address_and_parameters(path, parameters):
    page = page_at(path)
    settings = page.scene(Workspace.example()).settings if page.scene else ()
    assert set(parameters.split()) <= {setting.key for setting in settings}


@pytest.mark.parametrize("name", [name for name in core.__all__ if name.islower()])
def test_a_public_function_documents_every_parameter_and_has_an_example(name):
    function = getattr(core, name)
    lines = inspect.getdoc(function).splitlines()
    headings = {word.strip() for line in lines for word in line.partition(" :")[0].split(",")}
    assert set(inspect.signature(function).parameters) <= headings
    assert any(line.startswith(">>>") for line in lines)
