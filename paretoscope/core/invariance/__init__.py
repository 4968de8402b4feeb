"""Part II: causal models, invariance margins, and estimators that adapt to a target.

Each package uses only those above it:

- `models`: linear Gaussian causal models, their shifts and their exact risks.
- `estimators`: ways to fit a target's regression with the help of fits on a source.
- `candidates`: collections of feature subsets, their invariance tests and their margins.
- `experiment`: the estimators compared on simulated samples.
"""
