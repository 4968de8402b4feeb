"""A list of models to try as a small table, with each model's costs beside it."""

from collections.abc import Mapping, Sequence

from paretoscope.core.advice import describe
from paretoscope.core.advice.recommend import Recommendation
from paretoscope.core.advice.shortlist import Shortlist, profile
from paretoscope.core.phrases import count
from paretoscope.ui import theme
from paretoscope.ui.frame import Table
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.common.table_figures import member_glyph

_MAX_ROWS = 40
_MAX_COSTS = 3


def recommendation_table(result: Recommendation) -> Table:
    means = [
        describe.recommendation.mean(result, at) for at in range(len(result.indices))[:_MAX_ROWS]
    ]
    header = describe.recommendation.quality_header(result)
    reasons = result.reasons[:_MAX_ROWS]
    columns = {
        "Why": [describe.recommendation.reason(result, reason) for reason in reasons],
        header[0].upper() + header[1:]: means,
    }
    has_estimates = any(mean.startswith("≈") for mean in means)
    caption = "≈ includes estimated scores." if has_estimates else ""
    return _table(result, "Your list, in the order to try", columns, caption)


def shortlist_table(result: Shortlist) -> Table:
    comparison = result.comparison
    profiles = [profile(comparison, row) for row in result.indices[:_MAX_ROWS]]
    columns = {
        "Strength": [describe.models.strength(comparison, each) for each in profiles],
        "Largest deficit": [describe.models.deficit(comparison, each) for each in profiles],
    }
    title = f"Your list: {count(len(result.indices), 'model')}, best mean first"
    return _table(result, title, columns)


def _table(
    result: Shortlist, title: str, columns: Mapping[str, Sequence[str]], caption: str = ""
) -> Table:
    """The models' names, then the plain text of `columns`, their costs and their chances."""
    comparison, rows, names = (
        result.comparison,
        result.indices[:_MAX_ROWS],
        result.names[:_MAX_ROWS],
    )
    cells = list(columns.items())
    for cost in comparison.cost_columns[:_MAX_COSTS]:
        cells.append((cost, [describe.models.cost(comparison, name, cost) for name in names]))
    if (chances := comparison.chance_on_front) is not None:
        cells.append(("On the front", [describe.pick.share(chances[row]) for row in rows]))
        caption += " “On the front” is the chance of being unbeaten."
    if more := len(result.indices) - len(rows):
        caption = f"{caption} And {more:,} more: the download has them all.".strip()
    return Table(
        title,
        ["Model", *(plain(header, 40) for header, _ in cells)],
        [
            [
                coloured(f"{member_glyph(place)}&nbsp;", theme.COVER) + f"<b>{plain(name, 70)}</b>",
                *(plain(texts[place]) for _, texts in cells),
            ]
            for place, name in enumerate(names)
        ],
        caption=caption.strip(),
    )
