"""The full view of /rates: how many target samples each learner needs."""
