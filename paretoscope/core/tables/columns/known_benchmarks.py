"""Well-known benchmarks on which a higher score is better.

Data sets that are usually scored by an error, such as WikiText or LibriSpeech, do not belong here.
"""

import re

_CLASSIFIED_IMAGES = (
    r"imagenet(?:_?1k)? cifar_?10{1,2} (?:(?:fashion|colored|rotated)_?)?mnist svhn"
)
_NAMES = (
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


def _pattern(names: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(names.split()).replace('_', ' ')})\b")


KNOWN_BENCHMARK = _pattern(_NAMES)
"""Finds such a name among the lower-case words of a header."""
OFTEN_AS_ERROR = _pattern(_CLASSIFIED_IMAGES)
"""Those of them for which many papers give the error rate instead."""
