"""What the words of a header say about its column: its role, its direction and its unit."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from paretoscope.core.tables.cells import MIXED, family_of


@cache
def _any_of(words: str) -> re.Pattern[str]:
    """Match one of the space-separated patterns as a whole word; `_` stands for a space."""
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
_STATED = {
    False: (
        r"[↓⬇▼⇩⇓🔽]|\\downarrow|&darr;",
        f"(?:lower|smaller|less|fewer|low)_{_BETTER} minimi[sz]e",
    ),
    True: (
        r"[↑⬆▲⇧⇑🔼]|\\uparrow|&uarr;",
        f"(?:higher|larger|bigger|more|high)_{_BETTER} maximi[sz]e",
    ),
}
# Freedom from a fault, or skill with it, is no fault.
_NO_FAULT = (
    f"(?:{_ERROR_RATE} {_HARM} loss risk)_(?:free|less|reduction|detection|correction|recovery|"
    f"avoidance|avoided|resistance) (?:no|non|without|zero)_(?:errors? {_HARM})"
)
_CAMEL = re.compile(
    r"(?<=[a-z]{2})(?=Loss|Err|Time$|Size|Acc|Count$|Cost|Params|Latency|Std|WER|PPL|FID)"
)


@dataclass(frozen=True)
class Hint:
    """What a header suggests. `higher` is None, and `cue` empty, where it gives no direction."""

    role: str
    higher: bool | None
    cue: str


def words_of(header: str) -> str:
    """A header as lower-case words without accents.

    >>> words_of("valLoss (Modèle_2)")
    'val loss modele 2'
    """
    text = unicodedata.normalize("NFKD", _CAMEL.sub(" ", header[:300])).casefold()
    text = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", text))
    return " ".join(re.findall(r"[^\W_]+", text))


def _last(vocabulary: str, words: str) -> re.Match[str] | None:
    return next(reversed(list(_any_of(vocabulary).finditer(words))), None)


def naming_strength(header: str) -> int:
    """How clearly a header announces names: 3 "model", 2 "name", 1 "id" or "base model", else 0."""
    words = words_of(header)
    stem = re.sub(r" ?(name|id)$", "", words) or words
    if _any_of(_NAME).fullmatch(stem):
        return 3
    if _any_of(_WEAK_NAME).fullmatch(stem):
        return 2
    return int(bool(_any_of(_IDENTIFIER).fullmatch(words) or _last(f"(?:{_NAME})$ name", words)))


def read_hint(header: str, *, symbol: str = "") -> Hint:
    """Read a header. `symbol` is the sign that the column's cells carry.

    >>> read_hint("top1_err")
    Hint(role='benchmark', higher=False, cue='err')
    """
    words = words_of(header)
    role = _role(header, words, symbol)
    for higher, (arrows, phrases) in _STATED.items():
        if stated := re.search(arrows, header.lower()) or _last(phrases, words):
            return Hint(role, higher, stated[0])
    if role == "cost" and symbol in _RATES:
        return Hint(role, True, symbol)
    if role == "cost" and (speed := _last(_SPEED, words)) and not _last("costs? price", words):
        return Hint(role, True, speed[0])
    if lower := {"cost": _COST, "size": _SIZE, "spread": _SPREAD, "rank": _ROLES["rank"]}.get(role):
        found = _last(lower, words)
        return Hint(role, False, found[0] if found else symbol or header)
    # The last word names the metric: "error detection F1" rises, "top-1 error" falls.
    good = _last(_QUALITY, words)
    bad = _last(f"{_ERROR_RATE} {_LOSS} {_HARM}", words)
    if bad and (cleared := _last(_NO_FAULT, words)) and cleared.end() >= bad.end():
        return Hint(role, True, good[0]) if good else Hint(role, None, "")
    if bad and (not good or bad.end() > good.end() or good[0].startswith("top")):
        return Hint(role, bool(_last("^neg negative", words)), bad[0])
    if found := good or _last("score wins", words):
        return Hint(role, True, found[0])
    return Hint(role, None, "")


def _role(header: str, words: str, symbol: str) -> str:
    if _last(_SPREAD, words) or "±" in header:
        return "spread"
    if _last(_ROLES["difference"], words):
        return "difference"
    metric = _last(f"{_QUALITY} {_ERROR_RATE} {_LOSS} {_HARM} score", words)
    if header == "#" or (
        _last(_ROLES["rank"], words) and not _last(r"rank_?\d+ reciprocal", words)
    ):
        return "rank"
    if symbol.startswith(tuple("$€£¥")) or re.search("[€£]|\\(\\$|\\$\\)|\\$/", header):
        return "cost"
    family = family_of(symbol)
    if family == "time" or symbol in _RATES:
        return "cost"
    if not metric and symbol not in ("%", MIXED):
        if _last(f"{_SPEED} {_COST}", words):
            return "cost"
        if _last(_ROLES["other"], words):
            return "other"
        if _last(_SIZE, words):
            return "size"
        if _last(_ROLES["date"], words):
            return "date"
        if header.startswith("#") or _last(_ROLES["count"], words):
            return "count"
        if family in ("magnitude", "memory", "compute"):
            return "size"
    elif _last("^(?:n|num|number_of)(?=_)", words):
        return "count"
    own_name = r"average_(?:precision|recall) mean_(?:absolute|squared?|reciprocal|iou) avg_\d+$"
    return "average" if _last(_AVERAGE, words) and not _last(own_name, words) else "benchmark"


def subject_words(header: str) -> set[str]:
    """The words that say what a column is about, without those for averages and metrics."""
    common = _any_of(f"{_AVERAGE} {_QUALITY} {_ERROR_RATE} {_LOSS} {_GENERIC}")
    return set(common.sub("", words_of(header)).split())


def names_rate(header: str) -> bool:
    """Whether a header names a share of cases, such as an accuracy or an error rate."""
    return bool(
        _last(rf"{_ERROR_RATE} acc\d* accuracy f1 em pass \w*rate top_?\d+", words_of(header))
    )


def names_grade(header: str) -> bool:
    """Whether a header names marks out of 5 or 10."""
    grades = "mt_?bench likert mos rating grade (?:[01]|of)_(?:5|10)"
    return bool(_last(grades, words_of(header)) or re.search(r"/ ?(5|10)\b", header))


def stated_unit(header: str, role: str) -> str:
    """The unit that a header states or implies, or ""."""
    words = words_of(header)
    if sign := re.search("[$€£]" if role == "cost" else "%", header):
        return sign[0].replace("%", "percent")
    if role in ("cost", "size"):
        if speed := _last(_SPEED, words):
            return speed[0]
        for unit, vocabulary in _UNITS.items():
            if _last(vocabulary, words):
                return unit
        found = _last(f"{_COST} {_SIZE}", words)
        return found[0] if found else role
    if _last("elo arena_(?:score|rating)", words):
        return "Elo points"
    loss = _last(_LOSS, words)
    return loss[0] if loss and not _last(f"{_QUALITY} risks?", words) else ""
