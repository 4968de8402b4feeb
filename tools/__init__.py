"""Benchmarks and maintenance scripts. Run one with ``python -m tools.<name>``."""
