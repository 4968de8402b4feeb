"""Part II: causal models, invariance margins, and estimators that adapt to a target.

Each module uses only those above it:

- `models`: linear Gaussian causal models, their shifts and their exact risks.
- `estimators`: ways to fit a target's regression with the help of fits on a source.
- `candidates`: collections of feature subsets, and their invariance tests.
- `margins`: how far each candidate is behind the best.
- `experiment`: the estimators compared on simulated samples. `single_run` follows one sample.
"""
