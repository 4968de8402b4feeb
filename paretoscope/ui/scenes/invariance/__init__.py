"""The full view of /invariance: a causal graph to edit, and the margins of its feature subsets."""
