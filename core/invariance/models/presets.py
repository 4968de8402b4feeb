"""Small causal models, each of which makes one point. All are our own, not the talk's."""

from dataclasses import dataclass

from .scm import SCM, Shift

_FEATURES = tuple(f"X{number}" for number in range(1, 11))
_EDGES = (("X1", "Y", 1.0), ("X2", "Y", 1.0), ("Y", "X3", 0.5), ("Y", "X4", 0.2))


@dataclass(frozen=True)
class Preset:
    """A model in a menu, with one sentence on what it shows."""

    label: str
    scm: SCM
    summary: str


def default_scm() -> SCM:
    """The causal model that the pages open with.

    Y has the causes X1 and X2 and the effects X3 and X4. The features X5 to X10 are pure noise. In
    the target, the variance of X4's noise grows with the shift.

    Returns
    -------
    SCM
        The model Y = X1 + X2 + U, X3 = 0.5·Y + U3, X4 = 0.2·Y + U4.

    Examples
    --------
    >>> round(default_scm().best_linear_risk(0), 6)
    0.775194
    """
    return _variant(Shift("variance", "X4"))


def _variant(shift: Shift, *, more_edges: tuple[tuple[str, str, float], ...] = ()) -> SCM:
    """The default model's graph, with this shift."""
    return SCM(_FEATURES, _EDGES + more_edges, (shift,))


PRESETS = {
    "default": Preset("default model", default_scm(), "Y's child X4 gets noisier as s grows."),
    "regimes": Preset(
        "all three regimes",
        _variant(Shift("variance", "X4"), more_edges=(("Y", "X5", 0.1),)),
        "A nearly useless effect X5 puts several subsets almost level with the best.",
    ),
    "covariate": Preset(
        "covariate shift",
        _variant(Shift("variance", "X1")),
        "A cause of Y shifts, so a subset is invariant just if it holds that cause.",
    ),
    "child": Preset(
        "shifted child of Y",
        _variant(Shift("mean", "X3")),
        "Y's most telling effect, X3, drifts, so the best subset in the source fails in the target.",
    ),
    "hidden": Preset(
        "hidden confounder",
        SCM(
            _FEATURES,
            (*_EDGES[:3], ("H", "Y", 1.0), ("H", "X4", 1.0)),
            (Shift("variance", "X4"),),
            ("H",),
        ),
        "An unobserved H drives Y and X4. Using X4 lets its shift through to Y.",
    ),
    "response": Preset(
        "shift in Y itself",
        _variant(Shift("edge", "Y", "X1")),
        "Y's own mechanism changes, so no subset is invariant.",
    ),
}
