"""A visitor's data from several environments, and the choices made about it. No Streamlit."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from paretoscope.core import InputError
from paretoscope.core.caching import cached_property
from paretoscope.core.environments.choices import Choices, choose, positive_columns
from paretoscope.core.environments.data import Data, feature_columns, join, read_data
from paretoscope.core.environments.example import EXAMPLE_ROLES, example_csv
from paretoscope.core.environments.problem import build_problem
from paretoscope.core.environments.study import Study
from paretoscope.core.notes import Note, Option
from paretoscope.core.tables import File, TypedFrame, read_frame

from .inputs import Inputs, as_far_as_it_fits

EXAMPLE_KEY = "harvests"
_TASKS = ("task", "positive")
_UNITS = ("group", "time", "rows")
_ROLES = ("response", "environment", "target", *_TASKS, *_UNITS)
# The URL parameter of each choice that is a list. It is repeated for each entry.
_LIST_PARAMETERS = {"features": "feature", "log": "log", "categorical": "categorical"}
_WILD = {"keep": True, "drop": False}


@dataclass(frozen=True, eq=False)
class Upload:
    """One uploaded file. Its bytes are kept, so that it can be read again in another encoding."""

    name: str
    content: bytes
    frame: TypedFrame
    encoding: str | None = None
    """The encoding that the user chose, or None if it was detected."""

    @classmethod
    def read(cls, name: str, content: bytes, encoding: str | None = None) -> "Upload":
        return cls(name, content, read_frame(content, encoding=encoding), encoding)

    def in_encoding(self, encoding: str | None) -> "Upload":
        return self if encoding == self.encoding else Upload.read(self.name, self.content, encoding)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows from several environments, and the choices made about it.

    `given` holds what the user chose, as options of `choose`; the rest is guessed.

    Without a `file`, it is the example. Data that cannot be studied as it stands is still a dataset,
    so that the choices can be corrected.
    """

    data: Data
    given: Mapping[str, Any]
    file: Upload | None = None
    target_file: Upload | None = None
    new_rows: File | None = None
    """Rows to predict for."""

    @classmethod
    def example(cls, key: str = EXAMPLE_KEY) -> "Dataset":
        return cls(_example_data(), EXAMPLE_ROLES)

    @classmethod
    def of(cls, file: Upload, target_file: Upload | None = None) -> "Dataset":
        """Raises InputError if no choice of columns could make these files usable."""
        data = join(file.frame, target_file.frame) if target_file else Data.of(file.frame)
        if len(feature_columns(data, None)) < 2:
            raise InputError("A response, of numbers or two classes, and a feature are needed.")
        return cls(data, {}, file, target_file)

    @classmethod
    def with_target(cls, file: Upload, name: str, content: bytes) -> "Dataset":
        """Add a file of target rows. It is read in the encoding chosen for `file`, if that fits."""
        if file.encoding:
            with suppress(InputError):
                return cls.of(file, Upload.read(name, content, file.encoding))
        return cls.of(file, Upload.read(name, content))

    @classmethod
    def from_inputs(cls, inputs: Inputs) -> "Dataset":
        """The data that has these inputs. Raises InputError if its files cannot be read."""
        uploads = [
            Upload.read(file.name, file.content, inputs.link.get(key, [None])[-1])
            for role, key in (("data", "encoding"), ("target_data", "target_encoding"))
            for file in inputs.files.get(role, ())[:1]
        ]
        new_rows = next(iter(inputs.files.get("new_rows", ())), None)
        return replace(cls.of(*uploads) if uploads else cls.example(), new_rows=new_rows).under(
            inputs
        )

    @property
    def example_key(self) -> str | None:
        return None if self.file else EXAMPLE_KEY

    @cached_property
    def choices(self) -> Choices:
        return choose(self.data, **self.given)

    @cached_property
    def study(self) -> Study:
        return Study(build_problem(self.data, self.choices), screen=self.choices.screen)

    @property
    def notes(self) -> list[Note]:
        """The guesses and the study's notes, as far as the data gets."""
        notes: list[Note] = []
        with suppress(InputError):
            notes += self.choices.note_records
            notes += self.study.notes
        return notes

    @property
    def questions(self) -> list[Note]:
        """The questions that the user's choices do not answer yet."""
        asked = (note for note in self.notes if note.options)
        return [
            note
            for note in asked
            if not all(self.given.get(key) is not None for key in note.options[0].read_options)
        ]

    @property
    def is_waiting(self) -> bool:
        """Whether a role is only a guess, so that no answer should be shown yet."""
        with suppress(InputError):
            return bool(self.choices.questions)
        return False

    def with_new_rows(self, file: File | None) -> "Dataset":
        changed = replace(self, new_rows=file)
        # The study does not depend on them, and may have taken long.
        vars(changed).update({k: v for k, v in vars(self).items() if k in ("choices", "study")})
        return changed

    def answered(self, question: Note, option: Option) -> "Dataset":
        return self.change(**option.read_options)

    def change(self, **changes: Any) -> "Dataset":
        """Take new choices, and drop earlier ones that they contradict."""
        outdated = [*_TASKS] if changes.keys() & {"response", *_TASKS} else []
        outdated += _UNITS if changes.keys() & set(_UNITS) else ()
        taken = {changes.get("response"), changes.get("environment")} - {None}
        outdated += [key for key in ("group", "time") if self.given.get(key) in taken]
        given = {key: value for key, value in self.given.items() if key not in outdated} | changes
        if "environment" in changes:
            given.pop("target", None)
            if given.get("response") == changes["environment"]:
                del given["response"]
        roles = choose(self.data, **{key: given[key] for key in _ROLES if key in given})
        usable = feature_columns(self.data, roles.environment)
        if given.get("features") is not None:
            labels = () if "features" in changes else (changes.get("group"), changes.get("time"))
            features = [
                n for n in given["features"] if n in usable and n not in (roles.response, *labels)
            ]
            # If another choice has taken away every feature, they are guessed again.
            given["features"] = features if features or "features" in changes else None
        used = [roles.response, *(given.get("features") or roles.features)]
        given["categorical"] = [name for name in given.get("categorical", ()) if name in used[1:]]
        amounts = used if roles.task == "regression" else used[1:]
        allowed = positive_columns(self.data, [n for n in amounts if n not in given["categorical"]])
        given["log"] = [name for name in given.get("log", ()) if name in allowed]
        choose(self.data, **given)  # This raises InputError if the choices do not fit together.
        return replace(self, given=given)

    def in_encodings(self, encoding: str | None, target_encoding: str | None) -> "Dataset":
        """The same files read in these encodings, where None means that it is detected.

        The choices stay if they still fit. Raises InputError if a file is not in that encoding.
        """
        if self.file is None:
            return self
        file = self.file.in_encoding(encoding)
        target_file = self.target_file and self.target_file.in_encoding(target_encoding)
        if file is self.file and target_file is self.target_file:
            return self
        reread = replace(Dataset.of(file, target_file), new_rows=self.new_rows)
        try:
            choose(reread.data, **self.given)
        except InputError:
            return reread
        return replace(reread, given=self.given)

    def encodings(self) -> dict[str, str | None]:
        """The chosen encoding of each file, as the options of `in_encodings`."""
        return {
            "encoding": self.file.encoding if self.file else None,
            "target_encoding": self.target_file.encoding if self.target_file else None,
        }

    def link(self) -> dict[str, list[str]]:
        """The URL parameters: the files' names and encodings, and the choices if any was made."""
        files = {"data": self.file, "target_data": self.target_file}
        link = {key: [file.name] for key, file in files.items() if file}
        link |= {key: [encoding] for key, encoding in self.encodings().items() if encoding}
        if self.file is None and self.given == EXAMPLE_ROLES:
            return link
        for key, value in self.given.items():
            if value and key in _LIST_PARAMETERS:
                link[_LIST_PARAMETERS[key]] = list(value)
            elif key == "keep_wild":
                link["wild"] = ["keep" if value else "drop"]
            elif value:
                link[key] = [str(value)]
        return link

    def follow(self, link: Mapping[str, Sequence[str]]) -> "Dataset":
        """The same data under a link's choices. Raises InputError if they do not fit."""
        linked = {key: link[key][-1] for key in self.encodings() if key in link}
        return self.in_encodings(**(self.encodings() | linked))._follow_choices(link)

    def inputs(self) -> Inputs:
        return self._inputs

    @cached_property
    def _inputs(self) -> Inputs:
        given = {"data": self.file, "target_data": self.target_file, "new_rows": self.new_rows}
        files = {role: (File(one.name, one.content),) for role, one in given.items() if one}
        return Inputs(self.link(), files)

    def under(self, inputs: Inputs) -> "Dataset":
        """The same files with just these choices, as far as they fit."""
        blank = replace(self, given={} if self.file else EXAMPLE_ROLES)
        return as_far_as_it_fits(inputs.link, blank.follow)

    def _follow_choices(self, link: Mapping[str, Sequence[str]]) -> "Dataset":
        given: dict[str, Any] = {
            key: link[name] for key, name in _LIST_PARAMETERS.items() if name in link
        }
        given |= {key: link[key][-1] for key in _ROLES if key in link}
        if "screen" in link:
            text = link["screen"][-1]
            if not (text.isdecimal() and len(text) < 4):
                raise InputError(f"screen={text[:40]} is not a number of features.")
            given["screen"] = int(text)
        if "wild" in link:
            if link["wild"][-1] not in _WILD:
                raise InputError(f"wild={link['wild'][-1][:40]} is neither “keep” nor “drop”.")
            given["keep_wild"] = _WILD[link["wild"][-1]]
        if not given:
            return self
        if self.file is None and given.get("environment") in (None, EXAMPLE_ROLES["environment"]):
            given = {**EXAMPLE_ROLES, **given}
        checked = choose(self.data, **given)
        given = {key: getattr(checked, key) for key in given}
        return self if given == self.given else replace(self, given=given)


@cache
def _example_data() -> Data:
    return read_data(example_csv())
