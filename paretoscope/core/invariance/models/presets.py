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
    "default": Preset("noisier effect", default_scm(), "X4, an effect of Y, gets noisier."),
    "regimes": Preset(
        "all three regimes",
        _variant(Shift("variance", "X4"), more_edges=(("Y", "X5", 0.1),)),
        "X4 gets noisier, and a nearly useless X5 puts several subsets almost level.",
    ),
    "covariate": Preset(
        "covariate shift",
        _variant(Shift("variance", "X1")),
        "X1, a cause of Y, varies more widely.",
    ),
    "child": Preset(
        "shifted child of Y",
        _variant(Shift("mean", "X3")),
        "X3, an effect or “child” of Y, drifts upward.",
    ),
    "hidden": Preset(
        "hidden confounder",
        SCM(
            _FEATURES,
            (*_EDGES[:3], ("H", "Y", 1.0), ("H", "X4", 1.0)),
            (Shift("variance", "X4"),),
            ("H",),
        ),
        "An unobserved H causes both Y and X4, and X4 gets noisier.",
    ),
    "label": Preset(
        "label shift",
        SCM(_FEATURES, (("Y", "X1", 1.0), ("Y", "X2", 1.0), *_EDGES[2:]), (Shift("mean", "Y"),)),
        "Y drifts upward, and all four features are its effects.",
    ),
    "response": Preset(
        "concept shift",
        _variant(Shift("edge", "Y", "X1")),
        "X1 acts more strongly on Y.",
    ),
}
