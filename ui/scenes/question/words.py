"""What the opening page says about picking among all models, a few, or one."""

from paretoscope.core.examples import REPETITIONS, Outcome
from paretoscope.core.phrases import count
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured

# The keys are the sign of the gain from picking among a few.
_VERDICTS = {
    1: "Here, fewer is better.",
    0: "Here, that is a tie within the noise.",
    -1: "Here, shrinking cost more than it saved.",
}
NOTE = f"Our digit classifiers; means of {REPETITIONS} resamples of real test items."


def headline(everything: Outcome, few: Outcome, n: int) -> str:
    all_name = coloured(f"all {everything.size}", theme.MUTED)
    few_name = coloured(f"just {few.size}", theme.COVER)
    verdict = _VERDICTS[int(few.gain_over(everything).sign)]
    return (
        f"With {count(n, 'sample')}, the pick among {all_name} ends "
        f"<b>{100 * everything.mean:.1f}</b> points behind the best model, and the pick among "
        f"{few_name} ends <b>{100 * few.mean:.1f}</b> behind. {verdict}"
    )


def readouts(n_models: int, task: str, n: int) -> list[Readout]:
    return [
        Readout("Models that you can query", str(n_models), "but not merge or fine-tune"),
        Readout("One given target", f"“{task}”", "not the worst case", theme.TARGET),
        Readout("Evidence from it", count(n, "sample"), "to pick the best by"),
    ]
