"""The built-in tables. They are ordinary files, read just as an upload is."""

from dataclasses import dataclass
from pathlib import Path

from .digits import EXAMPLE_PATH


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
