"""The rules for imports, as docs/architecture.md states them."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]

# The short names would load a module a second time, and the others are not installed.
NOWHERE = ("core", "ui", "cli", "pages", "app", "tests", "tools", "sklearn")
FORBIDDEN = {
    "core": ("streamlit", "plotly", "paretoscope.ui", "paretoscope.cli"),
    "ui/scenes": ("streamlit",),
    "ui/export": ("streamlit",),
    "ui": ("paretoscope.cli",),
    "pages": ("paretoscope.cli",),
    "cli": (),
}


def imports(source, package):
    """Yield the full name of everything that a module in the given package imports."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parts = package.split(".")
            base = parts[: len(parts) - node.level + 1] if node.level else []
            module = node.module.split(".") if node.module else []
            yield from (".".join([*base, *module, alias.name]) for alias in node.names)


def imports_under(*folders):
    """Yield (the importing module, the imported name) for each import under these folders."""
    for folder in folders:
        for path in sorted((ROOT / folder).rglob("*.py")):
            module = ".".join(["paretoscope", *path.relative_to(ROOT).with_suffix("").parts])
            for name in imports(path.read_bytes(), module.rpartition(".")[0]):
                yield module, name


def is_within(name, package):
    return f"{name}.".startswith(f"{package}.")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import os, plotly.io as io", ["os", "plotly.io"]),
        ("def f():\n    from streamlit.web import cli", ["streamlit.web.cli"]),
        ("from ..errors import InputError", ["paretoscope.core.errors.InputError"]),
        ("from ... import ui", ["paretoscope.ui"]),
    ],
)
def test_every_form_of_import_is_seen(source, expected):
    assert list(imports(source, "paretoscope.core.tables")) == expected


@pytest.mark.parametrize("layer", FORBIDDEN)
def test_a_layer_imports_nothing_above_it(layer):
    found = list(imports_under(layer))
    assert found, f"{layer} has no source files"
    forbidden = FORBIDDEN[layer] + NOWHERE
    assert [pair for pair in found if any(is_within(pair[1], name) for name in forbidden)] == []
