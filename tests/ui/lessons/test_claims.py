"""What each step says must hold at every stop of its controls.

A step's fixed words may only say what holds for the whole sweep. All else belongs in its frame, which
is computed. `CLAIMS` quotes the fixed words, each with its check on the numbers that the frames show.
"""

import itertools
import re

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from paretoscope.ui import theme
from paretoscope.ui.frame import Figure
from paretoscope.ui.registry import PAGES
from paretoscope.ui.settings import Slider
from tests.support.scenes import check_frame, words

STEPS = {
    f"{name}/{step.key}": step
    for name, page in PAGES.items()
    if page.lesson
    for step in page.lesson.steps
}
NUMBER = r"(\d[\d,]*(?:\.\d+)?)"
MAX_COUNTED = 25


class Sweep:
    """A step's frames, in an array with an axis for each of its controls."""

    def __init__(self, step):
        self.step, self.scene = step, step.scene("sweep")
        self.stops = {
            one.key: np.array(one.stops if isinstance(one, Slider) else list(one.options))
            for one in step.settings
        }
        every = itertools.product(*(stops.tolist() for stops in self.stops.values()))
        frames = [self.scene.frame(dict(zip(self.stops, one, strict=True))) for one in every]
        self.frames = np.array(frames).reshape([len(stops) for stops in self.stops.values()])

    def __getitem__(self, key):
        return self.stops[key]

    def each(self, measure):
        found = np.array([measure(frame) for frame in self.frames.flat])
        return found.reshape(self.frames.shape + found.shape[1:])

    def says(self, text):
        return self.each(lambda frame: text in words(frame))

    def number(self, pattern):
        """The number that stands at the # of this text, or NaN where a frame does not say it."""
        wanted = re.compile(re.escape(pattern).replace(r"\#", NUMBER))
        found = (wanted.search(words(frame)) for frame in self.frames.flat)
        numbers = [float(one[1].replace(",", "")) if one else np.nan for one in found]
        return np.reshape(numbers, self.frames.shape)

    def trace(self, panel, at, measure):
        return self.each(lambda frame: measure(frame.panels[panel].data[at]))

    def of(self, key, option):
        return self[key].tolist().index(option)

    @property
    def outcome(self):
        return self.step.exercise.finding(self.scene).outcome


def rises(values):
    return (np.diff(values, axis=0) >= 0).all() and (values[-1] > values[0]).all()


def falls(values):
    return rises(-values)


def same(values):
    return (values == values[0]).all()


def one_dip(values):
    low = int(values.argmin())
    return falls(values[: low + 1]) and rises(values[low:])


def one_hump(values):
    return one_dip(-values)


def size(trace):
    return len(trace["x"])


def star_is_on_front(frame):
    *_, front, star = frame.panels["plane"].data
    return ((front["x"] == star["x"]) & (front["y"] == star["y"])).any()


def pareto_lead(s):
    return s.number("against #") - s.number("excess risk is #")


def wrong_columns(frame):
    return set(frame.panels["measured"].data[3]["x"].round())


def candidate_excess(frame, colour):
    marks = [
        one
        for one in frame.panels["candidates"].data
        if one.get("marker", {}).get("color") == colour
    ]
    return np.concatenate([one["x"] for one in marks])


def middle_share(trace):
    """The share of a triangle's marks that lie nearer to its centre than halfway to a corner."""
    places = np.c_[trace["x"], trace["y"]]
    return (np.linalg.norm(places - places.mean(axis=0), axis=1) < 0.3).mean()


# fmt: off
CLAIMS = {
    "question/new-task": {
        "never stays the best": lambda s: s.number("now gets #") > s.number("only #"),
    },
    "question/samples": {
        "With few samples, the models are hard to tell apart":
            lambda s: s.says("tie")[0] and not s.says("tie")[15:].any(),
    },
    "question/luck": {
        "you often choose one of them": lambda s: (s.number("error rate is #") > 12).mean() > 0.5,
    },
    "question/excess-risk": {"watch the dots sink": lambda s: falls(s.number("excess risk of #"))},
    "question/short-list": {
        "With many samples, it hardly matters":
            lambda s: (s.number("risk is #") - s.number("and #"))[s["n"] >= 100] < 0.6,
        "they cannot win by luck": lambda s: s.outcome == "few",
    },
    "question/how-short": {
        "a single model never improves": lambda s: same(s.number("# with a single")),
        "there even the list of ten falls behind": lambda s: (
            s.number("# with a list of 10") > s.number("# points with all")
        )[s["n"] >= 10, s.of("task", "dropout")],
    },
    "tradeoffs/risks": {
        "Is any one of them best on both":
            lambda s: s.number("#% on common").argmin() != s.number("#% on truth").argmin(),
    },
    "tradeoffs/dominance": {
        "Drag to the right, until you find": lambda s: s.says("is empty").argmax() > 35,
        "lie in the shaded corner":
            lambda s: s.trace("models", 2, size) == np.nan_to_num(s.number("dominated by #")),
    },
    "tradeoffs/front": {
        "models may join the front, and none leaves": lambda s: all(
            set(before.panels["models"].data[1]["hovertext"])
            <= set(after.panels["models"].data[1]["hovertext"])
            for before, after in itertools.pairwise(s.frames)
        ),
    },
    "tradeoffs/shape": {
        "Below 1 it is hollow": lambda s: (s.number("risk of #") > 0.5) == (s["p"] < 1),
        "until one model is nearly best on both":
            lambda s: falls(s.number("risk of #")) and s.number("risk of #")[-1] < 0.1,
    },
    "tradeoffs/proper": {
        "no move gains more than 5 times": lambda s: s.says("a proper") == (s.number("#×") <= 5),
        "near either end": lambda s: one_dip(s.number("#×")) and s.says("improper")[[0, -1]].all(),
    },
    "tradeoffs/how-many": {
        "a step toward the corner gains a lot":
            lambda s: s.outcome == "less" and falls(s.number("#% of")[s["p"] >= 1]),
        "where the front is flat": lambda s: s.number("#% of")[s.of("p", 1)] == 100,
    },
    "monotonicity/monotone": {
        "Drag left to find an exception":
            lambda s: s.says("but on")[:34].any() and not s.says("but on")[34],
    },
    "monotonicity/more-benchmarks": {
        "watch the violations dwindle": lambda s: falls(s.number("find #")),
        "Winning on every benchmark gets harder": lambda s: falls(s.number("among the #")),
        "choose truthfulness": lambda s: s.number("find #")[-1].argmax() == s.of("target", "TruthfulQA"),
    },
    "monotonicity/mixture": {"never leaves the front": lambda s: s.each(star_is_on_front)},
    "monotonicity/tolerance": {
        "the strongest one beats you by more": lambda s: rises(s.number("your model by #")[1:]),
    },
    "monotonicity/modulus": {
        "it starts at zero": lambda s: s.number("=\xa0#")[0] == 0 and rises(s.number("=\xa0#")),
        "The largest of these losses": lambda s: (s.number("=\xa0#") > 0) == s.each(
            lambda one: "loses most" in one.panels["plane"].labels[0].text
        ),
    },
    "monotonicity/price": {
        "you trail by at most t on any weighted mean":
            lambda s: s.outcome == "no" and (s.number("=\xa0#") <= s.number("tolerance of #")).all(),
    },
    "monotonicity/nearly-monotone": {
        "First the modulus stops starting at zero, and later the best model leaves": lambda s: (
            rises(s.says("can lose") * 1 + s.says("behind the front"))
            and 0 < s.says("can lose").argmax() < s.says("behind the front").argmax()
            and (s.says("behind the front") != s.each(star_is_on_front)).all()
        ),
    },
    "covers/stand-in": {"watch the orange stretch grow": lambda s: rises(s.number("#% of"))},
    "covers/cover": {
        "Add models until the red is gone": lambda s: s.says("is a cover") == (
            s.trace("front", 2, lambda red: np.isnan(red["x"]).all())
        ),
        "the smallest t at which that is so":
            lambda s: s.says("is a cover") == (s.number("radius of #") <= s.number("t = #")),
        "Now keep a list of models": lambda s: s.trace("front", 3, size) == s["size"],
    },
    "covers/shortest": {
        "A smaller t needs a longer list": lambda s: falls(s.number("has #")),
        "The shortest cover": lambda s: s.trace("front", 3, size) == s.number("has #"),
        "about half as long": lambda s: s.outcome == "×2",
    },
    "covers/three-covers": {
        "Two simpler lists do worse": lambda s: s.each(lambda one: words(one).count("only comes")) == 2,
        "All three lists are equally long": lambda s: [
            s.trace(kind, 3, size) == s.number("With #") for kind in ("pareto", "euclidean", "simplex")
        ],
    },
    "covers/hollow": {
        "On a bulging front, the simplex cover gets there, but with more models": lambda s: (
            s.number("simplex cover needs #") > s.number("Pareto cover needs #")
        )[s["p"] > 1],
        "at one of the two ends":
            lambda s: s.outcome == "never" and (s.trace("simplex", 3, size)[s["p"] < 1] == 2).all(),
    },
    "covers/shape": {
        "The more a front bulges, the longer are its arms": lambda s: falls(s.number("#% of")[s["p"] >= 1]),
        "its size depends on the shape":
            lambda s: one_hump(s.number("needs #"))
            and (s.trace("front", 3, size) == s.number("needs #")).all(),
        "On a flat front every trade-off is proper":
            lambda s: s.outcome == "more" and s.number("#% of")[s.of("p", 1)] == 100,
    },
    "covers/benchmarks": {
        "so the cover grows": lambda s: np.diff(s.number("has #")) > 0,
        "one in each row": lambda s: s.trace("members", 0, lambda rows: len(rows["z"])) == s.number("has #"),
    },
    "density/crowding": {
        "They crowd around the bend": lambda s: s.number("holds #") > s.number("cover's #") / 2,
        "The diamonds are the Pareto cover": lambda s: s.trace("front", 2, size) == s.number("cover's #"),
    },
    "density/reach": {"watch its stretch shrink": lambda s: falls(s.number("#% of")[s["place"] <= 50])},
    "density/shares": {
        "about ten times as many models":
            lambda s: s.outcome == "same"
            and 9 < s.number("has #")[0] / s.number("has #")[s.of("t", 0.02)] < 11,
    },
    "density/limit": {
        "a curve that does not depend on t": lambda s: same(s.number("third #%")),
        "jump at first, and then settle":
            lambda s: np.ptp(s.number("has #%")[:8]) < 4 < np.ptp(s.number("has #%")[-8:]),
    },
    "density/normal": {
        "The closer it is to the diagonal, the thicker":
            lambda s: one_dip(s.number("#° off")) and one_hump(s.number("at #%")),
    },
    "density/shape": {
        "μ gathers there": lambda s: rises(s.number("third #%")),
        "μ is spread evenly": lambda s: s.outcome == "same" and s.number("third #%")[0] == 33,
    },
    "density/three-benchmarks": {
        "stay in the middle": lambda s: s.trace("front", -1, middle_share) > 0.8,
    },
    "rates/luck": {
        "get near the best model": lambda s: ~(s.number("excess risk is #")[s["n"] >= 50] > 0.01),
    },
    "rates/front-only": {
        "none of them can win by luck": lambda s: ~s.says("loses to"),
        "With many samples, it hardly matters": lambda s: s.says("is level")[s["n"] >= 500],
    },
    "rates/pareto-erm": {"lead is largest when samples are fewest": lambda s: falls(pareto_lead(s))},
    "rates/many-samples": {
        "no number of samples finds a model that is not on the list":
            lambda s: s.outcome == "all" and falls(s.says("beats") * 1 - s.says("loses to")),
    },
    "rates/one-sided": {
        "Drag w to see where the cover wins":
            lambda s: s.outcome == "all" and one_hump(s.says("beats") * 1),
    },
    "rates/guarantee": {
        "the other falls until a single model is left":
            lambda s: falls(s.trace("parts", 3, lambda dot: dot["y"][0])) and s.number("cover of #")[-1] == 1,
        "One cost rises": lambda s: rises(s.trace("parts", 2, lambda dot: dot["y"][0])),
        "Find the lowest sum": lambda s: s.says("is the best").argmax() == s.number("at most #").argmin(),
    },
    "rates/weights": {
        "watch the weight gather": lambda s: falls(s.number("excess risk of #")[::5]),
    },
    "hedging/three-models": {
        "the two places where the best model changes": lambda s: np.diff(s.says("all-rounder")).sum() == 2,
    },
    "hedging/selecting": {
        "the peaks sink slowly and unevenly":
            lambda s: (np.diff(s.number("risk of #")) > 0) == s.says("did better with")[1:],
        "Ten times lower takes about a hundred times":
            lambda s: abs(np.log(s.number("risk of #")[:-14] / s.number("risk of #")[14:] / 10)) < 0.6,
    },
    "hedging/bulge": {
        "a curved front bulges past the chord":
            lambda s: (s.number("bulge has #") < s.number("risk of #")) == (s["p"] > 1),
    },
    "hedging/fast-rate": {
        "Near a tie, it even beats all three":
            lambda s: s.trace("targets", -1, lambda one: one["y"].min()) < 0,
        "falls like 1/n":
            lambda s: s.outcome == "100" and falls(s.trace("rates", -1, lambda dot: dot["y"][0])),
    },
    "hedging/curvature": {
        "the more the front curves, the less hedging loses":
            lambda s: falls(s.trace("rates", -1, lambda dot: dot["y"][0])),
        "A flat front has no bulge to use": lambda s: s.outcome == "same",
    },
    "invariance/features": {
        "Effects help to predict Y, just as causes do": lambda s: s.number("to #") < s.number("from #,"),
    },
    "invariance/shift": {"scatter sideways": lambda s: rises(s.number("# times")[1:])},
    "invariance/invariant": {
        "Its risk then stays flat": lambda s: same(s.number("a risk of #")),
        "wins narrowly at first": lambda s: 0 < (s.number("a risk of #") - s.number("4} has #"))[0] < 0.05,
        "its risk climbs": lambda s: rises(s.number("4} has #")),
    },
    "invariance/kinds": {
        "Leaving X1 out does not help":
            lambda s: s.outcome == "none" and s.says("none of")[s.of("model", "response")],
    },
    "invariance/margins": {
        "even an invariant candidate has a margin":
            lambda s: s.number("margin is #")[s.of("candidate", "1-2")] > 0,
    },
    "invariance/growing-margins": {
        "neither risk moves": lambda s: s.outcome == "same" and same(s.number("{1,2} is #")[s["s"] >= 4]),
        "fall further behind": lambda s: rises(s.number("{1,2,3,4} is #")),
    },
    "invariance/samples": {
        "The two wide margins soon clear zero":
            lambda s: s.each(lambda one: wrong_columns(one) <= {0})[s["n"] >= 150],
        "The narrow one takes longest": lambda s: s.each(lambda one: 0 in wrong_columns(one))[:-1],
    },
    "adaptation/target-only": {"until the dots settle": lambda s: falls(s.number("risk of #"))},
    "adaptation/candidates": {
        "The invariant ones never get worse":
            lambda s: np.diff(s.each(lambda one: candidate_excess(one, theme.INVARIANT)), axis=0) < 1e-9,
        "Raise the shift": lambda s: falls(s.number("beaten by #")),
    },
    "adaptation/two-stages": {
        "drops those far from the blend": lambda s: s.says("too far from the blend")[s.of("stage", "blend")],
    },
    "adaptation/guard": {
        "With a good candidate on offer, this plain blend even beats two-stage":
            lambda s: (s.number("blend has #") < s.number("stage has #"))[s.of("collection", "all")],
        "pays once a shift has spoiled them": lambda s: s.outcome == "less" and (
            s.number("blend has #") > s.number("stage has #")
        )[s.of("collection", "none_good"), s["s"] >= 2.5].all(),
    },
    "adaptation/hard-shift": {
        "Drag s over the hump": lambda s: one_hump(s.number("has #×")),
        "the harm rises": lambda s: rises(s.number("4} #")),
        "the share of runs that are fooled falls": lambda s: falls(s.number("candidate #%")),
    },
    "adaptation/detection": {
        "More samples can tell apart": lambda s: s.outcome == "less" and falls(s.number("s = #")),
    },
    "adaptation/losses": {
        "and two-stage loses": lambda s: s.says("can lose")[s.of("collection", "none_good")],
        "loses only with many samples":
            lambda s: s.says("can lose")[s.of("collection", "all")] == (s["n"] >= 700),
    },
    "answers/benchmarks": {"The cover shrinks": lambda s: falls(s.number("cover of #"))},
    "answers/trade-offs": {
        "the more proper trade-offs there are, the harder":
            lambda s: s.outcome == "more" and falls(s.number("need #")),
    },
    "answers/invariance": {
        "The subsets that use the shifted feature X4 drop out": lambda s: falls(
            s.each(lambda one: one.panels["subsets"].labels[1].text.count("4}"))
        ) and falls(s.number("accepts #")),
    },
    "answers/large-shift": {
        "a large shift makes a good invariant subset easier to find":
            lambda s: s.outcome == "less" and one_hump(s.number("risk of #")),
    },
    "answers/both": {
        "The cover stays as it is": lambda s: same(s.number("models to #")),
        "a typical run keeps fewer subsets": lambda s: falls(s.number("keeps #")),
    },
}
# fmt: on


def fixed_words(step):
    text = " ".join([step.title, step.say, step.exercise.why if step.exercise else ""])
    return " ".join(re.sub(r"<[^>]+>|\[|\](\([^)]*\))?", "", text).split())


def check_marks(figure):
    """A single mark lies inside the axes, and the members of a short cover can be counted."""
    for trace in figure.data:
        if trace.get("mode") != "markers" or not 0 < size(trace) <= MAX_COUNTED:
            continue
        shares = []
        for name in "xy":
            axis = figure.layout[f"{name}axis"]
            (low, high), scale = axis["range"], np.log10 if axis["type"] == "log" else np.asarray
            shares.append((scale(trace[name]) - low) / (high - low))
        assert (abs(np.array(shares) - 0.5) < 0.501).all(), figure.title
        if trace["marker"]["symbol"] == theme.COVER_SYMBOL:
            assert (pdist(np.transpose(shares)) > 0.02).all(), figure.title


@pytest.mark.parametrize("name", STEPS)
def test_what_a_step_says_holds_at_every_stop(name):
    sweep = Sweep(STEPS[name])
    for frame in sweep.frames.flat:
        check_frame(frame)
        assert frame.headline
        assert not frame.warning
        for panel in frame.panels.values():
            if isinstance(panel, Figure):
                check_marks(panel)
    assert CLAIMS[name]
    for quoted, holds in CLAIMS[name].items():
        assert quoted in fixed_words(sweep.step)
        found = np.asarray(holds(sweep))
        assert found.size, quoted
        assert found.all(), quoted
