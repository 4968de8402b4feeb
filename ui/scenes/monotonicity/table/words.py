"""What the page says about a table with one column held out as the target."""

from paretoscope.core.advice.monotone import HeldOut
from paretoscope.core.pareto.monotonicity import Neighbourhood
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.monotonicity.words import OMEGA, study_readouts


def model_name(held: HeldOut, row: int, limit: int = 32) -> str:
    return plain(held.comparison.names[row], limit)


def modulus_headline(held: HeldOut, around: Neighbourhood, t: float) -> str:
    pair, target = around.pair, plain(held.target, 40)
    is_worst = pair.model == held.study.attaining(t).model
    if pair.loss == 0:
        who = "No front model loses" if is_worst else f"{model_name(held, pair.model)} never loses"
        return f"{who} on {target} to a model that is at most t = {t:g} better on every benchmark."
    model = coloured(model_name(held, pair.model), theme.FRONT)
    loss = coloured(plain(held.amount(pair.loss)), theme.TARGET)
    opening = "The worst case: " if is_worst else ""
    return (
        f"{opening}{model} is nowhere more than {t:g} behind "
        f"<b>{model_name(held, pair.rival)}</b>, yet loses {loss} to it on {target}."
    )


def violations_headline(held: HeldOut) -> str:
    found, target = held.study.violations, plain(held.target, 40)
    if not found.comparable:
        return "No model is as good as another on every benchmark, so monotonicity says nothing."
    share = coloured(f"{number(100 * found.share, 2)}&#37;", theme.ALERT)
    how_many = f"{found.count:,} ({share})" if found.count else "none"
    return (
        f"Of {count(found.comparable, 'pair')} in which one model is no worse on any benchmark, "
        f"it is worse on {target} in {how_many}."
    )


def subsets_headline(held: HeldOut) -> str:
    subsets = held.subsets
    first, last = (count(round(n), "violation") for n in subsets.violations.median[[0, -1]])
    if len(subsets.sizes) == 1:
        return f"The one other benchmark leaves {first}. Choose more to see what K changes."
    return (
        f"One benchmark leaves {first} (the median), and all {subsets.sizes[-1]} leave "
        f"{coloured(last, theme.ALERT)}: adding a benchmark never adds one."
    )


def readouts(held: HeldOut, t: float) -> list[Readout]:
    return study_readouts(held.study, t, lambda loss: plain(held.amount(loss)))


def notes(held: HeldOut, view: str) -> list[str]:
    comparison, study = held.comparison, held.study
    better = "higher" if comparison.higher_is_better[-1] else "lower"
    notes = [
        f"{count(len(comparison.names), 'model')} on {count(len(held.benchmarks), 'benchmark')}; "
        f"{better} is better on {plain(held.target, 40)}. Noise in the scores also causes "
        "violations."
    ]
    if comparison.left_out:
        notes.append(f"Left out for a missing score: {count(len(comparison.left_out), 'model')}.")
    if not held.shares_unit:
        notes.append(f"The target's unit is not t's, so the line {OMEGA} = t is not drawn.")
    if study.upper.thinned:
        notes.append(
            f"The table is too large for every pair: {OMEGA} tries the target's best models and a "
            "sample of the others as rivals, so its true value may be higher."
        )
    if study.violations.thinned:
        sample = count(study.violations.n_models, "model")
        notes.append(f"Violations and the lower modulus are those of a sample of {sample}.")
    if view == "subsets" and held.subsets.thinned:
        notes.append(f"These curves use a sample of {count(held.subsets.n_models, 'model')}.")
    return notes
