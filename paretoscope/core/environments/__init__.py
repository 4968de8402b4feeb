"""Part II applied to a user's regression data from several environments.

`fit_target` does all of it in one call. The work goes in these steps:

1. `data` reads one or two files, and `choices` gives each column its role.
2. `problem` cleans the numbers, with a note on each thing that it does.
3. A `study` tests the `subsets` of the features, and scores the `methods` on the target's folds.
4. `verdicts` says whether invariance helps and what to use. `fitting` adds the `predictor`.

`describe` turns records into sentences, and `report` turns a study into tables and JSON.
"""
