import numpy as np

from paretoscope.core.examples import example_items, sample_digit
from paretoscope.ui.scenes.common.digits import DISTORTIONS, all_digits


def test_every_condition_has_words_and_its_own_digit_under_its_name():
    figure = all_digits("")
    assert (
        [label.text for label in figure.labels] == list(DISTORTIONS) == list(example_items().errors)
    )
    for label in figure.labels:
        top, left = int(-label.y), int(label.x - 4)
        drawn = figure.data[0]["z"][top : top + 8, left : left + 8]
        np.testing.assert_allclose(drawn, sample_digit(label.text), atol=0.006)
