"""The terms that this page brings in."""

TERMS = []
