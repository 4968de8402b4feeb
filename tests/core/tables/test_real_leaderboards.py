"""Other people's leaderboards give the expected cell, models and front, with no option."""

import json

from paretoscope.core.tables import read_table
from tests.support.reading import check_reading_repeats, front


def column_named(table, name):
    """A nested JSON key may keep its parent's name in front."""
    (found,) = [name] if name in table.scores else [h for h in table.scores if h.endswith(name)]
    return found


def test_real_leaderboards(real_data):
    folder = real_data / "leaderboards"
    entries = json.loads((folder / "expected.json").read_text())
    assert entries
    for entry in entries:
        path, check = folder / entry["file"], entry["check"]
        table = read_table(path)
        assert (table.reading.layout, len(table.scores)) == (entry["layout"], entry["n_models"])
        for option in ("model_column", "benchmark_column", "value_column"):
            if not entry.get(option, "(").startswith("("):
                assert getattr(table.reading, option) == entry[option]
        check_reading_repeats(path, table)
        model, column, value = check["cell"]
        assert table.scores.loc[model, column_named(table, column)] == value
        columns = [column_named(table, name) for name in check["columns"]]
        for name, higher in zip(columns, check["higher_is_better"], strict=True):
            if table.higher_is_better[name] != higher:
                # Only the arena's file hides its direction, which must then be called assumed.
                assert table.columns[name].direction_assumed
                assert "arena" in path.name
                table.higher_is_better[name] = higher
        assert len(table.scores[columns].dropna()) == check["n_complete"]
        names = front(table, columns)
        if "key_columns" in entry:
            names = [name.split(" (")[0] for name in names]
        assert sorted(names) == sorted(check["pareto"])
