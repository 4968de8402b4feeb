"""Part II applied to a user's data from several environments.

`fit_target` does all of it in one call. The work goes in these steps:

1. `data` reads one or two files, `choices` gives each column its role, and `classes` says whether
   the response is a number or a class.
2. `cleaning` leaves out what cannot be used, with a note on each thing that it does. `units` finds
   the rows that must be held out together, and `problem` shuffles those.
3. A `study` tests the `subsets` of the features, and scores the `methods` on the target's folds.
   Only `losses` knows least squares from logistic regression.
4. `verdicts` says whether invariance helps and what to use. `fitting` adds the `predictor`.

`describe` turns records into sentences, and `report` turns a study into tables and JSON.
"""
