"""What the words of a header say: about its column, and about the layout of its table."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from .syntax import MIXED, family_of

# What the words of a header say about its column: its role, its direction and its unit.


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

# In depth estimation, "δ < 1.25" or "δ1" is the share of pixels within a ratio of the truth.
_WITHIN_RATIO = r"(?:δ|delta)_?(?:[123]$|(?:[123]_)?1_25\d*)"
_QUALITY = (
    r"acc\d* accuracy accuracies f1 f_score auc auroc auprc aupr roc bleu\d* rouge\w* meteor chrf "
    r"precision recall m?ap\d* ndcg mrr m?iou dice psnr ssim em exact_match pass win_?rate elo "
    r"success solved resolved correct reward r2 mcc kappa corr correlation spearman pearson "
    r"top_?\d+ rank_?(?:1|5|10) reciprocal_rank sensitivity specificity exactitud genauigkeit "
    + _WITHIN_RATIO
)
_ERROR_RATE = (
    r"err errors? erreurs? errores \w*fehler\w* (?:cp|tcp)?wer cer ker ter ^der der$ eer ^per per$ "
    r"fpr\d* fnr mce misclassification false_(?:positive|negative|alarm)s? miss_rate"
)
_LOSS = (
    "loss(?:es)? log_?loss perplexity ppl nll bpb bpc r?mse rmsle mae s?mape wape mase crps wql brier ece "
    "fid fvd kid niqe epe abs_?rel nrmse msle lpips "
    "bits_per_(?:byte|char|character|dim) (?:min_?)?[af]de hd_?95 "
    "kld kl_div(?:ergence)? mpjpe mpvpe sq_?rel chamfer "
    "entropy risks? regret distance (?:absolute|squared?)_error"
)
_HARM = "toxicity toxic_frac(?:tion)? hallucinations? failures? violations?"
_SPEED = (
    "throughput speed speedup rtfx fps qps tps per_(?:s|sec|second) "
    "(?:tok|tokens|samples|img|images|items|it|req)_(?:s|sec)"
)
_COST = (
    "costs? prices? pricing usd cout costo kosten latency latencies latenz "
    "latence latencia time(?!_series) runtime "
    "duration seconds secs? ms ttft tpot itl rtf energy co2 emissions memory mem vram ram"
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
# These words point a way, but tasks are named with them too.
_MERE_WORDS = f"entropy risks? regret distance speed score wins {_HARM}"
# No task is named with these, so they settle a role.
_MEASURES = {
    "cost": "latenc(?:y|ies) latenz latence latencia runtime usd ttft tpot itl rtf vram "
    + _SPEED.replace(" speed ", " "),
    "size": "n?params n?parameters param_count [kmgtp]?flops? [kmg]?macs (?:model|data)_size",
    "count": "^n(?=_|$) ^num ^number_of votes downloads likes battles",
    "spread": r"std\w* standard_(?:error|err|deviation|dev) ci\d+ confidence_interval margin_of_error",
    "other": "^id$ ^index$ ^idx$ ^unnamed ^seed$ ^epochs?$ ^lr$ learning_rate batch_size weight_decay",
}
_QUALIFIERS = (
    r"train(?:ing)? test val eval inference infer pred(?:ict(?:ion)?)? fit wall gpu cpu peak max min "
    r"model per task run query token image img sample input output usage used rate p\d+ [kmbt]"
)
_WORD = re.compile(r"[^\W_]+")
_CAMEL_CASE_BREAK = re.compile(
    r"(?<=[a-z]{2})(?=Loss|Err|Time$|Size|Acc|Count$|Cost|Params|Latency|Std|WER|PPL|FID)"
)


class Evidence(IntEnum):
    """What a guess about a column rests on, from the weakest to the firmest."""

    NONE = 0
    WORD = 1  # "risk", "memory"
    VALUES = 2  # It looks like the other scores and rises with them.
    BENCHMARK = 3  # "MMLU"
    METRIC = 4  # "accuracy", "WER"
    UNIT = 5  # "ms", "tokens/s"
    STATED = 6  # An arrow, "lower is better", or the word of a tool or of the user.


@dataclass(frozen=True)
class HeaderHint:
    """What a header suggests: a role, whether higher is better, and the word that gives the direction.

    `higher` is None, and `cue` empty, where the header gives no direction. `evidence` is the kind of
    the cue, and `has_unit` whether a unit gave the role.
    """

    role: str
    higher: bool | None
    cue: str
    evidence: Evidence = Evidence.NONE
    has_unit: bool = False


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
    pattern = _any_of(vocabulary)
    return [*pattern.finditer(words)][-1] if pattern.search(words) else None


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

    >>> hint = read_hint("top1_err")
    >>> hint.role, hint.higher, hint.cue, hint.evidence.name
    ('benchmark', False, 'err', 'METRIC')
    """
    words = words_of(header)
    role = _role(header, words, symbol)
    unit = read_header_unit(header)
    if unit and _last_match(f"{_QUALITY} {_ERROR_RATE} {_LOSS}", words):
        unit = None  # In "MAE (s)", the unit is that of a score.
    if unit and role in ("benchmark", "average", "size", "count", "date", "other"):
        role = unit.role
    is_measured = role in ("cost", "size")
    has_unit = is_measured and bool(unit or symbol or re.search(r"[$€£]|\([KMBT]\)", header))
    for higher, (arrows, phrases) in _STATED_DIRECTIONS.items():
        if stated := re.search(arrows, header.lower()) or _last_match(phrases, words):
            return HeaderHint(role, higher, stated[0], Evidence.STATED, has_unit)
    if role == "cost" and (symbol in _RATES or family_of(symbol) == "time"):
        return HeaderHint(role, symbol in _RATES, symbol, Evidence.UNIT, has_unit)
    if unit and is_measured:
        return HeaderHint(role, unit.higher, unit.text, Evidence.UNIT, has_unit)
    points_higher, cue = _direction_by_words(header, words, role, symbol)
    if points_higher is None:
        evidence = Evidence.NONE
    elif has_unit and not points_higher:
        evidence = Evidence.UNIT
    elif role in _LOWER_IS_BETTER and role != "cost" and not names_only_a_quantity(header):
        evidence = Evidence.METRIC if names_measure(header, role) else Evidence.WORD
    elif _any_of(_MERE_WORDS).fullmatch(cue):
        is_metric = _last_match(f"(?:{cue})_rate cross_entropy", words) or (
            cue == "score" and names_only_a_quantity(header)
        )
        evidence = Evidence.METRIC if is_metric else Evidence.WORD
    else:
        evidence = Evidence.METRIC
    return HeaderHint(role, points_higher, cue, evidence, has_unit)


def _direction_by_words(header: str, words: str, role: str, symbol: str) -> tuple[bool | None, str]:
    """Whether higher is better, if a word says, and that word."""
    if role == "cost" and not _last_match("costs? price", words):
        speed = _last_match(_SPEED, words)
        if speed:
            return True, speed[0]
    if role in _LOWER_IS_BETTER:
        found = _last_match(_LOWER_IS_BETTER[role], words)
        return False, found[0] if found else symbol or header
    # The last word names the metric: "error detection F1" rises, "top-1 error" falls.
    good = _last_match(_QUALITY, words)
    bad = _last_match(f"{_ERROR_RATE} {_LOSS} {_HARM}", words)
    cleared = _last_match(_NO_FAULT, words) if bad else None
    if bad and cleared and cleared.end() >= bad.end():
        return (True, good[0]) if good else (None, "")
    if bad and (not good or bad.end() > good.end() or good[0].startswith("top")):
        return bool(_last_match("neg negative", words)), bad[0]
    if found := good or _last_match("score wins", words):
        return True, found[0]
    return None, ""


def names_measure(header: str, role: str) -> bool:
    """Whether `header` has a word for its `role` that no task would have in its name."""
    if header.startswith("#") or "±" in header:
        return True
    return role in _MEASURES and bool(_last_match(_MEASURES[role], words_of(header)))


def names_only_a_quantity(header: str) -> bool:
    """Whether `header` is only a quantity, such as "peak memory", with no word of a task's name."""
    quantities = f"{_COST} {_SIZE} {_SPREAD} {_MERE_WORDS} {' '.join(_ROLES.values())}"
    known = _any_of(f"{quantities} {_AVERAGE} {_GENERIC} {_QUALITY} {_ERROR_RATE} {_QUALIFIERS}")
    return not known.sub("", words_of(header)).strip()


def ends_in_a_cost(header: str) -> bool:
    """Whether the last word of `header` is a cost or a size, as in "decode time"."""
    words = words_of(header)
    found = _last_match(f"{_SPEED} {_COST} {_SIZE} length", words)
    return found is not None and found.end() == len(words)


def _role(header: str, words: str, symbol: str) -> str:
    if _last_match(_SPREAD, words) or "±" in header:
        return "spread"
    if _last_match(_ROLES["difference"], words) and not _last_match(_WITHIN_RATIO, words):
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
        written = read_header_unit(header)
        if (not written or written.higher) and (speed := _last_match(_SPEED, words)):
            return speed[0]
        if written and "/" in written.text:
            return written.text
        for unit, vocabulary in _UNITS.items():
            if _last_match(vocabulary, words):
                return unit
        found = _last_match(f"{_COST} {_SIZE}", words)
        return found[0] if found else role
    if _last_match("elo arena_(?:score|rating)", words):
        return "Elo points"
    loss = _last_match(_LOSS, words)
    return loss[0] if loss and not _last_match(f"{_QUALITY} risks?", words) else ""


# The unit of time, speed or memory that a header states, and the direction that follows from it.

_TIME = r"(?:[nµμum]s|msecs?|(?:milli)?seconds?|secs?|s|mins?|minutes?|h|hrs?|hours?)"
_PER = r"(?: ?/ ?|[ _]per[ _])"
_START, _END = r"(?<![^\W_])", r"(?![^\W_])"
_TIME_PER_ITEM = re.compile(rf"{_START}{_TIME}{_PER}\d*[^\W\d_]+")
_ITEMS_PER_TIME = re.compile(rf"[^\W\d_]+{_PER}{_TIME}(?=$|[ )\]])")
_BRACKETED_TIME = re.compile(rf"(?<=[(\[])(?:in )?{_TIME}(?=[)\],])")
_TRAILING_TIME = re.compile(rf"(?<=[ _,]){_TIME}$")
_MEMORY = re.compile(rf"{_START}[kKMGT]i?B{_END}(?! ?/)")
_TIMED = re.compile(r"(?i)speed|time|latenc|throughput|duration|infer")
_PAID = re.compile(r"(?i)[$€£]|cost|price|usd")


@dataclass(frozen=True)
class HeaderUnit:
    """A unit as it is written, with the `role` of what it measures and whether `higher` is better."""

    text: str
    role: str
    higher: bool


def read_header_unit(header: str) -> HeaderUnit | None:
    """Find the unit in `header`, if it has one that says which way is better.

    >>> [read_header_unit(h).higher for h in ("Speed (ms)", "Speed (s/it)", "Speed (it/s)")]
    [False, False, True]
    """
    header = header[:300]
    # Elsewhere, capitals and suffixes are no units: "AP (S)", "News (US)", "mmlu_ms".
    is_timed = bool(_TIMED.search(header))
    text = header.lower() if is_timed else header
    if _PAID.search(header):
        return None
    if found := _TIME_PER_ITEM.search(text):
        return HeaderUnit(found[0], "cost", False)
    if found := _ITEMS_PER_TIME.search(text):
        is_rate = not _TIMED.fullmatch(found[0].partition("/")[0].strip())  # Unlike "time/s".
        return HeaderUnit(found[0], "cost", is_rate and "latency" not in text)
    found = _BRACKETED_TIME.search(text)
    is_plural = found and found[0] == "s" and text[: found.start() - 1][-1:].isalpha()
    if found and (is_timed or not (is_plural or found[0] == "min")):
        return HeaderUnit(found[0], "cost", False)
    if is_timed and (found := _TRAILING_TIME.search(text)) and found[0] != "min":
        return HeaderUnit(found[0], "cost", False)
    if found := _MEMORY.search(header):
        return HeaderUnit(found[0], "size", False)
    return None


# Well-known benchmarks on which a higher score is better.
#
# Data sets that are usually scored by an error, such as WikiText or LibriSpeech, do not belong here.

_CLASSIFIED_IMAGES = (
    r"imagenet(?:_?1k)? cifar_?10{1,2} (?:(?:fashion|colored|rotated)_?)?mnist svhn"
)
_KNOWN_BENCHMARKS = (
    # Knowledge and reasoning
    r"[cm]?mmlu(?:_?(?:pro|redux))? hellaswag arc_?(?:c|e|challenge|easy|agi) ^arc$ x?winogrande "
    r"x?winograd truthful_?qa [ps]iqa boolq openbook_?qa obqa commonsense_?qa trivia_?qa "
    r"natural_?questions narrative_?qa hotpot_?qa simple_?qa med_?qa pubmed_?qa logi_?qa sciq quac "
    r"coqa x?squad\d? x?copa gpqa(?:_diamond)? bbh big_?bench(?:_hard)? agi_?eval c_?eval musr hle "
    r"^drop$ ^race$ belebele long_?bench live_?bench "
    # Mathematics and code
    r"gsm_?8k mgsm math_?500 math_(?:lvl|level)_5 aime(?:_?\d+)? human_?eval(?:_?plus)? "
    r"mbpp(?:_?plus)? live_?code_?bench big_?code_?bench swe_?bench multipl_e crux_?eval "
    r"codeforces aider terminal_?bench "
    # Instructions, agents and embeddings
    r"if_?eval mt_?bench alpaca_?eval arena_?hard wild_?bench bfcl tau_?bench web_?arena mteb beir "
    r"(?:super_?)?glue [amqwx]nli qqp mrpc sst_?2 ^cola$ ^rte$ sts_?b "
    # Vision
    r"mmmu mm_?bench mm_?vet math_?vista (?:doc|text|ok)?_?vqa(?:_?v2)? chart_?qa gqa ai2d ocr_?bench "
    r"imagenet_?(?:v2|a|r|real|sketch) objectnet caltech_?101 flowers_?102 food_?101 sun_?397 "
    rf"eurosat resisc_?45 clevr vtab pacs vlcs office_?home terra_?incognita domain_?net {_CLASSIFIED_IMAGES}"
)


KNOWN_BENCHMARK = _any_of(_KNOWN_BENCHMARKS)
"""Finds such a name among the lower-case words of a header."""
OFTEN_AS_ERROR = _any_of(_CLASSIFIED_IMAGES)
"""Those of them for which many papers give the error rate instead."""


# What headers and names say about a table's layout.


def _pattern(words: str) -> re.Pattern[str]:
    """As `_any_of`, but `_` stands for a space that may be missing."""
    return _any_of(words.replace("_", "_?"))


_TASK = _pattern(
    "benchmarks? tasks? subtasks? data_sets? evals? evaluations? scenarios? tests? test_sets? "
    "corpus envs? environments? games? problems? tareas? tarefas? taches? aufgaben? compito "
    "datensatz conjunto_de_da[td]os jeu_de_donnees objetivo prueba задача датасет бенчмарк "
    "任务 数据集 基准 タスク データセット 과제 데이터셋"
)
_PART = _pattern(
    "files? data subjects? domains? categor(?:y|ia|ie) kategorie subsets? splits? languages? langs? "
    "idioma sprache langue targets? corruptions? variable instance suite"
)
_METRIC = _pattern("metrics? metricas? metriques? metrik measures? метрика 指标 指標")
_AFFIX = _pattern("names? ids? nombre nom de del hf eval(?= .) main(?= .)")
_CONDITION = _pattern("filter n?_shots? num_few_shot few_shot horizon severity level difficulty k")
_VARIANT = _pattern(
    "size params parameters precision dtype quant\\w* revision variant config options mode "
    "checkpoint backbone prompt setting temperature step epoch model_version backend engine "
    "device hardware optimi[sz]er"
)
_RUN = _pattern(
    "seeds? runs? folds? trials? rep repeats? repetition replicate iteration attempt semilla lauf "
    "date time_stamp"
)
_REPEAT = _pattern(
    "seeds? runs? folds? trials? rep repeats? repetition replicate attempt semilla lauf random_state"
)
_RECORD = _pattern(
    r"u?u?id index idx unnamed hash sha commit job path dir url link log notes? comments? remarks? "
    r"status state host\w* node user date time\w* created started finished updated units? source"
)
_PROGRESS = _pattern("epochs? steps? iterations? length len")
_VALUE = _pattern(
    "values? scores? results? val valor valeur valore wert ergebnis resultados? resultat "
    "puntuacion punteggio performance значение результат 分数 得分 スコア 점수"
)
_FACT = _pattern(
    r"len length$ ^n ^no num number count size ratio$ shots? classes features instances samples "
    r"examples rows dims? dimensions? year ^id$ ^index$ ^unnamed ^version$ ^rank$ ^weight$ "
    r"std stderr ^delta ^δ ^diff difference improvement ^gain$ p_value"
)
_MODEL = _pattern(
    r"(?:chat)?gpt\w* o[134] claude gemini gemma\w* \w*llama\w* mi[sx]tral qwen\w* deepseek phi_\d "
    r"grok falcon palm olmo\w* pythia bloom vicuna yi glm\w* kimi \w*bert\w* m?t5 bart electra "
    r"xlnet \w*resne[x]?t\w* vgg\w* vit deit swin convnext\w* (?:efficient|mobile|dense|alex|u)_net\w* "
    r"yolo\w* clip whisper wav2vec\w* \w*lstm\w* gru [cr]nn mlp \w*former svm svc k_nn xgb\w* "
    r"lightgbm catboost \w*forest rf logistic regression ridge lasso \w*arima prophet naive "
    r"erm irm dqn ppo sac td3 a[23]c pca auto_encoder ours baseline proposed \d+b "
    r"(?:model|method|system|algorithm)_(?:[a-z]|\d+)"
)
_BENCHMARK = _pattern(
    r"\w*mmlu\w* gsm_8k math\w* hella_swag arc wino\w+ truthful_qa \w*qa human_eval\w* mbpp bbh "
    r"drop if_eval aime\w* \w+bench bench swe squad\w* \w*glue [mqw]nli sst_\d cola mrpc qqp rte "
    r"sts\w* boolq copa lambada mmmu image_net\w* cifar\w* \w*mnist svhn coco voc\d* ade20k "
    r"cityscapes pacs vlcs libri_speech wmt\w* wikitext\w* cora citeseer pubmed iris wine "
    r"ett[hm]\d coding reasoning (?:task|benchmark|data_set)_(?:[a-z]|\d+)"
)
_SAMPLE_NAMES = 30


def _is_only(pattern: re.Pattern[str], header: str) -> bool:
    """Whether the header is one of the pattern's words, apart from an affix such as "name"."""
    words = words_of(header)
    return bool(pattern.fullmatch(words) or pattern.fullmatch(_AFFIX.sub("", words).strip()))


class TaskHeader(IntEnum):
    """How clearly a header announces the names of benchmarks."""

    NONE = 0
    METRIC = 1  # "metric"
    LIKELY = 2  # "dataset path", "domain"
    CLEAR = 3  # "task", "benchmark"


def task_strength(header: str) -> TaskHeader:
    """Judge whether `header` stands above the names of benchmarks.

    >>> [task_strength(h).name for h in ("task_name", "Benchmark (Metric)", "file", "Metric", "org")]
    ['CLEAR', 'CLEAR', 'LIKELY', 'METRIC', 'NONE']
    """
    has_split_prefix = re.fullmatch(r"(?i)(eval|test|val|train)/\S+", header)
    if has_split_prefix and not names_metrics(header.partition("/")[2]):
        return TaskHeader.NONE  # It is a training log's column of values, such as eval/loss.
    if _is_only(_TASK, re.split(r"[(/\\]", header)[0]):
        return TaskHeader.CLEAR
    if names_metrics(header):
        return TaskHeader.METRIC
    if _is_only(_PART, header) or _TASK.match(words_of(header)):
        return TaskHeader.LIKELY
    return TaskHeader.NONE


def names_metrics(header: str) -> bool:
    """Whether a header announces the names of metrics."""
    return _is_only(_METRIC, header)


def names_units(header: str) -> bool:
    """Whether a header announces the units of the rows."""
    return words_of(header) in ("unit", "units")


def splits_tasks(header: str) -> bool:
    """Whether a column can split one task into several benchmarks, as a metric or a language does."""
    return bool(task_strength(header)) or _is_only(_CONDITION, header)


def splits_models(header: str) -> bool:
    """Whether a column can split one name into several models, as a size does."""
    return bool(_VARIANT.search(words_of(header)))


def names_runs(header: str) -> bool:
    """Whether a column tells repeated runs apart."""
    last = words_of(header).rpartition(" ")[2]
    return _is_only(_RUN, header) or _is_only(_RUN, last) or names_repeats(header)


def names_repeats(header: str) -> bool:
    """Whether a column numbers the repeats of one experiment, as a seed does and a date may not."""
    words = re.sub(r" (id|idx|index|no|number)$", "", words_of(header))
    is_count = header.startswith("#") or re.match(r"(n|num|number|total|per) |.* per ", words)
    last = words.rpartition(" ")[2]
    is_repeat = _REPEAT.fullmatch(words) or last in ("seed", "fold")
    return bool(is_repeat) and not is_count and not words.endswith("s")


def names_record(header: str) -> bool:
    """Whether a column only keeps a record of a run, as its path or its time does."""
    return bool(_RECORD.search(words_of(header)))


def names_progress(header: str) -> bool:
    """Whether a column says how far a run got, which may be a setting or an outcome."""
    return bool(_PROGRESS.search(words_of(header)))


def names_values(header: str) -> bool:
    """Whether a header announces scores without saying of what kind."""
    return _is_only(_VALUE, re.sub("(?i)^(metric|mean|avg|test)[ _]", "", header))


def describes_data_set(header: str) -> bool:
    """Whether a header describes data sets, such as their size, and so names no model."""
    words = words_of(header)
    is_fact = header.startswith("#") or _is_only(_RUN, header) or bool(_FACT.search(words))
    return is_fact and not _MODEL.search(words)


def is_known_benchmark(header: str) -> bool:
    """Whether a header holds the name of a well-known benchmark."""
    return bool(_BENCHMARK.search(words_of(header)))


def model_likeness(names: Sequence[str]) -> float:
    """From 1 where all names are like those of known models to −1 where all are like benchmarks.

    >>> model_likeness(["GPT-4o", "ResNet-50"]), model_likeness(["MMLU", "error", "x", "y"])
    (1.0, -0.5)
    """
    votes = []
    for name in names[:: len(names) // _SAMPLE_NAMES + 1]:
        words = words_of(name)
        is_score = bool(_BENCHMARK.search(words)) or read_hint(name).higher is not None
        is_model = bool(_MODEL.search(words))
        votes.append(int(is_model) - int(is_score))
    return sum(votes) / max(len(votes), 1)
