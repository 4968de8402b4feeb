"""Where the ideas come from, and which results are ours."""

import streamlit as st

from paretoscope.ui.shell import page

SOURCES = """
## The talk and its two papers

Paretoscope follows the slides of Fanny Yang's talk **Transfer learning with benchmarks and causal
invariance** (ETH Zurich). The talk presents two papers:

- **Part I.** T. Wegel, F. Di Gennaro, G. So and F. Yang, *Hedging on the Frontier: Learning New Tasks
  with Few Samples*. ICML 2026, arXiv 2605.30997.
- **Part II.** J. Kostin, K. Jalaldoust, E. Bareinboim, S. Kpotufe and F. Yang, *How Useful is Causal
  Invariance for Domain Adaptation in Finite-Sample Settings?* Preprint, arXiv 2606.12680.

**We have not read the papers' texts**, only a transcript of the slides, which state much informally.
What we call ours may also be in the papers, or differ from them. Its faults are not the authors'.

## Which results are whose

Every number and picture in the app is computed by Paretoscope. None is taken from the talk.

| Page | The talk's | Ours |
|---|---|---|
| [Trade-offs](tradeoffs) | Dominance, the front, and proper against improper trade-offs \
| The formula for the gain-to-loss ratio; the families of fronts; the two dials |
| [Monotonicity](monotonicity) | Monotonicity; the upper modulus ω̄; ω̄(t) ≤ t for mixtures; \
nearly monotone targets | The floor; the lower modulus; the targets' formulas; \
[the counterexample](monotonicity?target=patch) to “ω̄(0) = 0 implies monotone”, which one slide suggests |
| [Covers](covers) | t-Pareto sets; their best member loses at most ω̄(t); the two naïve covers and their \
faults; more proper trade-offs make a harder problem | How all three covers are built; the cover constant; \
that the flat front is the hardest only for two benchmarks |
| [Density](density) | The limit μ exists, with most mass where the normal is near (1, …, 1) \
| The formulas for μ and for the cover's size, checked numerically; that the limit sets in late |
| [Rates](rates) | Pareto ERM and Pareto exponential weights; their bound and fast rate, up to constants; \
that some learner passes the floor | The bound's constants; the temperatures; adaptive ERM; the sampling; \
the simplex cover as a stand-in for Mansour et al.'s method; that a Pareto cover loses on one-sided targets |
| [Hedging](hedging) | That curved fronts allow a fast rate, which the talk names and does not present \
| The whole example: the three models, both learners and their rates |
| [Margins](invariance) | Invariant subsets; the margins; regimes 1 and 2, and that their conditions are \
necessary | The causal models; the guard's rule; the factor σ² in τ; regime 3 |
| [Adaptation](adaptation) | That a two-stage estimator has these guarantees; the three trends \
| The estimator's steps, which are our reconstruction; adding shrinkage; the collections; that “never worse” \
holds for our version only as a rate |
| [Choose a model](benchmarks), [Environments](environments) | The ideas above \
| Everything practical: the recommended list and its bound, the test plan, the back-test, the advice |

## Other ideas

These are credited by name. We have not checked them against their original texts.

- **As the talk cites them:** Hanneke and Kpotufe (2024), for the modulus with one benchmark; Mansour,
  Mohri, Suresh and Wu (2021) and Xiong, Guo and Cai (2023), for targets that are mixtures.
- **Geoffrion's** proper efficiency is behind our gain-to-loss ratio, and **Hoeffding's** inequality gives
  our bound its constants.
- **Multiple shrinkage** is George's (Annals of Statistics, 1986).
- **Invariant causal prediction**, **Q-aggregation** and **d-separation** (the rule for open paths) are
  established methods. So is the **additive ε-indicator**, which we call a list's radius.

## Data and software

The example of language models is made from the figures of the *ObsScaling* project (ryoungj/ObsScaling,
Apache-2.0). The example of digits holds the results of classifiers that we trained on *Optical Recognition of
Handwritten Digits* (E. Alpaydin, 1998, UCI Machine Learning Repository), as bundled with scikit-learn.
The images are not included. The manual credits the public data behind its own measurements.

Paretoscope runs on NumPy, SciPy with the HiGHS solver, Streamlit and Plotly.
"""

page.begin()
page.title("Sources", "Where the ideas come from, and which results are the talk's and which ours.")
with st.container(key="reference"):
    st.markdown(SOURCES)
