"""From a benchmark table to advice: risks, a shortlist, and the words that explain it."""
