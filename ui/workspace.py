"""One visitor's benchmark table and the choices made about it. No Streamlit here."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from typing import Any, TypeVar

from paretoscope.core import BenchmarkTable, InputError, read_table
from paretoscope.core.advice.comparison import SCALES, Comparison, Constraints, compare
from paretoscope.core.caching import Cache
from paretoscope.core.examples import EXAMPLE_PATH, example_table
from paretoscope.core.tables import READ_OPTIONS, Edit, apply_edits

T = TypeVar("T")
_CACHE_SIZE = 24


@dataclass(frozen=True)
class Choices:
    """Which columns count, which of all columns are better when lower, t's scale, and any limits."""

    benchmarks: tuple[str, ...]
    lower: frozenset[str]
    scale: str = "auto"
    constraints: Constraints = field(default_factory=Constraints)

    @classmethod
    def guessed(cls, table: BenchmarkTable) -> "Choices":
        lower = frozenset(name for name, higher in table.higher_is_better.items() if not higher)
        return cls(tuple(table.benchmarks), lower)


@cache
def example_comparison() -> Comparison:
    """The built-in example as it opens. It is nobody's data, so all visitors share its covers."""
    return compare(example_table())


@dataclass
class Workspace:
    """`content` is the uploaded file, or None for the built-in example."""

    name: str
    content: bytes | None
    table: BenchmarkTable
    choices: Choices
    read_options: Mapping[str, Any] = field(default_factory=dict)
    groups: tuple[tuple[str, ...], ...] = ()
    """Related columns, which the back-test holds out together."""
    edits: tuple[Edit, ...] = ()
    """Cells that the user typed. `table` has them, and `as_read` does not."""
    _unedited: BenchmarkTable | None = None
    _cache: Cache = field(init=False, default_factory=lambda: Cache(_CACHE_SIZE))

    @classmethod
    def example(cls) -> "Workspace":
        table = example_comparison().table
        return cls(EXAMPLE_PATH.name, None, table, Choices.guessed(table))

    @classmethod
    def read(cls, name: str, content: bytes, **options: Any) -> "Workspace":
        options = {name: value for name, value in options.items() if value is not None}
        table = read_table(content, **options)
        return cls(name, content, table, Choices.guessed(table), options)

    @property
    def is_example(self) -> bool:
        return self.content is None

    @property
    def as_read(self) -> BenchmarkTable:
        return self._unedited or self.table

    def edited(self, edits: Sequence[Edit]) -> "Workspace":
        """The file's table with just these edits, the last of any one cell counting."""
        kept = tuple({(edit.model, edit.column): edit for edit in edits}.values())
        table = apply_edits(self.as_read, kept)
        names = table.scores.index
        constraints = self.choices.constraints
        present = {
            key: tuple(n for n in getattr(constraints, key) if n in names)
            for key in ("keep", "exclude")
        }
        choices = replace(self.choices, constraints=replace(constraints, **present))
        return replace(self, table=table, choices=choices, edits=kept, _unedited=self.as_read)

    def file(self) -> bytes:
        return EXAMPLE_PATH.read_bytes() if self.content is None else self.content

    def reread(self, **options: Any) -> "Workspace":
        """The same file under other options. Choices stay if the columns do, edits if the rows do too."""
        again = Workspace.read(self.name, self.file(), **{**self.read_options, **options})
        if list(again.table.scores.columns) == list(self.table.scores.columns):
            again.choices = replace(
                self.choices, constraints=replace(self.choices.constraints, keep=(), exclude=())
            )
            if again.table.scores.index.equals(self.as_read.scores.index):
                again = replace(again, choices=self.choices).edited(self.edits)
        return again

    def memo(self, key: Hashable, make: Callable[[], T]) -> T:
        """Something costly that depends on the table and the present choices, made once."""
        return self._cache.get((self.choices, key), make)

    def comparison(self) -> Comparison:
        """The table as risks. Raises InputError if the choices leave nothing to compare."""
        if self.is_example and not self.edits and self.choices == Choices.guessed(self.table):
            return example_comparison()
        return self.memo("comparison", self._compare)

    def _compare(self) -> Comparison:
        higher, lower = self._overruled(self.choices.benchmarks)
        chosen = self.choices
        return compare(
            self.table,
            benchmarks=chosen.benchmarks,
            higher=higher,
            lower=lower,
            scale=chosen.scale,
            constraints=chosen.constraints,
        )

    def _overruled(self, columns: Sequence[str]) -> tuple[list[str], list[str]]:
        """Of these columns, the ones set to higher, and to lower, against the guess."""
        guessed, lower = Choices.guessed(self.table).lower, self.choices.lower
        return (
            [name for name in columns if name in guessed - lower],
            [name for name in columns if name in lower - guessed],
        )

    def link(self) -> dict[str, list[str]]:
        """The URL parameters for all that differs from the untouched example."""
        higher, lower = self._overruled(list(self.table.scores.columns))
        chosen = list(self.choices.benchmarks)
        link = {
            "table": [] if self.is_example else [self.name],
            **{key: [str(value)] for key, value in self.read_options.items()},
            "benchmarks": [] if chosen == self.table.benchmarks else chosen,
            "higher": higher,
            "lower": lower,
            "scale": [] if self.choices.scale == "auto" else [self.choices.scale],
            **{name: list(entries) for name, entries in asdict(self.choices.constraints).items()},
        }
        return {key: texts for key, texts in link.items() if texts}

    def follow(self, link: Mapping[str, Sequence[str]]) -> "Workspace":
        """This table as a link has it. Raises InputError if the link does not fit the table."""
        followed = self
        options: dict[str, Any] = {name: link[name][-1] for name in READ_OPTIONS if name in link}
        if "header_row" in options:
            if not options["header_row"].isdecimal():
                raise InputError("The link's header_row is not a row's number. Choose it below.")
            options["header_row"] = int(options["header_row"][:9])
        if options and not self.is_example and options != self.read_options:
            followed = self.reread(**options)
        constraints = Constraints.of(**{name: link.get(name) for name in asdict(Constraints())})
        if constraints == Constraints() and link.keys().isdisjoint(
            {"benchmarks", "higher", "lower", "scale"}
        ):
            return followed
        for key in ("benchmarks", "higher", "lower"):
            for name in link.get(key, ()):
                if name not in followed.table.scores.columns:
                    raise InputError(
                        f'The link names a column "{name}" that this table lacks, so its choice '
                        "of columns was not applied. Choose them below."
                    )
        scale = link.get("scale", ["auto"])[-1]
        if scale not in SCALES:
            raise InputError(f'The link\'s scale "{scale}" is none of {", ".join(SCALES)}.')
        guessed = Choices.guessed(followed.table)
        lower = guessed.lower.difference(link.get("higher", ())).union(link.get("lower", ()))
        chosen = tuple(dict.fromkeys(link.get("benchmarks", guessed.benchmarks)))
        return followed.chosen(Choices(chosen, lower, scale, constraints))

    def chosen(self, choices: Choices) -> "Workspace":
        """This table under other choices. Raises InputError if they leave nothing to compare."""
        changed = replace(self, choices=choices)
        changed.comparison()
        return changed
