"""The full view of /monotonicity: what the benchmarks say about a new task."""
