"""What the words of a header say: about its column of numbers, or about the labels below it.

A vocabulary is a string of patterns with spaces between them, in which `_` stands for a space.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache

_WORD = re.compile(r"[^\W_]+")
_CAMEL_CASE_BREAK = re.compile(
    r"(?<=[a-z]{2})(?=Loss|Err|Time$|Size|Acc|Count$|Cost|Params|Latency|Std|WER|PPL|FID|Sec"
    r"|AUC|R?MSE|MAE|Ms$|Bytes|Length)|(?<=[a-z])(?=Per[A-Z])"
    # Chinese and Japanese put no space around a Latin word.
    r"|(?<=[A-Za-z])(?=[\u3040-\u9fff])|(?<=[\u3040-\u9fff])(?=[A-Za-z])"
)
_MAX_LENGTH = 300
_MAX_RECENT = 256  # Each step of a reading looks at the same headers and first labels.


def words_of(header: str) -> str:
    """A header as lower-case words without accents.

    >>> words_of("valLoss (Modèle_2)")
    'val loss modele 2'
    """
    text = _CAMEL_CASE_BREAK.sub(" ", header[:_MAX_LENGTH])
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).casefold()
        text = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", text))
    return " ".join(_WORD.findall(text.casefold()))


@cache
def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b")


def _last(vocabulary: str, words: str) -> re.Match[str] | None:
    pattern = _any_of(vocabulary)
    return [*pattern.finditer(words)][-1] if pattern.search(words) else None


# Columns of numbers: their roles, directions and units.

# In depth estimation, "δ < 1.25" or "δ1" is the share of pixels within a ratio of the truth.
_WITHIN_RATIO = r"(?:δ|delta)_?(?:[123]$|(?:[123]_)?1_25\d*)"
_QUALITY = (
    r"acc\d* accuracy accuracies f1 f_score auc\d* auroc auprc aupr prauc roc bleu\d* rouge\w* meteor chrf "
    r"precision recall m?ap\d* ndcg\d* mrr\d* m?iou dice psnr ssim em exact_match pass elo "
    r"(?:win|hit|resolve|solve|detection)_?rate "
    r"success solved resolved correct rewards? returns? r2 mcc kappa corr correlation spearman pearson "
    r"^hits hits?(?=_?\d|_at) ^hr(?=_\d) sharpe mota idf1 hota silhouette "
    r"modularity calinski faithfulness relevancy correctness pesq stoi bert_?score \w*jaccard [sp][rl]cc qwk "
    r"c_index concordance ^nse$ kge csi hss ^p?rec$ (?:^|adjusted_)r_2$ "
    r"(?:si_?)?sdr ari nmi uar top_?\d+ rank_?(?:1|5|10) reciprocal_rank sensitivity specificity tpr "
    "arena_(?:score|rating) " + _WITHIN_RATIO
)
_ERROR_RATE = (
    r"err errors? erreurs? \w*fehler\w* (?:cp|tcp)?wer cer ker ter ^der der$ eer per$ "
    r"^per(?=_(?:\d|dev|val|test)) "  # The phoneme error rate, but not "per class".
    r"fpr\d* fnr fdr far$ frr [ab]pcer mce misclassification false_(?:positive|negative|alarm)s? miss_rate"
)
_LOSS = (
    "loss(?:es)? log_?loss perplexity ppl nll bpb bpc bits_per_(?:byte|char|character|dim) n?r?mse "
    "r?msle n?mae s?mape wape mase crps wql brier ece fid fvd kid niqe epe (?:abs|sq)_?rel lpips "
    "(?:min_?)?[af]de hd_?95 kld kl_div(?:ergence)? mpjpe chamfer cross_entropy bouldin "
    "(?:absolute|squared?)_error (?:rmse|si)_?log w?rmsse pinball ^w?aic$ ^bic$"
)
# These point down, but tasks are named with them too.
_HARM = (
    "entropy risks? regret distance toxic(?:ity)? hallucinations? failures? violations? "
    "attack_success volatility ^f[pn]$ failed (?:acc|accuracy|score|m?ap|auc)_drop "
    "delays? wait(?:ing)? queue drift gap deviation residual overshoot collisions? switches outages? "
    "^ate ^rpe idsw flicker forgetting (?:mia|attack|membership_inference)_(?:auc|acc(?:uracy)?) ^miss$ ^fa$ "
    "fuel carbon jerk spill lost detours? retransmissions timeouts fragmentations viol expanded "
    r"overhead consumption makespan attempts crash(?:es)? (?<!true_)false_(?!positive|negative|alarm)\w+"
)
# These point up, even where they run against the other scores. An interval's "80% coverage" does not.
_MERIT = (
    r"score wins fair(?:ness)? robust(?:ness)? safety diversity novelty efficiency (?<!\d_)coverage"
)
_FAULT = f"{_ERROR_RATE} {_LOSS} {_HARM}"
_METRIC = f"{_QUALITY} {_FAULT} score"
# In "error-free" or "risk reduction", the word for a fault does not make lower better.
_NO_FAULT = (
    r"^(?:no|non|without)_x x_(?:free|less|reduction|detection|correction|recovery|avoided)$"
)
# In "MAE slope" or "accuracy gain", the metric only says what another quantity was made from.
_DERIVED = (
    rf"(?:{'|'.join(f'{_QUALITY} {_LOSS}'.split())})_"
    "(?:divergence|slope|gains?|lift|skill|margin|range|spread|sensitivity|variability|vs)"
)
# In "steps to success", the metric only says which runs were counted, or up to when.
_CONDITION = (
    r"(?<=_)(?:when|if|until|to|per|on|at)_(?:success|solved|resolved|correct|pass|failure)"
)
# In "TPR at 1% FPR", the second metric only says where the first was taken.
_OPERATING_POINT = re.compile(
    r"(?i)(?<=.)(?:@|[ _]at[ _])[\d.%_ ]*+"
    r"(?:f[pn]r|tpr|false.[a-z]+|recall|precision|specificity|sensitivity)"
)
_SPEED = (
    "throughput speed speedup rtfx fps qps tps per_(?:s|sec|second) "
    "(?:tok|tokens|samples|img|images|items|it|req|ops|[kmg]i?b)_(?:s|sec) [kmg]bps"
)
_PRICE = "costs? prices? pricing usd costo kosten"
# The first role that has a word of a header is its role. No task is named with the second set of words.
_ROLES = {
    "spread": (
        r"sd se sem variance var ci iqr (?:lower|upper)_bound ^skew(?:ness)?$ ^kurtosis$",
        r"^(?:lower|upper|lo|hi)(?:_?9\d)?$ std(?:s|v|e|d?ev\w*|err\w*)? "
        r"standard_(?:error|err|deviation|dev) "
        r"(?:ci|ic)\d+ (?:ci|conf)_(?:low?|hi(?:gh)?) (?:confidence|9\d)_interval margin_of_error",
    ),
    "difference": (
        "diff difference delta change δ(?:[a-z]\\w*)? increase decrease degradation improvement ^bias$",
        "^relative$ p_?val(?:ue)?s?",
    ),
    "rank": ("rank ranking rang position place ^pos$ ^no$ ^nr$", ""),
    "cost": (
        f"{_PRICE} speed time(?!_series) duration elapsed seconds secs? ms p\\d+ms ns hours "
        "energy co2 emissions memory mem ram",
        "^costs? ^usd_per latenc(?:y|ies) latenz latencia runtime ttft tpot itl rtf vram "
        + _SPEED.replace(" speed ", " "),
    ),
    "other": (
        "_id$ ^row$ seed epochs? steps?$ iterations? version fold lr batch crop temperature "
        "resolution length$ len$ bits$ ^nbits$ threshold dropout ^context$ context_window",
        "^(?:id|index|idx|seed|trial|run|rep)$ ^unnamed ^level_0$ ^epochs?$ ^lr$ learning_rate "
        "batch_size weight_decay",
    ),
    "size": (
        "size sparsity trainable compute tokens layers depth width dims? dimensions? [kmg]i?b bytes",
        "n?params n?parameters parametr[eo]s param_count [kmgtp]?flops? [kmg]?macs (?:model|data)_size",
    ),
    "date": ("date year month ^day$ ^week$ timestamp released? created updated cutoff", ""),
    "count": (
        "num number cnt count counts stars samples ^shots?$ runs trials support cases$ tests$ "
        "^seeds$ ^folds$ ^t[pn]$ (?<=_)n(?=_|$)",
        "^n(?=_|$) ^num ^number_of votes downloads likes battles ^features$ ^clusters",
    ),
}
_DESPITE_A_METRIC = {
    "count": "^(?:n|num|number_of)(?=_) (?<=_)num(?=_|$)",
    "cost": "(?:time|latency)$",
    "other": "(?:threshold|weight)$",
}
_ROLE_WORDS = {role: " ".join(words) for role, words in _ROLES.items()}
_AVERAGE = (
    "avg average mean overall total sum median aggregate moyenne promedio mittelwert "
    "^all(?=$|_(?:test|val|dev|tun)) all$"
)
# "Average precision" is a metric of its own, not an average of other columns.
_NO_AVERAGE = (
    r"average_(?:precision|recall) mean_(?:absolute|squared?|reciprocal|iou) avg_(?:at_)?\d+$"
)
_GENERIC = r"score scores all global weighted macro micro final of the tasks? results? pct \d+"
_QUALIFIERS = (
    r"train(?:ing)? test val eval inference infer pred(?:ict(?:ion)?)? fit wall gpu cpu peak max min "
    r"model per task run query token image img sample input output usage used rate p\d+ [kmbt]"
)
_CLASSIFIED_IMAGES = (
    r"image_?net(?:_?1k)? cifar_?10{1,2} (?:(?:fashion|colored|rotated)_?)?mnist svhn"
)
# Higher is better on these. Data sets that are usually scored by an error are among `_DATA_SETS`.
_BENCHMARKS = (
    r"[cm]?mmlu(?:_?(?:pro|redux))? hella_?swag arc_?(?:c|e|challenge|easy|agi) ^arc$ x?wino\w+ \w+qa "
    r"boolq natural_?questions sciq quac x?squad\d? x?copa bbh agi_?eval c_?eval musr hle ^drop$ ^race$ "
    r"belebele gsm_?8k mgsm math_?500 math_(?:lvl|level)_5 aime(?:_?\d+)? human_?eval(?:_?plus)? "
    r"mbpp(?:_?plus)? (?:big|long|live|live_?code|big_?code|swe|terminal|mt|wild|mm|ocr)_?bench "
    r"multipl_e crux_?eval codeforces aider if_?eval alpaca_?eval arena_?hard bfcl web_?arena mteb "
    r"beir (?:super_?)?glue [amqwx]nli qqp mrpc sst_?2 ^cola$ ^rte$ sts_?b mmmu mm_?vet math_?vista "
    r"(?:truthful|trivia|openbook|commonsense|simple|chart)_qa ai2d caltech_?101 flowers_?102 food_?101 "
    rf"sun_?397 eurosat clevr pacs vlcs office_?home terra_?incognita domain_?net {_CLASSIFIED_IMAGES}"
)
_STATED = {
    False: r"[↓⬇▼⇩⇓🔽]|\\downarrow|&darr;|\b(lower|smaller|less|fewer|low)\b[^a-z]*{0}|minimi[sz]e\b",
    True: r"[↑⬆▲⇧⇑🔼]|\\uparrow|&uarr;|\b(higher|larger|bigger|more|high)\b[^a-z]*{0}|maximi[sz]e\b",
}
_BETTER = r"((values?|scores?|is|are|the)[^a-z]+){0,2}(better|best)\b"
_STATEMENTS = {higher: re.compile(words.format(_BETTER)) for higher, words in _STATED.items()}

_TIME = r"(?:[nµμum]s|msecs?|(?:milli)?seconds?|secs?|s|mins|minutes?|h|hrs?|hours?)"
_PER = r"(?: ?/ ?|[ _]per[ _])"
# Elsewhere, capitals and suffixes are no units of time: "AP (S)", "News (US)", "mmlu_ms".
_TIMED = (
    "(?i:speed|time|latenc|throughput(?!.*per)|duration|infer|train|mean|median|avg|^p[59][059])"
)
# A unit, the role of what it measures, and whether higher is better. The first that fits counts.
_UNITS = [
    (re.compile(unit), role, higher)
    for unit, role, higher in [
        (r"([€£¥]|(?<=\()\$|\$(?=[)/]))", "cost", False),
        (rf"(?<![^\W_])({_TIME}{_PER}\d*[^\W\d_]+)", "cost", False),
        (rf"(?i:(?:time|latency){_PER}({_TIME})$)", "cost", False),
        (rf"(?<![^\W\d_])([^\W\d_]+{_PER}{_TIME})(?=$|[ )\]])", "cost", True),
        (rf"(?<![^\W\d_])[(\[](?:in )?({_TIME})[)\],]", "cost", False),
        (rf"{_TIMED}.*[ _,(\[](?i:({_TIME}|min(?=[)\]])))(?=$|[)\],])", "cost", False),
        (r"(?<![^\W_])([kKMGT]i?B)(?![^\W_]| ?/)", "size", False),
        (r"\(([KMBT])\)", "", False),
    ]
]
_UNIT_NAMES = {
    "$": r"usd dollars?",
    "milliseconds": "ms msec milliseconds?",
    "seconds": "s$ secs? seconds?",
    "minutes": "mins?$ minutes?",
    "hours": "h$ hours?",
    "MB": "mi?b",
    "GB": "gi?b",
    "parameters": "n?params? parameters? model_size",
    "FLOPs": "[kmgtp]?flops?",
}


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
class Hint:
    """What a header suggests: a role, whether higher is better (or None), and the words that say so.

    `evidence` is the kind of that `cue`. `is_firm` is false if the role rests on a word that a task
    could have in its name. `unit` is the one that the header states or implies, or "".
    """

    role: str
    higher: bool | None = None
    cue: str = ""
    evidence: Evidence = Evidence.NONE
    is_firm: bool = True
    unit: str = ""


@lru_cache(_MAX_RECENT)
def read_hint(header: str) -> Hint:
    """Read the header of a column of numbers.

    >>> [(h.role, h.higher, h.cue) for h in map(read_hint, ["top1_err", "Speed (s/it)", "MMLU"])]
    [('benchmark', False, 'err'), ('cost', False, 's/it'), ('benchmark', None, '')]
    """
    header = _OPERATING_POINT.sub("", header[:_MAX_LENGTH])
    header = re.sub(r"(?<![^\W_])P@", "precision@", re.sub(r"(?<![^\W_])R@", "recall@", header))
    words = words_of(header)
    role, higher, cue, evidence = _role(header, words), None, "", Evidence.METRIC
    is_firm = role not in _ROLES or header.startswith("#") or "±" in header
    is_firm = is_firm or bool(_ROLES[role][1] and _last(_ROLES[role][1], words))
    if role in ("cost", "size", "spread", "rank"):
        speed = _last(_SPEED, words) if role == "cost" and not _last(_PRICE, words) else None
        found = speed or _last(_ROLE_WORDS[role], words)
        higher, cue = bool(speed), found[0] if found else header
        # A speed may be given as a time, FLOPS may be a speed, and a ratio may be either way up.
        if (
            re.search("^speed$|flops$", cue)
            or _last("ratio$", words)
            or not (is_firm or role == "cost" or names_only_a_quantity(header))
        ):
            evidence = Evidence.WORD
    else:
        higher, cue, evidence = _direction(words)
    # In "tok_s", the time is no duration. In "MAE (s)", it is the unit of a score.
    if higher and role == "cost" and " " in cue:
        is_firm, evidence = True, Evidence.UNIT
    elif role not in ("spread", "difference", "rank") and not _last(f"{_QUALITY} {_FAULT}", words):
        for pattern, measured, rises in _UNITS:
            if (measured or role in ("cost", "size")) and (found := pattern.search(header)):
                role, is_firm = "cost" if role == "cost" else measured or role, True
                higher, cue = rises and not _last(f"{_PRICE} latency", words), found[1]
                evidence = Evidence.UNIT
                break
    unit = _unit(header, words, role, cue)
    for points_higher, pattern in _STATEMENTS.items():
        if stated := pattern.search(header.lower().replace("_", " ")):
            higher, cue, evidence = points_higher, stated[0], Evidence.STATED
            # Nobody puts an arrow on a setting, or wants a wide spread.
            if not is_firm and (role == "other" or (role == "spread" and higher)):
                role, is_firm = "benchmark", True
    return Hint(role, higher, cue, Evidence.NONE if higher is None else evidence, is_firm, unit)


def read_metric(text: str) -> Hint:
    """Read a metric or a unit that stands apart from a header. A unit is known by its brackets."""
    return max(map(read_hint, (text, f"({text})")), key=lambda hint: hint.evidence)


def _role(header: str, words: str) -> str:
    if re.search(r"±(?! ?\d)|±.*σ", header):  # In "within ±1°C", it is a tolerance.
        return "spread"
    is_metric = _last(_METRIC, words) or ("%" in header and not _last(_PRICE, words))
    is_exempt = _last(rf"{_WITHIN_RATIO} rank_?\d+ reciprocal", words)
    for role, vocabulary in _ROLE_WORDS.items():
        # A metric's name outranks most words: "Memory Acc" is a score, though "acc std" is none.
        if is_metric and role not in ("spread", "difference", "rank"):
            vocabulary = _DESPITE_A_METRIC.get(role, "")
        if vocabulary and _last(vocabulary, words) and (role == "spread" or not is_exempt):
            return role
    if header.startswith("#") and not is_metric:
        return "rank" if header == "#" else "count"
    if re.search("[a-z]{4}[ _]s$", header) and not is_metric and not _last(_BENCHMARKS, words):
        return "cost"  # Seconds, as in "build_s".
    return "average" if _last(_AVERAGE, words) and not _last(_NO_AVERAGE, words) else "benchmark"


def _direction(words: str) -> tuple[bool | None, str, Evidence]:
    """The last metric gives the direction: "error detection F1" rises, and "top-1 error" falls."""
    words = _any_of(_CONDITION).sub("", words)
    good, bad = _last(_QUALITY, words), _last(_FAULT, words)
    firm = Evidence.WORD if _last(_DERIVED, words) else Evidence.METRIC
    if bad and (not good or bad.end() >= good.end() or good[0].startswith("top")):
        around = [*words[: bad.start()].split()[-1:], "x", *words[bad.end() :].split()[:1]]
        if not _last(_NO_FAULT, " ".join(around)):
            is_word = _any_of(_HARM).fullmatch(bad[0]) and around[-1] not in ("rate", "fraction")
            return bool(_last("neg negative", words)), bad[0], Evidence.WORD if is_word else firm
    if good:
        return True, good[0], firm
    if vague := _last(_MERIT, words):
        is_all = vague[0] == "score" and names_only_a_quantity(words)
        return True, vague[0], Evidence.METRIC if is_all else Evidence.WORD
    return None, "", Evidence.NONE


def _unit(header: str, words: str, role: str, cue: str) -> str:
    if sign := re.search("[$€£]" if role == "cost" else "%", header):
        return sign[0].replace("%", "percent")
    if role in ("cost", "size"):
        is_rate = "/" in cue or _last(_SPEED, cue)
        names = (name for name, vocabulary in _UNIT_NAMES.items() if _last(vocabulary, words))
        return cue if is_rate else next(names, cue)
    if _last("elo arena_(?:score|rating)", words):
        return "Elo points"
    # These have no ceiling, so their numbers are neither fractions nor percentages.
    unbounded = _last(f"{_DERIVED} {_LOSS} psnr rewards? returns? regret ratio$", words)
    if unbounded and (not _last(_QUALITY, words) or unbounded[0] == cue):
        return unbounded[0]
    return role if role in ("rank", "count", "date") else ""


def names_only_a_quantity(header: str) -> bool:
    """Whether `header` is only a quantity, such as "peak memory", with no word of a task's name."""
    known = f"{' '.join(_ROLE_WORDS.values())} {_METRIC} {_AVERAGE} {_GENERIC} {_QUALIFIERS}"
    return not _any_of(known).sub("", words_of(header)).strip()


def subject_words(header: str) -> set[str]:
    """The words that say what a column is about, without those for averages and metrics."""
    return set(_any_of(f"{_AVERAGE} {_METRIC} {_GENERIC}").sub("", words_of(header)).split())


# What else a header may have in it.
_MENTIONS = {
    "benchmark": _BENCHMARKS,
    "images": _CLASSIFIED_IMAGES,  # Many papers give the error rate on these.
    "loss": _LOSS,
    "price": _PRICE,
    "time": r"\w*time \w*seconds minutes hours latenc\w+ duration elapsed ttft tpot",
    "cost at the end": f"(?:{'|'.join((_ROLE_WORDS['cost'] + ' ' + _ROLE_WORDS['size']).split())}|s)$",
    "rate": rf"{_ERROR_RATE} acc\d* accuracy f1 em pass \w*rate top_?\d+",
    "grade": "mt_?bench likert mos rating grade (?:[01]|of)_(?:5|10)",
    "signed": r"diff(?:erence)? delta δ change corr(?:elation)? rewards? returns? gain log(?:prob|lik\w*)? "
    "mcc kappa spearman pearson kendall r2",
    "variant": r"size params parameters precision dtype quant(?:s|i[sz]\w+)? revision variant config "
    "options mode configuration checkpoint backbone prompt settings? temperature model_version "
    "backend engine device hardware sampl(?:ing|er) decoding optimi[sz]er ^step$ ^epoch$",
    # A setting of the model, or what it was given to do.
    "workload": "(?<!model_)(?<!batch_)size prompt len(?:gth)?$ ^mode$ protocol",
    "circumstance": "condition regime partition degradation accent dialect",
    "input": r"^[kmpx]$ input level snr noise sigma frame index threads? workers? procs? cores? nodes? "
    "vertices points elements cols? load scale t$ day",
    "setting": "^(?:[cdk]|alpha|beta|gamma|lambda|λ|eps|epsilon|sigma|threads|workers)$ hidden",
    "about a model": "(?<=_)(?:n|count|std|stdev|stderr|sd)$",
    "statistic": "mean avg average median std",
    # Rows that papers add for comparison.
    "reference": r"oracles?(?!_\d+b) (?:upper|lower)_bound ceiling floor$ ground_truth ^perfect "
    "^(?:estimated_)?humans?(?!_eval) look_ahead hindsight ^gold_\\w+s$ "
    "^(?:real|(?:random_)?train(?:ing)?)_(?:data|images|videos|audio|speech|recordings|samples)$",
    "value": "value$",
    # One side of a result, where another column may have the whole.
    "one-sided": "min max worst precision recall sensitivity specificity",
    "qualifier": r"train(?:ing)? test(?:ing)? val(?:id(?:ation)?)? dev eval holdout cv best last final "
    r"macro micro weighted min max peak p\d+ fit predict(?:ion)? infer(?:ence)? "
    "(?<=_)(?:per|tok|tokens|samples|img|images|items|req|ops|[kmg]i?b)$",
    "tuned": "^c$ alpha beta gamma lambda depth layers estimators neighbou?rs hidden dims? heads width units "
    "channels filters blocks",
    "record": r"u?u?id index idx unnamed hash sha commit job path dir url link log notes? comments? "
    r"status state host\w* node user date time\w* created started finished updated units? source",
    "fact": "len length$ ^n ^no num number count size ratio$ shots? classes features instances samples "
    "examples rows dims? dimensions? year date ^id$ ^index$ ^unnamed ^version$ ^rank$ ^weight$ "
    "std stderr ^delta ^δ ^diff difference improvement ^gain$ (?<=_)gain p_value",
}


def mentions(header: str, what: str) -> bool:
    """Whether `header` has a word of the vocabulary `what`.

    >>> mentions("GSM8K 5-shot", "benchmark"), mentions("Model size", "variant")
    (True, True)
    """
    return bool(_any_of(_MENTIONS[what]).search(words_of(header)))


# Columns of labels: what they name, and whether the labels are like models or like benchmarks.

_HEADINGS = {
    "model": "models? modelos? modeles? modell modello methods? methode metodo systems? algorithms? "
    "algo llm classifier estimator learner agent solver adapter submission модель 模型 モデル 모델",
    "name": "name nom nombre nome checkpoint ckpt run experiment config variant arch "
    "architecture team approach",
    "tool": r"librar(?:y|ies) lib framework impl(?:ementation)? engine database db compressor codec "
    "controller planner policy strategy tool technique tracker protocol scheduler optimi[sz]er command",
    "task": "benchmarks? (?:sub)?tasks? data_?sets? evals? evaluations? scenarios? tests? corpus "
    "test(?:ing)?_?(?:data_?)?sets? envs? environments? games? problems? tareas? taches? aufgaben? "
    "datensatz objetivo задача 任务 数据集 タスク",
    "part": "files? data subjects? domains? categor(?:y|ia|ie) (?:sub)?sets? splits? languages? langs? "
    "targets? corruptions? variable instances? suite sequences? scenes? workloads? quer(?:y|ies) "
    "images? videos? graphs? matrix operations? class(?:es)? inputs?",
    "item": "(?:prompt|item|question|sample|query|instance)_(?:id|idx|index)",
    "metric": "metrics? metricas? metrik measures? 指标",
    "condition": "conditions? filter n?_?shots? num_few_?shot few_?shot horizon severity level difficulty k",
    "repeat": "seed run fold trial rep repeat repetition replicate attempt random_state "
    r"(?!n_|num_|per_).*_(?:seed|fold)",
    "value": "(?:(?:metric|mean|avg|test)_)?(?:values?|scores?|results?) val valor valeur wert "
    "ergebnis resultados? performance 分数 得分",
    "parameter": r"(?:\w+_)?(?:hyper_?)?param(?:eter)?",
    "unit": "units? directions? better goal",
    "success": r"(?:\w+_)?(?:state|status) success(?:ful)? succeeded found solved converged ok passed "
    "finished completed valid feasible optimal result outcome verdict termination(?:_\\w+)?",
    "failure": "failed failure crashed timeout timed_out (?:exit|return)_?code errors? exception",
}
_OF_A_RUN = "seed fold trial run rep epochs? steps? iterations? len(?:gth)?"
_AFFIXES = "names? ids? idx index no number ^is (?:eval|main)(?=_.) (?<=metric_)type"
_MODELS = (
    r"(?:chat)?gpt\w* o[134] claude gemini gemma\w* \w*llama\w* mi[sx]tral qwen\w* deepseek phi_?\d "
    r"grok falcon palm olmo\w* pythia bloom vicuna yi glm\w* kimi \w*bert\w* m?t5 bart electra "
    r"xlnet \w*resne[x]?t\w* vgg\w* vit deit swin convnext\w* (?:efficient|mobile|dense|alex|u)_?net\w* "
    r"yolo\w* clip whisper wav2vec\w* \w*lstm\w* gru [cr]nn mlp \w*former \w*sv[mc] k_?nn xgb\w* "
    r"lightgbm catboost \w*forest rf logistic \w*regression ridge lasso \w*arima prophet naive "
    r"erm irm dqn ppo sac td3 a[23]c pca auto_?encoder ours baseline proposed \d+b et_al "
    r"postgres\w* mysql mongo_?db redis sqlite duckdb "
    r"[a-z]+(?:19|20)\d\d[a-z]+ (?:model|method|system|algorithm)_?(?:[a-z]|\d+)"
)
_DATA_SETS = (
    rf"{_BENCHMARKS} math\w* arc \w*bench swe lambada image_?net\w* cifar\w* coco voc\d* ade20k "
    r"cityscapes libri_?speech wmt\w* wikitext\w* cora citeseer pubmed iris wine ett[hm]\d coding "
    r"reasoning validation test_set ^(?:train|val|dev|test)$ (?:task|benchmark|data_?set)_?(?:[a-z]|\d+) "
    r"(?<=_)(?:png|jpe?g|bmp|tiff?|wav|mp4|cnf|mps|tsp|vrp)$"  # The files that were the inputs.
)
_SAMPLE_NAMES = 30


def announces(header: str, *kinds: str) -> bool:
    """Whether `header` is the heading of one of these `kinds` of label, apart from a word like "name".

    >>> announces("task_name", "task"), announces("Benchmark (Metric)", "task"), announces("org", "task")
    (True, True, False)
    """
    is_logged = re.match(r"(?i)#|(eval|test|val|train)/(?!metric)", header)  # As in eval/loss.
    words = words_of(re.split(r"(?<=\w) ?[(/\\]", header)[0] if "task" in kinds else header)
    stems = () if is_logged else (words, _any_of(_AFFIXES).sub("", words).strip())
    return any(_any_of(_HEADINGS[kind]).fullmatch(stem) for kind in kinds for stem in stems)


class Naming(IntEnum):
    """How clearly a header announces the names of models."""

    NONE = 0
    WEAK = 1  # "id", "base model"
    LIKELY = 2  # "name", "checkpoint"
    CLEAR = 3  # "model", "method"


def naming_strength(header: str) -> Naming:
    """Judge whether `header` stands above the names of models."""
    if announces(header, "model", "name", "tool"):
        return Naming.CLEAR if announces(header, "model") else Naming.LIKELY
    words = words_of(header)
    is_weak = _last("^(?:id|version|step|epoch|iteration|trial)$ name", words)
    return Naming.WEAK if is_weak or announces(words.rpartition(" ")[2], "model") else Naming.NONE


def leaning(header: str) -> float:
    """From 1 for a header that announces models to −1 for one that announces benchmarks.

    >>> [leaning(header) for header in ("Method", "name", "org", "dataset path", "Task")]
    [1.0, 0.5, 0.0, -0.6, -1.0]
    """
    if announces(header, "task"):
        return -1.0
    if announces(header, "metric"):
        return -0.75
    is_about_tasks = "/" not in header and announces(words_of(header).partition(" ")[0], "task")
    if is_about_tasks or announces(header, "part", "item"):
        return -0.6
    return {Naming.CLEAR: 1.0, Naming.LIKELY: 0.5}.get(naming_strength(header), 0.0)


def names_a_score(header: str) -> bool:
    """Whether `header` has any word for a score with a direction, as "judge_score" has."""
    hint = read_hint(header)
    return hint.role in ("benchmark", "average") and hint.higher is not None


def names_a_setting(header: str) -> bool:
    """Whether `header` is known as that of something which is chosen with the model.

    >>> [names_a_setting(header) for header in ("dtype", "lr", "tracker", "fold", "best_epoch")]
    [True, True, True, False, False]
    """
    is_named = mentions(header, "variant") or mentions(header, "tuned") or leaning(header) > 0
    is_of_the_run = mentions(header, "record") or _last(_OF_A_RUN, words_of(header))
    return is_named or (read_hint(header).role == "other" and not is_of_the_run)


def model_likeness(names: Sequence[str]) -> float:
    """From 1 where all names are like those of known models to −1 where all are like benchmarks.

    >>> model_likeness(["GPT-4o", "ResNet-50"]), model_likeness(["MMLU", "error", "x", "y"])
    (1.0, -0.5)
    """
    votes = []
    for name in names[:: len(names) // _SAMPLE_NAMES + 1]:
        words = words_of(name)
        hint = read_hint(name)
        # A model too may be called "robust" or "safety".
        is_merit = hint.higher and hint.evidence is Evidence.WORD and hint.cue != "score"
        is_metric = hint.higher is not None and hint.role != "spread" and not is_merit
        is_score = _last(_DATA_SETS, words) or is_metric
        votes.append(bool(_last(_MODELS, words)) - bool(is_score))
    return sum(votes) / max(len(votes), 1)
