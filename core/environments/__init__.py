"""Regression data from several environments: file → clean arrays → study → words."""
