"""The examples in core's docstrings give the results that they show."""

import doctest
import pkgutil
from importlib import import_module

import pytest

from paretoscope import core

MODULES = [
    import_module(found.name) for found in pkgutil.walk_packages(core.__path__, "paretoscope.core.")
]
WITH_EXAMPLES = [
    module
    for module in MODULES
    if any(test.examples for test in doctest.DocTestFinder().find(module))
]


@pytest.mark.parametrize("module", WITH_EXAMPLES, ids=lambda module: module.__name__)
def test_docstring_examples(module):
    assert doctest.testmod(module, optionflags=doctest.ELLIPSIS).failed == 0
