"""Exercises on invariant subsets and their margins."""

from paretoscope.core.invariance.candidates import MarginStructure, margin_structure, subset_name
from paretoscope.core.phrases import number
from paretoscope.ui.settings import Values
from paretoscope.ui.study.exercise import Exercise, Finding, compared

from .scenario import scenario_of

_MILD_SHIFT = 1.0


def _structure(values: Values) -> MarginStructure:
    scenario = scenario_of(values)
    return margin_structure(scenario.scm, scenario.subsets, values["s"])


def _best_subset(values: Values) -> Finding:
    structure = _structure(values)
    names = [subset_name(subset) for subset in structure.subsets]
    risks = ", ".join(
        f"{number(structure.risks[index])} for {names[index]}" for index in structure.ladder
    )
    return Finding(names[structure.best], f"The target risks are {risks}.")


def _change_of_regime(values: Values) -> Finding:
    mild, strong = _structure({**values, "s": _MILD_SHIFT}), _structure(values)
    before, after = mild.regime(values["n"]), strong.regime(values["n"])
    return Finding(
        compared(after.number, before.number),
        f"The second margin goes from {number(mild.margin(2))} to {number(strong.margin(2))}, and "
        f"regime {before.number} ({before.words}) gives way to regime {after.number} ({after.words}).",
    )


def _invariant_subsets(values: Values) -> Finding:
    scenario = scenario_of(values)
    invariant, total = sum(scenario.invariant), len(scenario.subsets)
    return Finding(
        {0: "none", total: "all"}.get(invariant, "some"),
        f"{invariant} of the {total} subsets are invariant, and even the best has excess risk "
        f"{number(_structure(values).best_excess)}.",
    )


EXERCISES = (
    Exercise(
        "Which subset survives?",
        "X1 and X2 cause Y, and X3 and X4 are its effects. A shift of s = 6 makes X4 much noisier. "
        "Which subset's source fit has the least risk in the target?",
        {
            "{1,2}": "the causes, {1,2}",
            "{1,2,3}": "the causes and X3, {1,2,3}",
            "{1,2,3,4}": "all four, {1,2,3,4}",
        },
        {"s": 6.0, "subset": "1-2-3"},
        _best_subset,
        "An effect of Y tells you about Y, and is safe to use while its mechanism stays put. The "
        "fit on all four still trusts X4 as much as it did in the source.",
    ),
    Exercise(
        "A larger shift",
        "In the model “all three regimes”, several subsets are nearly level. Keep n = 100 and "
        f"raise s from {_MILD_SHIFT:g} to 4. What happens to the guarantee?",
        {"more": "it gets weaker", "same": "it stays the same", "less": "it gets stronger"},
        {"model": "regimes", "s": 4.0, "n": 100, "view": "map"},
        _change_of_regime,
        "The shift pushes the subsets that use X4 far behind, where few samples expose them. "
        "Only one close rival is left, and choosing it by mistake costs little.",
    ),
    Exercise(
        "When Y itself shifts",
        "Now the shift changes how strongly X1 acts on Y. Which subsets are invariant?",
        {"all": "all of them", "some": "those that leave X1 out", "none": "none"},
        {"model": "response", "s": 3.0},
        _invariant_subsets,
        "The shift points straight into Y, so no feature can block its path. Leaving X1 out does "
        "not help: its effect then counts as noise, and that noise has grown.",
    ),
)
