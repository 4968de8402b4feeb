"""The distortions under which the digit classifiers were tested, and a digit to show them on.

Each takes a stack of images and a source of random numbers, and returns the distorted stack.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from paretoscope.core.errors import InputError
from paretoscope.core.pareto.readonly import read_only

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
