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
    opening = "In the worst case, " if is_worst else ""
    return (
        f"{opening}{model} trails <b>{model_name(held, pair.rival)}</b> by at most {t:g} on every "
        f"benchmark, yet loses {loss} to it on {target}."
    )


def violations_headline(held: HeldOut) -> str:
    found, target = held.study.violations, plain(held.target, 40)
    if not found.comparable:
        return "No model is as good as another on every benchmark, so monotonicity says nothing."
    share = coloured(f"{number(100 * found.share, 2)}&#37;", theme.ALERT)
    how_many = f"{found.count:,} ({share})" if found.count else "none"
    return (
        f"In {count(found.comparable, 'pair')}, one model is at least as good on every benchmark. "
        f"In {how_many} of them, it is worse on {target}."
    )


def subsets_headline(held: HeldOut) -> str:
    subsets = held.subsets
    first, last = (count(round(n), "violation") for n in subsets.violations.median[[0, -1]])
    if len(subsets.sizes) == 1:
        return f"The one other benchmark leaves {first}. Choose more benchmarks to see the count change."
    return (
        f"One benchmark typically leaves {first}, and all {subsets.sizes[-1]} leave "
        f"{coloured(last, theme.ALERT)}: adding a benchmark never adds one."
    )


def readouts(held: HeldOut, t: float) -> list[Readout]:
    return study_readouts(held.study, t, lambda loss: plain(held.amount(loss)))


def notes(held: HeldOut, view: str) -> list[str]:
    comparison, study = held.comparison, held.study
    better = "higher" if comparison.higher_is_better[-1] else "lower"
    notes = [
        f"This compares {count(len(comparison.names), 'model')} on "
        f"{count(len(held.benchmarks), 'benchmark')}. On {plain(held.target, 40)}, {better} is "
        "better. Noise in the scores can also cause violations."
    ]
    if comparison.left_out:
        notes.append(f"Left out for a missing score: {count(len(comparison.left_out), 'model')}.")
    if not held.shares_unit:
        notes.append(
            f"The target and t have different units, so the line {OMEGA} = t is not drawn."
        )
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
