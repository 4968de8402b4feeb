"""Parts of a causal model, as text."""

from itertools import pairwise

from .scm import SCM


def path_text(scm: SCM, path: tuple[str, ...]) -> str:
    """Write a `path` from `open_path` with the arrows of `scm`, such as "shift → X4 ← Y"."""
    parts = ["shift", "→", path[0]]
    for previous, node in pairwise(path):
        parts += ["→" if previous in scm.parents(node) else "←", node]
    return " ".join(parts)
