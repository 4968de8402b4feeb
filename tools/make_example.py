"""Remake the built-in example: ``python -m tools.make_example``.

Trains ten kinds of small classifier, each under 21 choices of training augmentation, on 797 of
scikit-learn's digits, and records which of the other 1,000 each one gets wrong under nine test
conditions.
"""

import argparse
import csv
import itertools
import warnings
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, clone
from sklearn.datasets import load_digits
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from paretoscope.core.examples import BENCHMARK_CONDITIONS, TARGET_CONDITIONS, Condition, Images

SEED = 0
OUTPUT = Path(__file__).resolve().parents[1] / "assets" / "example"


# A model's name holds the short names of its augmentations.
AUGMENTATIONS: dict[str, Condition] = dict(
    zip(("noise", "rot", "shift", "blur", "occl"), BENCHMARK_CONDITIONS[1:], strict=True)
)
KINDS: dict[str, BaseEstimator] = {
    "SVM": SVC(C=5),
    "kNN": KNeighborsClassifier(3),
    "MLP": MLPClassifier((64,), learning_rate_init=0.01, max_iter=60, random_state=SEED),
    "Forest": RandomForestClassifier(40, random_state=SEED),
    "Extra": ExtraTreesClassifier(40, random_state=SEED),
    "Tree": DecisionTreeClassifier(random_state=SEED),
    "Logit": LogisticRegression(max_iter=200),
    "LDA": LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.1),
    "QDA": QuadraticDiscriminantAnalysis(reg_param=0.03),
    "Bayes": GaussianNB(var_smoothing=0.1),
}


def features(images: Images, condition: Condition, split: str) -> NDArray[np.float64]:
    """Apply a condition, with random numbers of its own, and flatten the images."""
    rng = np.random.default_rng([SEED, zlib.crc32(f"{split} {condition.__name__}".encode())])
    return condition(images, rng).clip(0, 1).reshape(len(images), -1)


def recipes() -> dict[str, tuple[str, ...]]:
    """Name each set of augmentations: none, any two or any three.

    No model gets all five, so that each has a weakness and no single one stands for the rest.
    """
    sets = (chosen for size in (0, 2, 3) for chosen in itertools.combinations(AUGMENTATIONS, size))
    return {"+".join(chosen) or "plain": chosen for chosen in sets}


def measure() -> tuple[list[str], NDArray[np.bool_]]:
    """Train every model; return the names and the errors (conditions × models × items)."""
    digits = load_digits()
    train, test, train_labels, test_labels = train_test_split(
        digits.images / 16, digits.target, test_size=1000, stratify=digits.target, random_state=SEED
    )
    originals = features(train, BENCHMARK_CONDITIONS[0], "train")
    copies = {name: features(train, change, "train") for name, change in AUGMENTATIONS.items()}
    tests = [
        features(test, condition, "test") for condition in BENCHMARK_CONDITIONS + TARGET_CONDITIONS
    ]

    names, errors = [], []
    for (kind, template), (recipe, chosen) in itertools.product(KINDS.items(), recipes().items()):
        parts = [originals, *(copies[name] for name in chosen)]
        model = clone(template).fit(np.vstack(parts), np.tile(train_labels, len(parts)))
        names.append(f"{kind} · {recipe}")
        errors.append([model.predict(items) != test_labels for items in tests])
    return names, np.array(errors).swapaxes(0, 1)


def write(folder: Path, names: list[str], errors: NDArray[np.bool_]) -> None:
    """Write the table of accuracies and the item-by-item errors."""
    benchmarks = [condition.__name__ for condition in BENCHMARK_CONDITIONS]
    accuracies = 100 * (1 - errors[: len(benchmarks)].mean(axis=2).T)
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "digits.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["model", *benchmarks])
        for name, row in zip(names, accuracies, strict=True):
            writer.writerow([name, *(f"{value:.2f}" for value in row)])
    np.savez_compressed(
        folder / "digits_items.npz",
        names=np.array(names),
        benchmarks=np.array(benchmarks),
        targets=np.array([condition.__name__ for condition in TARGET_CONDITIONS]),
        n_items=errors.shape[2],
        packed_errors=np.packbits(errors, axis=2),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Remake the built-in example.")
    parser.add_argument("--output", type=Path, default=OUTPUT, help="folder to write to")
    folder = parser.parse_args().output
    with threadpool_limits(1), warnings.catch_warnings():
        # The networks are stopped early on purpose, to keep the run short.
        warnings.simplefilter("ignore", ConvergenceWarning)
        names, errors = measure()
    write(folder, names, errors)
    print(f"Wrote {len(names)} models × {errors.shape[2]} items to {folder}")


if __name__ == "__main__":
    main()
