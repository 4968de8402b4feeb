"""How far did the candidates shrink?"""

from paretoscope.ui.live import view
from paretoscope.ui.scenes.answers import answers_scene
from paretoscope.ui.shell import lesson, page, session

page.begin()
page.title(
    "The two answers",
    "Benchmarks (I) and invariance (II) each leave a short list, and the target's samples choose from it.",
)
view.show(answers_scene(session.workspace()))
lesson.show(
    idea="""
    **With benchmarks,** the list is made before you see the target. Drop each model that another
    beats on every benchmark, keep a few that come close to all the rest, and try only those.

    **With invariance,** each candidate is a model fitted on the source data with one subset of the
    features. Half of the target's samples throw out the candidates that clearly do not fit. The
    other half choose among the rest, or blend those that they cannot tell apart.
    """,
    definition=r"""
    Both sides have $n$ samples from the target. A model's **excess risk**, or extra error, is its
    risk there less that of the best model.

    The **front** holds the models that no other beats on every benchmark. The **cover** is a part of
    it such that each front model has a member at most the **tolerance** $t$ behind it on every
    benchmark. The **winner** is the member with the fewest mistakes on the samples. A trade-off is
    **proper** if no small loss on one benchmark would buy a large gain on another.

    The **shift** $s$ says how much noisier one feature is in the target than in the source. A subset
    is **accepted** if its model is close to a fit on the target's samples, as judged by a statistical
    test, and **chosen** if it has weight in the final model. This is the **two-stage estimator**. If
    it accepts nothing, it fits the target's samples alone.
    """,
    takeaway="""
    Where many trade-offs are proper, many models are serious rivals: the cover is large, and choosing
    takes more samples. Where the shift is large, the subsets that it breaks fail visibly, so a good
    invariant one is easier to find. These two lessons are the talk's. Neither shortcut is free: a
    cover can leave out the best model, and a moderate shift can pass the test unseen.
    """,
)
