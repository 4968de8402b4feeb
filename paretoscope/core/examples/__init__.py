"""The built-in examples, and the experiments that the pages run on them. See docs/reference/example.md.

`leaderboards` lists the built-in tables, and `language_models` gives one of them as risks. `digits`
loads the measured classifiers, and `conditions` has the distortions that they were tested under.
`one_choice` runs ERM on the classifiers once and `finite_class` many times. `funnel` counts the
candidates that each stage of a choice leaves.
"""

from .conditions import BENCHMARK_CONDITIONS, TARGET_CONDITIONS, Condition, Images, sample_digit
from .digits import EXAMPLE_PATH, example_items, example_table
from .finite_class import POOLS, REPETITIONS, Outcome, Pool, run_erm
from .funnel import ModelFunnel, SubsetFunnel, model_funnel, single_model_tolerance, subset_funnel
from .language_models import LanguageModels, language_models
from .leaderboards import EXAMPLES
from .one_choice import OneChoice, choose_once

__all__ = [
    "BENCHMARK_CONDITIONS",
    "EXAMPLES",
    "EXAMPLE_PATH",
    "POOLS",
    "REPETITIONS",
    "TARGET_CONDITIONS",
    "Condition",
    "Images",
    "LanguageModels",
    "ModelFunnel",
    "OneChoice",
    "Outcome",
    "Pool",
    "SubsetFunnel",
    "choose_once",
    "example_items",
    "example_table",
    "language_models",
    "model_funnel",
    "run_erm",
    "sample_digit",
    "single_model_tolerance",
    "subset_funnel",
]
