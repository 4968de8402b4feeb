"""Part II: causal models, invariance margins, and estimators that adapt to a target."""
