"""What the words of a header say about its column: its role, its direction and its unit."""

import re
import unicodedata
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from paretoscope.core.tables.cells import MIXED, family_of


@cache
def _any_of(words: str) -> re.Pattern[str]:
    """Compile a pattern for any of the space-separated `words`, whole. `_` stands for a space."""
    return re.compile(rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b")


_NAME = (
    "models? modelos? modeles? modell modello methods? methode metodo systems? algorithms? algo "
    "llm classifier estimator learner agent solver adapter submission модель 模型 モデル 모델"
)
_WEAK_NAME = "name nom nombre nome checkpoint ckpt run experiment config variant arch architecture"
_IDENTIFIER = "id version step epoch iteration trial"

_QUALITY = (
    r"acc\d* accuracy accuracies f1 f_score auc auroc auprc aupr roc bleu\d* rouge\w* meteor chrf "
    r"precision recall m?ap\d* ndcg mrr m?iou dice psnr ssim em exact_match pass win_?rate elo "
    r"success solved resolved correct reward r2 mcc kappa corr correlation spearman pearson "
    r"top_?\d+ rank_?(?:1|5|10) reciprocal_rank sensitivity specificity exactitud genauigkeit"
)
_ERROR_RATE = (
    r"err errors? erreurs? errores \w*fehler\w* (?:cp|tcp)?wer cer ker ter ^der der$ eer ^per per$ "
    r"fpr\d* fnr mce misclassification false_(?:positive|negative|alarm)s? miss_rate"
)
_LOSS = (
    "loss(?:es)? log_?loss perplexity ppl nll bpb bpc r?mse rmsle mae s?mape wape mase crps wql brier ece "
    "fid fvd kid niqe epe abs_?rel nrmse msle lpips "
    "bits_per_(?:byte|char|character|dim) (?:min_?)?[af]de hd_?95 "
    "entropy risks? regret distance (?:absolute|squared?)_error"
)
_HARM = "toxicity hallucinations? failures? violations?"
_SPEED = (
    "throughput speed speedup rtfx fps qps tps per_(?:s|sec|second) "
    "(?:tok|tokens|samples|img|images|items|it|req)_(?:s|sec)"
)
_COST = (
    "costs? prices? pricing usd cout costo kosten latency latencies latenz "
    "latence latencia time(?!_series) runtime "
    "duration seconds secs? ms ttft rtf energy co2 emissions memory mem vram ram"
)
_SIZE = (
    "size params? n?parameters? nparams [kmgtp]?flops? [kmg]?macs compute tokens layers depth "
    "width dims? dimensions? [kmg]i?b"
)
_SPREAD = (
    r"std\w* sd se sem stdev standard_(?:error|err|deviation|dev) variance var ci\d* ic95 "
    "confidence_interval margin_of_error iqr (?:lower|upper)_bound"
)
_AVERAGE = "avg average mean overall total sum median aggregate moyenne promedio mittelwert"
_GENERIC = r"score scores all global weighted macro micro final of the tasks? results? pct \d+"
_ROLES = {
    "difference": "diff difference delta change δ",
    "rank": r"rank ranking rang position place ^pos$ ^no$ ^nr$",
    "count": "^n(?=_|$) num number count counts votes downloads likes stars samples ^shots?$ runs "
    "battles trials support",
    "date": "date year month timestamp released? created updated cutoff",
    "other": r"^id$ _id$ ^index$ ^idx$ ^unnamed ^row$ ^level_0$ seed epochs? steps?$ iterations? "
    "version fold lr learning_rate batch crop temperature resolution length$ len$ dropout "
    "weight_decay ^context$ context_window",
}
# These roles are better when lower, each with the words that say so.
_LOWER_IS_BETTER = {"cost": _COST, "size": _SIZE, "spread": _SPREAD, "rank": _ROLES["rank"]}
_RATES = ("tok/s", "it/s", "fps")
_UNITS = {
    "$": r"usd dollars?",
    "milliseconds": "ms msec milliseconds?",
    "seconds": "s$ secs? seconds?",
    "minutes": "min$ minutes?",
    "hours": "h$ hours?",
    "MB": "mi?b",
    "GB": "gi?b",
    "parameters": "n?params? parameters? model_size",
    "FLOPs": "[kmgtp]?flops?",
}
_BETTER = r"(?:(?:values?|scores?)_)?(?:(?:is|are|the)_)?(?:better|best)"
_STATED_DIRECTIONS = {
    False: (
        r"[↓⬇▼⇩⇓🔽]|\\downarrow|&darr;",
        f"(?:lower|smaller|less|fewer|low)_{_BETTER} minimi[sz]e",
    ),
    True: (
        r"[↑⬆▲⇧⇑🔼]|\\uparrow|&uarr;",
        f"(?:higher|larger|bigger|more|high)_{_BETTER} maximi[sz]e",
    ),
}
# In "error-free" or "risk reduction", the word for a fault does not make lower better.
_NO_FAULT = (
    f"(?:{_ERROR_RATE} {_HARM} loss risk)_(?:free|less|reduction|detection|correction|recovery|"
    f"avoidance|avoided|resistance) (?:no|non|without|zero)_(?:errors? {_HARM})"
)
_WORD = re.compile(r"[^\W_]+")
_CAMEL_CASE_BREAK = re.compile(
    r"(?<=[a-z]{2})(?=Loss|Err|Time$|Size|Acc|Count$|Cost|Params|Latency|Std|WER|PPL|FID)"
)


@dataclass(frozen=True)
class HeaderHint:
    """What a header suggests: a role, whether higher is better, and the word that gives the direction.

    `higher` is None, and `cue` empty, where the header gives no direction.
    """

    role: str
    higher: bool | None
    cue: str


def words_of(header: str) -> str:
    """A header as lower-case words without accents.

    >>> words_of("valLoss (Modèle_2)")
    'val loss modele 2'
    """
    text = _CAMEL_CASE_BREAK.sub(" ", header[:300])
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).casefold()
        text = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", text))
    return " ".join(_WORD.findall(text.casefold()))


def _last_match(vocabulary: str, words: str) -> re.Match[str] | None:
    return next(reversed(list(_any_of(vocabulary).finditer(words))), None)


class Naming(IntEnum):
    """How clearly a header announces the names of models."""

    NONE = 0
    WEAK = 1  # "id", "base model"
    LIKELY = 2  # "name", "checkpoint"
    CLEAR = 3  # "model", "method"


def naming_strength(header: str) -> Naming:
    """Judge whether `header` stands above the names of models."""
    words = words_of(header)
    stem = re.sub(r" ?(name|id)$", "", words) or words
    if _any_of(_NAME).fullmatch(stem):
        return Naming.CLEAR
    if _any_of(_WEAK_NAME).fullmatch(stem):
        return Naming.LIKELY
    if _any_of(_IDENTIFIER).fullmatch(words) or _last_match(f"(?:{_NAME})$ name", words):
        return Naming.WEAK
    return Naming.NONE


def read_hint(header: str, *, symbol: str = "") -> HeaderHint:
    """Read a header. `symbol` is the sign that the column's cells carry.

    >>> read_hint("top1_err")
    HeaderHint(role='benchmark', higher=False, cue='err')
    """
    words = words_of(header)
    role = _role(header, words, symbol)
    for higher, (arrows, phrases) in _STATED_DIRECTIONS.items():
        if stated := re.search(arrows, header.lower()) or _last_match(phrases, words):
            return HeaderHint(role, higher, stated[0])
    if role == "cost" and symbol in _RATES:
        return HeaderHint(role, True, symbol)
    if role == "cost" and not _last_match("costs? price", words):
        speed = _last_match(_SPEED, words)
        if speed:
            return HeaderHint(role, True, speed[0])
    if role in _LOWER_IS_BETTER:
        found = _last_match(_LOWER_IS_BETTER[role], words)
        return HeaderHint(role, False, found[0] if found else symbol or header)
    # The last word names the metric: "error detection F1" rises, "top-1 error" falls.
    good = _last_match(_QUALITY, words)
    bad = _last_match(f"{_ERROR_RATE} {_LOSS} {_HARM}", words)
    cleared = _last_match(_NO_FAULT, words) if bad else None
    if bad and cleared and cleared.end() >= bad.end():
        return HeaderHint(role, True, good[0]) if good else HeaderHint(role, None, "")
    if bad and (not good or bad.end() > good.end() or good[0].startswith("top")):
        is_negated = bool(_last_match("^neg negative", words))
        return HeaderHint(role, is_negated, bad[0])
    if found := good or _last_match("score wins", words):
        return HeaderHint(role, True, found[0])
    return HeaderHint(role, None, "")


def _role(header: str, words: str, symbol: str) -> str:
    if _last_match(_SPREAD, words) or "±" in header:
        return "spread"
    if _last_match(_ROLES["difference"], words):
        return "difference"
    metric = _last_match(f"{_QUALITY} {_ERROR_RATE} {_LOSS} {_HARM} score", words)
    if header == "#" or (
        _last_match(_ROLES["rank"], words) and not _last_match(r"rank_?\d+ reciprocal", words)
    ):
        return "rank"
    if symbol.startswith(tuple("$€£¥")) or re.search("[€£]|\\(\\$|\\$\\)|\\$/", header):
        return "cost"
    family = family_of(symbol)
    if family == "time" or symbol in _RATES:
        return "cost"
    if not metric and symbol not in ("%", MIXED):
        if _last_match(f"{_SPEED} {_COST}", words):
            return "cost"
        if _last_match(_ROLES["other"], words):
            return "other"
        if _last_match(_SIZE, words):
            return "size"
        if _last_match(_ROLES["date"], words):
            return "date"
        if header.startswith("#") or _last_match(_ROLES["count"], words):
            return "count"
        if family in ("magnitude", "memory", "compute"):
            return "size"
    elif _last_match("^(?:n|num|number_of)(?=_)", words):
        return "count"
    # "Average precision" is a metric of its own, not an average of other columns.
    own_name = r"average_(?:precision|recall) mean_(?:absolute|squared?|reciprocal|iou) avg_\d+$"
    return (
        "average"
        if _last_match(_AVERAGE, words) and not _last_match(own_name, words)
        else "benchmark"
    )


def subject_words(header: str) -> set[str]:
    """The words that say what a column is about, without those for averages and metrics."""
    common = _any_of(f"{_AVERAGE} {_QUALITY} {_ERROR_RATE} {_LOSS} {_GENERIC}")
    return set(common.sub("", words_of(header)).split())


def names_rate(header: str) -> bool:
    """Whether a header names a share of cases, such as an accuracy or an error rate."""
    return bool(
        _last_match(rf"{_ERROR_RATE} acc\d* accuracy f1 em pass \w*rate top_?\d+", words_of(header))
    )


def names_grade(header: str) -> bool:
    """Whether a header names marks out of 5 or 10."""
    grades = "mt_?bench likert mos rating grade (?:[01]|of)_(?:5|10)"
    return bool(_last_match(grades, words_of(header)) or re.search(r"/ ?(5|10)\b", header))


def stated_unit(header: str, role: str) -> str:
    """The unit that a header states or implies, or ""."""
    words = words_of(header)
    if sign := re.search("[$€£]" if role == "cost" else "%", header):
        return sign[0].replace("%", "percent")
    if role in ("cost", "size"):
        if speed := _last_match(_SPEED, words):
            return speed[0]
        for unit, vocabulary in _UNITS.items():
            if _last_match(vocabulary, words):
                return unit
        found = _last_match(f"{_COST} {_SIZE}", words)
        return found[0] if found else role
    if _last_match("elo arena_(?:score|rating)", words):
        return "Elo points"
    loss = _last_match(_LOSS, words)
    return loss[0] if loss and not _last_match(f"{_QUALITY} risks?", words) else ""
