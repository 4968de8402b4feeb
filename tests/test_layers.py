"""Imports run one way: app → pages → ui → core, and cli → ui, core."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]

# `paretoscope.core` would load `core` a second time, and the rest are not installed.
NOWHERE = {"paretoscope", "tests", "tools", "sklearn"}
FORBIDDEN = {
    "core": {"streamlit", "plotly", "ui", "pages", "cli", "app"},
    "ui/scenes": {"streamlit"},
    "ui": {"pages", "cli", "app"},
    "pages": {"cli"},
    "cli": {"pages", "app"},
}


def imports(source, package):
    """Yield (top-level name, is relative) for each import of a module in the given package."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from ((alias.name.split(".")[0], False) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            module = node.module.split(".") if node.module else ()
            yield from (((*base, *module, alias.name)[0], node.level > 0) for alias in node.names)


def imports_under(folder):
    """Yield (file, top-level name, is relative) for each import under a folder."""
    for path in sorted((ROOT / folder).rglob("*.py")):
        file = path.relative_to(ROOT)
        for name, relative in imports(path.read_bytes(), file.parent.parts):
            yield file.as_posix(), name, relative


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import os, plotly.io as io", [("os", False), ("plotly", False)]),
        ("def f():\n    from streamlit.web import cli", [("streamlit", False)]),
        ("from ..errors import InputError", [("core", True)]),
        ("from ...ui import theme", [("ui", True)]),
        ("from ... import pages", [("pages", True)]),
    ],
)
def test_every_form_of_import_is_seen(source, expected):
    assert list(imports(source, ("core", "tables"))) == expected


@pytest.mark.parametrize("layer", FORBIDDEN)
def test_a_layer_imports_nothing_above_it(layer):
    found = list(imports_under(layer))
    assert found, f"{layer} has no source files"
    forbidden = FORBIDDEN[layer] | NOWHERE
    assert [(file, name) for file, name, _ in found if name in forbidden] == []


def test_core_imports_itself_relatively():
    """Once installed it is `paretoscope.core`, and plain `core` does not exist."""
    found = imports_under("core")
    assert [file for file, name, relative in found if name == "core" and not relative] == []
