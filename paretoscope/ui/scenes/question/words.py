"""What the opening page says about picking among all models, a few, or one."""

from paretoscope.core.examples import REPETITIONS, Outcome
from paretoscope.core.phrases import count
from paretoscope.ui import theme
from paretoscope.ui.markup import coloured

# The keys are the sign of the gain from picking among a few.
_VERDICTS = {
    1: "Here, fewer is better.",
    0: "That is too close to call.",
    -1: "Here, the short list does worse.",
}
NOTE = (
    f"Excess risk is how much more often your choice errs than the best model, averaged over "
    f"{REPETITIONS} draws of the samples."
)


def headline(everything: Outcome, few: Outcome, n: int) -> str:
    all_name = coloured(f"all {everything.size}", theme.MUTED)
    few_name = coloured(f"just {few.size}", theme.COVER)
    verdict = _VERDICTS[int(few.gain_over(everything).sign)]
    return (
        f"With {count(n, 'sample')}, the excess risk is <b>{100 * everything.mean:.1f}</b> points if "
        f"you choose among {all_name} models, and <b>{100 * few.mean:.1f}</b> among {few_name}. {verdict}"
    )
