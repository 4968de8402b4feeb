"""Remake assets/example/language_models.csv: python -m tools.make_llm_example SOURCE.

SOURCE is eval_results/base_llm_benchmark_eval.csv of the ObsScaling project. See docs/reference/example.md.
"""

import argparse

import pandas as pd

from paretoscope.core.examples import EXAMPLES

_FAMILIES = (
    "Llama-2|Llama-3|CodeLlama|TinyLlama|Qwen1.5|Qwen2|Mistral|Mixtral|DeepSeek|deepseek|Yi|gemma"
    "|falcon|phi|starcoder2|OLMo|SmolLM|internlm|gpt2|bloom|mpt"
)
_VARIANTS = "200K|rw-1b|0424|bloom-"
_BENCHMARKS = [
    "MMLU",
    "ARC-C",
    "HellaSwag",
    "Winograd",
    "XWinograd",
    "TruthfulQA",
    "GSM8K",
    "HumanEval",
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    source = pd.read_csv(parser.parse_args().source)
    names = source["Model"].str.replace(r"^.*/(Meta-)?|-hf$", "", regex=True)
    sizes = source["Model Size (B)"].rename("Size (B)")
    table = pd.concat([names, sizes, (100 * source[_BENCHMARKS]).round(1)], axis=1)
    is_wanted = names.str.match(_FAMILIES) & ~names.str.contains(_VARIANTS)
    table[is_wanted].to_csv(EXAMPLES["llm"].path, index=False, lineterminator="\n")


if __name__ == "__main__":
    main()
