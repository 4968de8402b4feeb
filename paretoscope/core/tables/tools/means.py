"""Turn results on single items into scores, where a tool's file has no scores of its own."""

import pandas as pd

from paretoscope.core.notes import Notes

from .lm_eval import metric_name
from .report import ItemLog, Report, Score


def report_of_means(log: ItemLog | None) -> Report | None:
    """Each model's mean over the items of `log`, with its standard error."""
    if log is None:
        return None
    report = Report(log.tool, log.form, notes=Notes(log.notes))
    rows = [
        (r.model, metric_name(r.metric, r.filter_name, 0), r.item, r.value) for r in log.results
    ]
    frame = pd.DataFrame(rows, columns=["model", "metric", "item", "value"])
    items = frame.groupby(["model", "metric", "item"], sort=False)["value"].mean()
    scores: dict[str, list[Score]] = {}
    for _, values in items.groupby(["model", "metric"], sort=False):
        model, metric, _ = values.index[0]
        error = float(values.std()) / len(values) ** 0.5
        scores.setdefault(model, []).append(Score(metric, float(values.mean()), error))
    for model, own in scores.items():
        report.add_task(model, log.task or own[0].metric, own)
    report.notes.add(
        "metric", "The file has results on single items, and each score is their mean."
    )
    return report
