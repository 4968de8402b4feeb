"""Writing a site into a folder without harming what else is there.

Each file ends in a comment that holds the digest of the rest. A file without a matching one is
somebody else's, or was edited since, and is never replaced or removed.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from paretoscope.core import InputError

# No export writes a larger file, so one above this size need not be read.
_MAX_BYTES = 100_000_000


def claim(folder: Path, names: Iterable[str]) -> None:
    """Make the folder, and raise InputError unless all of these files may be written in it."""
    with _as_input_error(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError(f"“{folder}” is a file. Name a new or empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
        for path in (folder / name for name in names):
            if (path.is_symlink() or path.exists()) and not _is_ours(path):
                raise InputError(
                    f"“{path}” was not written by an export, or has been changed since. "
                    "Move it away, or name a new or empty folder."
                )


def write(folder: Path, files: Mapping[str, bytes], *, stale: Iterable[str]) -> None:
    """Write the files, and remove an earlier export's others that match a pattern in `stale`."""
    claim(folder, files)
    with _as_input_error(folder):
        for name, content in files.items():
            (folder / name).write_bytes(content + _digest_comment(name, content))
        for path in [path for pattern in stale for path in folder.glob(pattern)]:
            if path.name not in files and _is_ours(path):
                path.unlink()


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _digest_comment(name: str, content: bytes) -> bytes:
    words = f"Written by paretoscope export: {digest(name.encode() + content)}"
    comment = f"<!-- {words} -->" if name.endswith(".html") else f"/* {words} */"
    return f"\n{comment}\n".encode()


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or path.stat().st_size > _MAX_BYTES:
        return False
    whole = path.read_bytes()
    content = whole[: -len(_digest_comment(path.name, b""))]
    return whole == content + _digest_comment(path.name, content)


@contextmanager
def _as_input_error(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"“{folder}” cannot be written: {error.strerror}. Name another folder."
        ) from None
