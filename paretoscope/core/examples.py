"""The built-in tables, which are read just as an upload is. See docs/reference/example.md."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from paretoscope import ROOT
from paretoscope.core.pareto.dominance import pareto_mask

from .arrays import Floats, Mask, read_only
from .errors import InputError
from .tables import BenchmarkTable, read_table

EXAMPLE_PATH = ROOT / "assets" / "example" / "digits.csv"
_ITEMS_PATH = EXAMPLE_PATH.with_name("digits_items.npz")


@dataclass(frozen=True)
class Example:
    title: str
    path: Path
    credit: str


EXAMPLES = {
    "llm": Example(
        "open language models",
        EXAMPLE_PATH.with_name("language_models.csv"),
        "The example's figures are from the ObsScaling project (ryoungj/ObsScaling, Apache-2.0). "
        "We kept well-known families, shortened the names and rounded the scores.",
    ),
    "digits": Example(
        "digit classifiers",
        EXAMPLE_PATH,
        "The example's classifiers were trained by us on Optical Recognition of Handwritten Digits "
        "(E. Alpaydin, 1998, UCI Machine Learning Repository).",
    ),
}


@dataclass(frozen=True, eq=False)
class LanguageModels:
    """`errors` has a row for each model and a column for each benchmark: 100 minus its score."""

    names: tuple[str, ...]
    benchmarks: tuple[str, ...]
    errors: Floats

    @property
    def behind_best(self) -> Floats:
        """How many points each model is behind each benchmark's best."""
        return self.errors - self.errors.min(axis=0)

    def on(self, benchmarks: Sequence[str]) -> Floats:
        """The errors on these benchmarks."""
        return self.errors[:, [self.benchmarks.index(name) for name in benchmarks]]

    def front(self, benchmarks: Sequence[str]) -> Mask:
        """Which models nothing dominates on these benchmarks."""
        return pareto_mask(self.on(benchmarks))


@cache
def language_models() -> LanguageModels:
    """The example's models that have every score, from the worst mean to the best.

    >>> language_models().errors.shape
    (60, 8)
    """
    table = read_table(EXAMPLES["llm"].path)
    scores = table.scores[table.benchmarks].dropna()
    scores = scores.iloc[np.argsort(scores.mean(axis=1).to_numpy(), kind="stable")]
    errors = read_only((100 - scores.to_numpy()).round(1))
    return LanguageModels(tuple(scores.index), tuple(scores.columns), errors)


@dataclass(frozen=True, eq=False)
class ExampleItems:
    """Which test image each model of the example got wrong, under each condition."""

    names: tuple[str, ...]
    """The models, in the order of the table's rows."""
    benchmarks: tuple[str, ...]
    """The conditions that are the table's columns."""
    targets: tuple[str, ...]
    """The conditions kept out of the table, to play the part of a new task."""
    errors: Mapping[str, Mask]
    """For each condition, a read-only array of models × items: true where the model is wrong."""

    def target_errors(self, task: str) -> Mask:
        """The `errors` on `task`. Raises `InputError` unless that is one of the `targets`."""
        if task not in self.targets:
            raise InputError(f"Unknown task {task!r}. Use one of {', '.join(self.targets)}.")
        return self.errors[task]


def example_table() -> BenchmarkTable:
    """Read the example's accuracies, in percent, just as an uploaded file is read.

    >>> example_table().scores.shape
    (210, 6)
    """
    return read_table(EXAMPLE_PATH)


@lru_cache(maxsize=1)
def example_items() -> ExampleItems:
    """Load the example's item-by-item results. All callers share one read-only record.

    >>> items = example_items()
    >>> items.targets
    ('dropout', 'bold', 'photo')
    >>> items.errors["photo"].shape
    (210, 1000)
    """
    with np.load(_ITEMS_PATH, allow_pickle=False) as stored:
        names, benchmarks, targets = (
            tuple(stored[key].tolist()) for key in ("names", "benchmarks", "targets")
        )
        bits = np.unpackbits(stored["packed_errors"], axis=2, count=int(stored["n_items"]))
    errors = read_only(bits.astype(bool))
    by_condition = dict(zip(benchmarks + targets, errors, strict=True))
    return ExampleItems(names, benchmarks, targets, MappingProxyType(by_condition))


# The conditions under which the digit classifiers were tested. Each takes a stack of images and a
# source of random numbers, and returns the distorted stack.


Images = NDArray[np.float64]  # items × 8 × 8, from 0 (paper) to 1 (ink)
Condition = Callable[[Images, np.random.Generator], Images]

# Under this seed the drawing stays legible in every condition.
_SEED = 3
# A 7 of our own, with the ink of each pixel from 0 to 9.
_DRAWING = """
    00000000
    09999990
    03334980
    00007920
    00029700
    00079200
    00297000
    00131000
"""


def clean(images: Images, rng: np.random.Generator) -> Images:
    """Leave the images as they are."""
    return images


def noise(images: Images, rng: np.random.Generator) -> Images:
    """Add Gaussian noise to every pixel."""
    return images + rng.normal(0, 0.35, images.shape)


def rotation(images: Images, rng: np.random.Generator) -> Images:
    """Turn each image by 15° to 30°, either way."""
    angles = rng.uniform(15, 30, len(images)) * rng.choice([-1, 1], len(images))
    pairs = zip(images, angles, strict=True)
    return np.array(
        [ndimage.rotate(x, angle, reshape=False, order=1, mode="nearest") for x, angle in pairs]
    )


def shift(images: Images, rng: np.random.Generator) -> Images:
    """Move each image by one pixel."""
    steps = rng.choice([(0, 1), (0, -1), (1, 0), (-1, 0)], len(images))
    pairs = zip(images, steps, strict=True)
    return np.array([ndimage.shift(x, step, order=0) for x, step in pairs])


def blur(images: Images, rng: np.random.Generator) -> Images:
    """Blur the images."""
    return ndimage.gaussian_filter(images, (0, 1.1, 1.1))


def occlusion(images: Images, rng: np.random.Generator) -> Images:
    """Erase a patch of 4 × 3 pixels."""
    covered = images.copy()
    for image in covered:
        row, column = rng.integers(0, 5), rng.integers(1, 5)
        image[row : row + 4, column : column + 3] = 0
    return covered


def dropout(images: Images, rng: np.random.Generator) -> Images:
    """Erase each pixel with probability 0.3."""
    return images * (rng.random(images.shape) > 0.3)


def bold(images: Images, rng: np.random.Generator) -> Images:
    """Widen the strokes by one pixel."""
    return ndimage.grey_dilation(images, size=(1, 1, 2))


def photo(images: Images, rng: np.random.Generator) -> Images:
    """Turn each image, then add a little blur and a little noise."""
    soft = ndimage.gaussian_filter(rotation(images, rng), (0, 0.5, 0.5))
    return soft + rng.normal(0, 0.15, images.shape)


BENCHMARK_CONDITIONS = (clean, noise, rotation, shift, blur, occlusion)
TARGET_CONDITIONS = (dropout, bold, photo)


@cache
def sample_digit(condition: str) -> Images:
    """Our drawing of a 7 under the `condition` of this name: 8 × 8 pixels, the top row first.

    >>> bool(sample_digit("bold").sum() > sample_digit("clean").sum())
    True
    """
    by_name = {one.__name__: one for one in BENCHMARK_CONDITIONS + TARGET_CONDITIONS}
    if condition not in by_name:
        raise InputError(f"Unknown condition {condition!r}. Use one of {', '.join(by_name)}.")
    drawing = np.array([[int(ink) for ink in row] for row in _DRAWING.split()]) / 9
    return read_only(by_name[condition](drawing[None], np.random.default_rng(_SEED))[0].clip(0, 1))
