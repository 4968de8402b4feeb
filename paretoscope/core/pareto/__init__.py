"""Pareto fronts and their covers, on arrays with one row a model and lower better."""
