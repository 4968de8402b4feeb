"""When does invariance beat training on the target?"""

from paretoscope.ui.live import view
from paretoscope.ui.scenes.adaptation import adaptation_scene
from paretoscope.ui.shell import lesson, page, session

page.begin()
page.title(
    "Adapting with few samples",
    "When do models fitted on plentiful old data, the source, beat a fit to the target's few samples?",
)
view.show(adaptation_scene(session.workspace()))
lesson.show(
    idea=r"""
    You want to predict $Y$ from $d$ features. You have plenty of data from a **source**, and only $n$
    samples from a **target** in which something has shifted. Fitting one coefficient for each feature
    on those samples, **target only**, is safe but noisy. In the source you can instead fit one model
    for each subset of the features in some **collection**. These **candidates** have no noise, but the
    shift may have ruined them, unless their subset is **invariant**: $Y$ depends on it in the same way
    in both places. Choosing among a few candidates takes far fewer samples than fitting from scratch.

    Here $Y = X_1 + X_2 + \text{noise}$ has two effects, $X_3$ and $X_4$, and six more features are
    pure noise, so $d = 10$. A **shift** of strength $s$ multiplies the variance of $X_4$'s noise by
    $1 + s^2$. The subset $\{1,2,3,4\}$ is best in the source and decays with $s$; $\{1,2,3\}$ is
    invariant and nearly as good. An **estimator**, a rule that turns samples into a predictor, is not
    told which is which.

    We score an estimator by its **excess risk**: its mean squared error in the target, less that of
    the best linear predictor there. Divided by target only's, it is below 1 where the source helps.
    """,
    definition=r"""
    The **two-stage estimator** splits the target samples into halves of $n_1$ and $n_2$ rows. The
    talk names it and states its guarantees; *these steps are our reconstruction*.

    1. **Guard.** On the first half, whose features are the rows of $X$, find the coefficients $\hat\beta$
       with the least squared error, and estimate the noise variance $\hat\sigma^2$. A candidate with
       coefficients $\beta_I$ predicts differently by $\lVert X(\beta_I - \hat\beta)\rVert^2$, a sum of
       squares. Accept it if that, over $d\,\hat\sigma^2$, is below what a perfect candidate exceeds
       only 5% of the time (by the $F(d, n_1 - d)$ distribution). If none passes, return target only.
    2. **Localise.** On the second half, blend the $m$ candidates still left by
       **Q-aggregation**: choose weights that minimise the blend's error plus the weighted mean of
       its members' errors. Drop those whose mean squared distance from the blend exceeds
       $2\hat\sigma^2 \log(m/0.05)/n_2$, and repeat until none is dropped.

    **Shrinkage** is George's multiple shrinkage, our addition: it pulls the target-only fit toward
    each candidate, more strongly the nearer that one is. The baselines are the **source model** on
    all features, **ERM over subsets** (the candidate with the least error on the samples), plain
    **aggregation**, and the **oracle**, which is told the best candidate. The **detection rate** is the
    share of simulated runs in which the two-stage estimator ends with all its weight on invariant subsets.
    """,
    takeaway=r"""
    The talk reports three trends, and the view "the three trends" reads each off the curves.

    1. **Never worse than target only.** For our two-stage estimator this holds as a *rate*: its
       excess falls like $d/n$, but with no good candidate it can be a few times target only's. ERM
       has no guard, and stops improving altogether.
    2. **A middling shift is the hardest.** A small one does no harm, and a large one is easy to see.
       In between, a spoiled candidate costs something and still passes for a good one.
    3. **More samples detect a smaller shift.** The hump moves left as $n$ grows.

    The causal model, the collections and every number on this page are ours, not the paper's.
    """,
)
