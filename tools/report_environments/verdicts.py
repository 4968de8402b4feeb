"""How often the verdict is right on simulated data, and how well it states the error."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from paretoscope.core.environments.verdicts import WORTHWHILE

from .simulation import CAUSES, FRESH_DRAWS, FRESH_ROWS, SOURCE_ROWS, Design, Run, Shift, run, world
from .tables import share, table

Size = tuple[int, int | Literal["all"]]
SIZES: tuple[Size, ...] = ((30, "all"), (150, "all"), (600, 30))
"""The target's rows, and n."""
SHIFTS = {
    "none": Shift(),
    "intercept": Shift(intercept=1.0),
    "every slope": Shift(slopes=0.5),
    "effects 2 × noisier": Shift(effect_noise=2.0),
    "effects 6 × noisier": Shift(effect_noise=6.0),
    "the same, t noise": Shift(effect_noise=6.0, has_heavy_tails=True),
}


def section(runs: int) -> str:
    """The report's part on the verdict, from this many `runs` of each setting."""
    results = {
        (name, size): [
            run(world(shift, Design(size[0]), at * runs + seed), n=size[1]) for seed in range(runs)
        ]
        for at, (name, shift) in enumerate(SHIFTS.items())
        for size in SIZES
    }
    answers = table(
        ["shift", *(f"{rows} rows, n = {n}" for rows, n in SIZES), "wrong yes", "wrong no"],
        ([name, *_answers([results[name, size] for size in SIZES])] for name in SHIFTS),
    )
    errors = table(
        [
            "target rows",
            "stated ÷ true",
            "by shift",
            "lowest measured ÷ true",
            "95% interval holds",
        ],
        (_errors(size, [results[name, size] for name in SHIFTS]) for size in SIZES),
    )
    return f"""## The verdict

The response is the sum of {CAUSES} normal causes, each with slope 0.7, and noise of variance 1. Two more
features are its effects: the response plus noise. The source has {SOURCE_ROWS} rows, and all rows are
independent. A cell has the percentages of yes / can't tell / no in {runs} data sets, and the true gain: the
share of the best plain estimator's mean squared error that the best one with subsets saves, on {FRESH_DRAWS}
fresh draws of n rows scored on {FRESH_ROWS:,}. A yes is wrong if that is at most 0, and a no if it is above
{WORTHWHILE:.0%}. Those two columns are for the line's worst cell.

{answers}

The next table has the predictor's expected mean squared error against its true one, as a ratio of
means. "Lowest measured" is what would be stated with no allowance for choosing the winner.

{errors}"""


def _answers(by_size: Sequence[Sequence[Run]]) -> list[str]:
    cells, wrong = [], []
    for runs in by_size:
        helped, gains = (np.array([vars(r)[key] for r in runs]) for key in ("helped", "true_gain"))
        shares = (f"{100 * np.mean(helped == each):.0f}" for each in ("yes", "can't tell", "no"))
        cells.append(f"{' / '.join(shares)} ({round(100 * np.median(gains))}%)".replace("-", "−"))
        wrong.append([(helped == "yes") & (gains <= 0), (helped == "no") & (gains > WORTHWHILE)])
    return [*cells, *(share(max(flags, key=np.mean)) for flags in zip(*wrong, strict=True))]


def _errors(size: Size, by_shift: Sequence[Sequence[Run]]) -> list[str]:
    stated, lowest, true = (
        np.array([np.mean([getattr(each, key) for each in runs]) for runs in by_shift])
        for key in ("stated_error", "lowest_error", "true_error")
    )
    return [
        str(size[0]),
        f"{(stated / true).mean():.2f}",
        f"{(stated / true).min():.2f} to {(stated / true).max():.2f}",
        f"{(lowest / true).mean():.2f}",
        share(each.is_covered for runs in by_shift for each in runs),
    ]
