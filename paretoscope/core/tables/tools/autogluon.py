"""The table of AutoGluon's `predictor.leaderboard()`."""

from .file import ToolFile
from .report import SECONDS, SETTING, Measure, Report
from .rows import headers_of, rows_of

_SIGNS = {"stack_level", "fit_order", "fit_time_marginal", "pred_time_val", "pred_time_test"}
_BOOKKEEPING = ("stack_level", "fit_order", "can_infer", "column 1", "Unnamed: 0", "model")
# The test scores stand for a model where there are any.
_SCORES = ("score_test", "metric_error_test", "score_val", "metric_error_val")


def read_leaderboard(file: ToolFile) -> Report | None:
    """Read the models. AutoGluon negates a loss, so that higher is better in every score."""
    headers = headers_of(file, "model", "_time")
    if "model" not in headers or not _SIGNS.intersection(headers):
        return None
    if not set(_SCORES).intersection(headers):
        return None
    rows = rows_of(file, "AutoGluon")
    rows.name_by(rows.text["model"])
    main = next((h for h in _SCORES if h in rows.numbers and rows.numbers[h].notna().any()), "")
    metrics = rows.text["eval_metric"].unique() if "eval_metric" in rows.text else []
    metric = str(metrics[0]) if len(metrics) == 1 else ""
    # Extra metrics stand between the test score and the validation score.
    ends = [headers.index(h) for h in ("score_test", "score_val") if h in headers]
    extra = headers[min(ends) : max(ends)] if ends else []

    def measure_of(header: str) -> Measure | None:
        if header in _SCORES:
            reason = "" if header == main else "the test score is counted"
            return Measure(metric, header.startswith("score"), left_out=reason)
        if header.startswith(("pred_time", "fit_time")):
            return SECONDS
        if header.startswith("memory_size"):
            return Measure(higher=False, role="size", left_out="a size", unit="bytes")
        if header in extra:
            return Measure(header, True)
        return None if header in _BOOKKEEPING else SETTING

    return rows.finish(measure_of)
