"""What a practitioner would do with scikit-learn: ridge or logistic regression, tuned on grouped folds."""

import warnings

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from paretoscope.core.arrays import Indices

_PENALTIES = np.geomspace(1e-2, 1e3, 6)


def peer(rows: pd.DataFrame, unit: Indices, fresh: pd.DataFrame) -> float:
    """The mean squared error on `fresh` rows, with the penalty that five folds of whole units prefer.

    The response is the column y. If it has only 0 and 1, the model is logistic.
    """
    X, y, new = rows.drop(columns="y"), rows["y"], fresh.drop(columns="y")
    are_classes = bool(y.isin([0, 1]).all())
    if are_classes and min(len(set(unit[y == each])) for each in (0, 1)) < 2:
        return float(((fresh["y"] - y.mean()) ** 2).mean())
    search = GridSearchCV(
        make_pipeline(StandardScaler(), LogisticRegression() if are_classes else Ridge()),
        {"logisticregression__C": 1 / _PENALTIES} if are_classes else {"ridge__alpha": _PENALTIES},
        scoring=lambda model, X, y: -float(((_predict(model, X) - y) ** 2).mean()),
        cv=GroupKFold(min(5, len(set(unit)))),
    )
    with warnings.catch_warnings(action="ignore"):  # A fold may lack a class.
        search.fit(X, y, groups=unit)
    return float(((_predict(search, new) - fresh["y"]) ** 2).mean())


def _predict(model: GridSearchCV, X: pd.DataFrame) -> np.ndarray:
    return model.predict_proba(X)[:, 1] if hasattr(model, "predict_proba") else model.predict(X)
