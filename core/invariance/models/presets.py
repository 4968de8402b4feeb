"""Small causal models, each of which makes one point. All are our own, not the talk's."""

from dataclasses import dataclass, replace

from .scm import SCM, Shift

_FEATURES = tuple(f"X{number}" for number in range(1, 11))
_EDGES = (("X1", "Y", 1.0), ("X2", "Y", 1.0), ("Y", "X3", 0.5), ("Y", "X4", 0.2))


@dataclass(frozen=True)
class Preset:
    label: str
    scm: SCM
    point: str


def default_scm() -> SCM:
    """Y has the causes X1 and X2 and the effects X3 and X4. X4's noise shifts; X5 to X10 are noise.

    >>> round(default_scm().best_linear_risk(0), 6)
    0.775194
    """
    return SCM(_FEATURES, _EDGES, (Shift("variance", "X4"),))


def _changed(*shifts: Shift, edges: tuple[tuple[str, str, float], ...] = ()) -> SCM:
    hidden = ("H",) if any("H" in edge for edge in edges) else ()
    return replace(default_scm(), edges=_EDGES + edges, shifts=shifts, hidden=hidden)


PRESETS = {
    "default": Preset("default model", default_scm(), "Y's child X4 gets noisier as s grows."),
    "regimes": Preset(
        "all three regimes",
        _changed(Shift("variance", "X4"), edges=(("Y", "X5", 0.1),)),
        "A nearly useless effect X5 puts several subsets almost level with the best.",
    ),
    "covariate": Preset(
        "covariate shift",
        _changed(Shift("variance", "X1")),
        "A cause of Y shifts, so a subset is invariant just if it holds that cause.",
    ),
    "child": Preset(
        "shifted child of Y",
        _changed(Shift("mean", "X3")),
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
        _changed(Shift("edge", "Y", "X1")),
        "Y's own mechanism changes, so no subset is invariant.",
    ),
}
