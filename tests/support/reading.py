"""Short ways to read a table and to question it."""

import pandas as pd

from paretoscope.core.tables import READ_OPTIONS, read_frame, read_table

OPTIONS = [name for name in READ_OPTIONS if name != "match"]


def read(text, **options):
    return read_table(text.replace(" / ", "\n").encode(), **options)


def frame_of(text, **options):
    return read_frame(text.replace(" / ", "\n").encode(), **options)


def said(table, words):
    return any(words in str(note) for note in table.notes)


def doubted(table, words):
    return any(words in doubt for doubt in table.doubts)


def front(table, columns):
    signs = [1 if table.higher_is_better[name] else -1 for name in columns]
    scores = table.scores[columns].dropna() * signs
    x = scores.to_numpy()
    return [
        name
        for name, row in zip(scores.index, x, strict=True)
        if not ((x >= row).all(axis=1) & (x > row).any(axis=1)).any()
    ]


def check_reading_repeats(source, table):
    """Passing a table's reading back gives the same table."""
    again = read_table(source, **{name: getattr(table.reading, name) for name in OPTIONS})
    pd.testing.assert_frame_equal(again.scores, table.scores)
    assert (again.benchmarks, again.higher_is_better) == (table.benchmarks, table.higher_is_better)
    assert all(getattr(again.reading, name) == getattr(table.reading, name) for name in OPTIONS)
