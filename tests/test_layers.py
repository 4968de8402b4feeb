"""The rules for imports, as docs/architecture.md states them."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "paretoscope"

# These are not installed with the package.
NOWHERE = ("core", "ui", "cli", "pages", "app", "tests", "tools")
FORBIDDEN = {
    "core": ("streamlit", "plotly", "paretoscope.ui", "paretoscope.cli"),
    "ui/scenes": ("streamlit", "paretoscope.ui.lessons"),
    "ui/lessons": ("streamlit",),
    "ui/export": ("streamlit",),
    "ui": ("paretoscope.cli",),
    "pages": ("paretoscope.cli",),
    "cli": (),
}


def imports(source, package):
    """Yield the full name of everything that a module in the given package imports when it runs."""
    tree = ast.parse(source)
    tree.body = [node for node in tree.body if not ast.unparse(node).startswith("if TYPE_CHECKING")]
    for node in ast.walk(tree):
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
        base = PACKAGE if (PACKAGE / folder).is_dir() else ROOT
        for path in sorted((base / folder).rglob("*.py")):
            module = ".".join(["paretoscope", *path.relative_to(base).with_suffix("").parts])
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


def surfaces():
    """What each package offers to the others: its `__all__`, for those that have one."""
    found = {}
    for path in [*PACKAGE.glob("core/*/**/__init__.py"), *PACKAGE.glob("ui/**/__init__.py")]:
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
                package = ".".join(["paretoscope", *path.parent.relative_to(PACKAGE).parts])
                found[package] = ast.literal_eval(node.value)
    return found


def test_a_package_is_used_only_through_the_names_that_it_offers():
    offered = surfaces()
    trespasses = [
        f"{module} imports {name}"
        for module, name in imports_under("core", "ui", "cli", "pages")
        for package, names in offered.items()
        if name.startswith(f"{package}.")
        and not is_within(module, package)
        and name.removeprefix(f"{package}.") not in names
    ]
    assert not trespasses, "\n".join(trespasses)


def test_no_two_packages_or_modules_import_each_other():
    """Within any one folder, its files and its sub-packages can be put in an order."""
    needs = {}
    for module, name in imports_under("core", "ui", "cli"):
        here, there = module.split("."), name.split(".")
        depth = next(
            (at for at, pair in enumerate(zip(here, there, strict=False)) if pair[0] != pair[1]), 0
        )
        if depth:
            needs.setdefault(".".join(here[: depth + 1]), set()).add(".".join(there[: depth + 1]))
    assert list(TopologicalSorter(needs).static_order())


def test_the_sentences_of_advice_only_read_records():
    computing = [
        name
        for _, name in imports_under("core/advice/describe")
        if name.startswith(("numpy", "scipy", "paretoscope.core.advice", "paretoscope.core.pareto"))
        and not is_within(name, "paretoscope.core.advice.describe")
    ]
    assert computing == []


def test_no_import_is_built_from_a_string():
    found = imports_under("core", "ui", "cli", "pages", "tools")
    assert [module for module, name in found if name.endswith("import_module")] == []
