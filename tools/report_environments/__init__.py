"""Measure /environments: python -m tools.report_environments FOLDER rewrites its page of results."""
