"""Every term and symbol, in the order that the pages bring them in."""

import re
from collections.abc import Mapping, Sequence
from html import escape, unescape

from .markup import mathml
from .registry import PAGES, YOUR_DATA, Page
from .study import Term

# The data pages have no lesson to hold their terms.
_OF_DATA_PAGES = {
    "benchmarks": [
        Term("Shortlist", "", "The few models of a leaderboard to try on your task."),
        Term(
            "Top by mean",
            "",
            "The shortlist of the models with the best mean scores.",
            "example=llm&method=mean",
        ),
        Term(
            "Greedy portfolio",
            "",
            "A list that grows by the model which adds most to those already in it.",
        ),
        Term(
            "Back-test",
            "",
            "A check that hides one benchmark, chooses on the rest, and scores on the hidden one.",
            "step=trust",
        ),
        Term(
            "Regret",
            "",
            "How far a list's best model is behind the best of all on a task.",
            "step=trust",
        ),
        Term("Evaluation", "", "One model run on one item of your task."),
    ],
    "environments": [
        Term(
            "Environment",
            "",
            "Rows that were gathered under one condition, in a source or in the target.",
        ),
    ],
}

TERMS: Mapping[str, Sequence[Term]] = {
    page.name: page.lesson.terms if page.lesson else _OF_DATA_PAGES.get(page.name, ())
    for page in PAGES.values()
}
"""By the name of the page that brings them in."""

# A name such as "Cover, t-Pareto set" lists synonyms, and each of them finds the term.
_BY_NAME = {
    name.casefold(): term
    for terms in TERMS.values()
    for term in terms
    for name in term.name.split(", ")
}
_MARKED = re.compile(r"\[([^\[\]]+)\](?:\(([^()]+)\))?")


def explained(markup: str) -> str:
    """Give each `[term]` or `[words](term)` its meaning. An unknown term raises KeyError."""

    def with_meaning(found: re.Match[str]) -> str:
        term = _BY_NAME[(found[2] or found[1]).casefold()]
        return f'<dfn title="{escape(term.meaning)}">{found[1]}</dfn>'

    return _MARKED.sub(with_meaning, markup)


def search(text: str = "") -> dict[str, list[tuple[Page, Term]]]:
    """The terms that hold every word of `text`, under their headings. The data pages share one."""
    words = text.casefold().split()
    found: dict[str, list[tuple[Page, Term]]] = {}
    for page in PAGES.values():
        for term in TERMS[page.name]:
            symbol = _as_typed(term.symbol) if words else ""
            entry = f"{term.name} {term.symbol} {symbol} {term.meaning}".casefold()
            if all(word in entry for word in words):
                found.setdefault(page.group if page.group == YOUR_DATA else page.title, []).append(
                    (page, term)
                )
    return found


def markdown(text: str = "") -> str:
    """A table for each heading, with the terms that match `text`."""
    return "\n\n".join(
        "\n".join(
            [
                f"## {heading}",
                "| Term | Symbol | Meaning |",
                "|---|---|---|",
                *(_row(*one) for one in terms),
            ]
        )
        for heading, terms in search(text).items()
    )


def _as_typed(latex: str) -> str:
    """A symbol's letters, so that a search for μ finds \\mu."""
    return unescape(re.sub("<[^>]*>", "", mathml(latex))) if latex else ""


def _row(page: Page, term: Term) -> str:
    # The address is relative, so that it also works when the app is served under a base path.
    address = f"{page.path}?{term.query}" if term.query else page.path
    symbol = f"${term.symbol}$" if term.symbol else ""
    return f"| [{term.name}]({address}) | {symbol} | {term.meaning} |"
