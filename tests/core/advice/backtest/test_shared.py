from dataclasses import replace

import numpy as np
import pytest

from paretoscope import core
from tests.support.advice import table_of


@pytest.mark.parametrize("groups", [None, [["a", "c"]]])
@pytest.mark.parametrize("seed", range(5))
def test_shared_work_gives_what_each_fold_would_find_alone(seed, groups):
    rng = np.random.default_rng(seed)
    scores = rng.integers(0, 30, (20, 1)) + rng.integers(0, [3, 3, 9, 20], (20, 4))
    table = table_of({f"m{i}": row for i, row in enumerate(scores)})
    test = core.backtest(core.shortlist(table, 2), groups=groups)
    for target in (target for fold in test.plan.folds for target in fold.targets):
        alone = replace(target, shared=None)
        assert target.shared is not None
        assert (target.violations, target.near_copy) == (alone.violations, alone.near_copy)
