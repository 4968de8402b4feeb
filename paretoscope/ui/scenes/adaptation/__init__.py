"""The full view of /adaptation: the estimators compared on simulated target samples."""
