"""Load the bytes of a path or an upload."""

import os

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import quoted

from .limits import MAX_BYTES, check_size

Source = str | os.PathLike[str] | bytes | bytearray | memoryview


def load_bytes(source: Source) -> bytes:
    """The contents of a file, given as such or by its path."""
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    elif isinstance(source, str | os.PathLike):
        data = _read_path(os.fspath(source))
    else:
        raise InputError(
            f"Give a DataFrame, a file's path or its bytes, not a {type(source).__name__}."
        )
    check_size(len(data))
    return data


def _read_path(name: str) -> bytes:
    shown = quoted(name, limit=200)
    if os.path.isdir(name):
        raise InputError(f"{shown} is a folder; give the path of a file.")
    try:
        with open(os.path.expanduser(name), "rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"There is no file {shown}; check the path.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "not a valid path"
        raise InputError(f"{shown} cannot be opened ({cause}); check the path.") from None
