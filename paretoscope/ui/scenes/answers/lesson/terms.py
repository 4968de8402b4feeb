"""The terms that this page brings in: none, since it only sums up."""

from paretoscope.ui.study.lesson import Term

TERMS: list[Term] = []
