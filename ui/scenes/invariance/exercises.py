"""Exercises on invariant subsets and their margins."""

from paretoscope.core.invariance.candidates import MarginStructure, margin_structure, subset_name
from paretoscope.core.phrases import number
from paretoscope.ui.settings import Values
from paretoscope.ui.study.exercise import Exercise, Finding, compared

from .model import study_of

_MILD = 1.0


def _structure(values: Values) -> MarginStructure:
    study = study_of(values)
    return margin_structure(study.scm, study.subsets, values["s"])


def _best(values: Values) -> Finding:
    structure = _structure(values)
    names = [subset_name(subset) for subset in structure.subsets]
    risks = ", ".join(f"{number(structure.risks[at])} for {names[at]}" for at in structure.ladder)
    return Finding(names[structure.best], f"The target risks are {risks}.")


def _regime(values: Values) -> Finding:
    mild, strong = _structure({**values, "s": _MILD}), _structure(values)
    before, after = mild.regime(values["n"]), strong.regime(values["n"])
    return Finding(
        compared(after.number, before.number),
        f"The second margin goes from {number(mild.margin(2))} to {number(strong.margin(2))}, and "
        f"regime {before.number} ({before.words}) gives way to regime {after.number} ({after.words}).",
    )


def _response(values: Values) -> Finding:
    study = study_of(values)
    stable, total = sum(study.invariant), len(study.subsets)
    return Finding(
        {0: "none", total: "all"}.get(stable, "some"),
        f"{stable} of the {total} subsets are invariant, and even the best has excess risk "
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
        _best,
        "An effect of Y tells you about Y, and is safe to use while its mechanism stays put. The "
        "fit on all four still trusts X4 as much as it did in the source.",
    ),
    Exercise(
        "A larger shift",
        "In the model “all three regimes”, several subsets are nearly level. Keep n = 100 and "
        f"raise s from {_MILD:g} to 4. What happens to the guarantee?",
        {"more": "it gets weaker", "same": "it stays the same", "less": "it gets stronger"},
        {"model": "regimes", "s": 4.0, "n": 100, "view": "map"},
        _regime,
        "The shift pushes the subsets that use X4 far behind, where few samples expose them. "
        "Only one close rival is left, and choosing it by mistake costs little.",
    ),
    Exercise(
        "When Y itself shifts",
        "Now the shift changes how strongly X1 acts on Y. Which subsets are invariant?",
        {"all": "all of them", "some": "those that leave X1 out", "none": "none"},
        {"model": "response", "s": 3.0},
        _response,
        "The shift points straight into Y, so no feature can block its path. Leaving X1 out does "
        "not help: its effect then counts as noise, and that noise has grown.",
    ),
)
