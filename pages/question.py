"""What is the question, and why does it matter?"""

from paretoscope.ui.live import view
from paretoscope.ui.scenes.question import question_scene
from paretoscope.ui.shell import lesson, navigation, page, session

page.begin()
page.title(
    "How far can the candidates shrink?",
    "You have a set H of trained models, a new task, and a few samples from it to pick one model by.",
)
view.show(question_scene(session.workspace()))
lesson.show(
    idea="""
    Suppose that you can ask each model for predictions, but cannot look inside it, merge it with
    another or train it further. All that you can do is choose. You care about one new task, the
    **target**, and not about the worst task imaginable. The obvious way is to try every model on
    your samples and keep the one with the fewest mistakes. But among many models and few samples,
    some poor model will be lucky. A shorter list gives luck fewer chances, at the risk of leaving
    out the best model.

    What could justify a shorter list is the plentiful data from other tasks, the **sources**. Above,
    the models read handwritten digits, the sources are test sets called **benchmarks**, and each new
    task distorts the digits in a way that no benchmark does. Try all three: the short list does not
    always win.
    """,
    definition=r"""
    $H$ is the set of candidate models, and $R_Q(h)$ is the risk of model $h$ on the target $Q$: here
    its error rate, in percentage points. From $n$ samples of $Q$ you pick a model $\hat h$. Picking
    the one with the lowest risk on the samples is **empirical risk minimisation**, or ERM. The pick's
    **excess risk**, the extra error in the picture, is

    $$
    \mathcal{E}_Q(\hat h) = R_Q(\hat h) - \min_{h \in H} R_Q(h) .
    $$

    If you search only a part $H'$ of $H$, this has two parts: how far the best of $H'$ is behind the
    best of $H$, and how far your pick is behind the best of $H'$. Shrinking $H'$ can only raise the
    first, and tends to lower the second. The question is the talk's; the example is ours.
    """,
    takeaway="""
    The sources help only if something ties them to the target. Part I assumes that a model which is
    better on every benchmark is better on the target too. Part II assumes that the way in which some
    of the inputs predict the outcome stays the same. Both ask how small a list that allows.
    """,
)
navigation.link_to("tradeoffs", "**Next:** trade-offs and the Pareto front →")
