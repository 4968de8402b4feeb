"""Measure `fit_mixture` on a folder of real tables: python -m tools.report_mixture FOLDER.

It rewrites the results in docs/maths/mixtures.md. `tools.corpus` says what the folder holds.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from paretoscope.core import InputError, fit_mixture, recommend
from tools.corpus import DOCS, as_given, folds, markdown, read_corpus, replace_results

_MIN_MODELS = 24
_FOLDS = 12
_DRAWS = 5
_SIZE = 3


def trials(scores: pd.DataFrame, n_known: int) -> Iterator[list[float]]:
    """The regrets with equal weights, the fit's, and the fit's where it predicts; and if it does."""
    rng = np.random.default_rng(0)
    for rest, hidden in folds(scores, _FOLDS):
        for _ in range(_DRAWS):
            known = hidden.sample(n_known, random_state=rng)
            try:
                fit = fit_mixture(as_given(rest), known)
            except InputError:
                continue  # These models all score alike.
            others, unseen = as_given(rest.drop(known.index)), hidden.drop(known.index)
            lists = (
                recommend(others, _SIZE, weights=weights, scale=fit.comparison.scale).models
                for weights in (None, fit.weights)
            )
            equal, fitted = (
                100 * (unseen.max() - unseen[one].max()) / np.ptp(hidden) for one in lists
            )
            yield [equal, fitted, fitted if fit.predicts else equal, fit.predicts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    corpus = read_corpus(parser.parse_args().folder).values()
    tables, rows = [scores for scores in corpus if len(scores) >= _MIN_MODELS], []
    for n_known in (8, 16):
        by_table = np.array([np.mean(list(trials(one, n_known)), axis=0) for one in tables])
        equal, fitted, offered, predicts = by_table.mean(axis=0)
        regrets = [f"{one:.2f} ({one / equal:.2f} ×)" for one in (fitted, offered)]
        worse = f"{int((by_table[:, 1] > by_table[:, 0]).sum())} of {len(tables)}"
        rows.append([n_known, f"{equal:.2f}", *regrets, f"{predicts:.0%}", worse])
    header = ["models known", "equal weights", "fitted", "fitted only where it predicts"]
    lines = markdown([*header, "it predicts", "tables where fitted is worse"], rows)
    replace_results(DOCS / "maths" / "mixtures.md", lines)
    print(*lines, sep="\n")


if __name__ == "__main__":
    main()
