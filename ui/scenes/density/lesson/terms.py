"""The terms that this page brings in."""

from paretoscope.ui.study.lesson import Term

TERMS = [
    Term("Limiting density", r"\mu", "How a cover's models are spread as t falls to 0."),
    Term("Normal", r"\nu", "The arrow of length 1 at right angles to the front."),
    Term("Simplex", "", "A segment, a triangle, or their like in more dimensions.", "K=3"),
    Term("Lean", "", "How much a front point favours a benchmark. Leans add up to 1.", "K=3"),
    Term("Kolmogorov distance", "", "The largest difference of two running shares.", "view=limit"),
]
