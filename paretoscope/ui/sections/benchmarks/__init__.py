"""The sections of the /benchmarks page that lie outside its live view."""
