"""What headers and names say about a table's layout."""

import re
from collections.abc import Sequence
from enum import IntEnum

from paretoscope.core.tables.columns import read_hint, words_of


def _pattern(words: str) -> re.Pattern[str]:
    """Match one of the space-separated patterns as a whole word; `_` is an optional space."""
    return re.compile(rf"\b(?:{'|'.join(words.split()).replace('_', ' ?')})\b")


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
