"""Read input whole, and replace output atomically. The path `-` means stdin or stdout."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TYPE_CHECKING

from tfopt.errors import Error

if TYPE_CHECKING:
    from mmap import mmap

MAX_INPUT_BYTES = 3 << 30
_WORTH_MAPPING = 1 << 20
_WORTH_RELEASING = 1 << 26
_PARTS = 64
_MOST_LINKS = 40
_DESCRIPTOR_FOLDERS = ("/dev/fd", "/proc/self/fd", "/proc/thread-self/fd")

_held: ContextVar[list[tuple[str, str]] | None] = ContextVar("held", default=None)
"""Within `holding_side_outputs`: each draft, and the file that it is to replace."""


class NotUtf8(Error):
    """A file that should be text is in another encoding, or is no text at all."""


def shown_name(path: str) -> str:
    """What messages call an input file."""
    return "<stdin>" if path == "-" else path


def read_bytes(path: str, limit: int = MAX_INPUT_BYTES) -> bytes:
    """Return the contents of a file. One that is larger than `limit` is refused."""
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as stream:
            status = os.fstat(stream.fileno())
            if stat.S_ISREG(status.st_mode) and status.st_size <= limit:
                return stream.read()
            pieces, size = [], status.st_size
            while size <= limit and (piece := stream.read(1 << 20)):
                pieces.append(piece)
                size += len(piece)
    except OSError as error:
        raise Error(f"cannot open input file '{path}': {error.strerror}") from None
    if size > limit:
        raise Error(f"'{path}' is larger than the limit of {limit:,} bytes")
    return b"".join(pieces)


def read_quickly(path: str) -> "bytes | mmap":
    """Like `read_bytes`, but a large file is mapped rather than copied. Drop the result soon."""
    with suppress(OSError, ValueError):  # `read_bytes` says what is wrong, if anything is
        if path != "-" and _WORTH_MAPPING <= os.path.getsize(path) <= MAX_INPUT_BYTES:
            from mmap import ACCESS_READ, mmap

            with open(path, "rb") as stream:
                return mmap(stream.fileno(), 0, access=ACCESS_READ)
    return read_bytes(path)


def one_character_a_byte(data: "bytes | mmap", start: int = 0) -> str:
    """The bytes from `start` on as Latin-1. A huge mapped file is never in memory beside all of its text."""
    if isinstance(data, bytes) or len(data) < _WORTH_RELEASING or sys.platform != "linux":
        return str(memoryview(data)[start:], "latin-1")
    from mmap import ALLOCATIONGRANULARITY, MADV_DONTNEED

    step = len(data) // _PARTS // ALLOCATIONGRANULARITY * ALLOCATIONGRANULARITY
    text = ""
    for at in range(0, len(data), step):
        text += str(memoryview(data)[max(at, start) : at + step], "latin-1")  # Python extends it in place
        data.madvise(MADV_DONTNEED, at, step)
    return text


def decode(data: "bytes | mmap", name: str) -> str:
    """The text of the file `name`, without a byte order mark."""
    try:
        return str(data, "utf-8-sig")
    except UnicodeDecodeError as error:
        line = 1 + error.object.count(b"\n", 0, error.start)
        byte = error.object[error.start]
        place = f"byte 0x{byte:02X} on line {line}"
        raise NotUtf8(f"'{name}' is not UTF-8 text ({place}); save it as UTF-8") from None


@contextmanager
def holding_side_outputs() -> Iterator[None]:
    """The files that passes write within this replace the old ones at its end, unless it raises."""
    drafts: list[tuple[str, str]] = []
    token = _held.set(drafts)
    try:
        yield
        for draft, path in drafts:
            try:
                os.replace(draft, path)
            except OSError as error:
                raise Error(f"cannot write '{path}': {error.strerror}") from None
    finally:
        _held.reset(token)
        for draft, _ in drafts:
            with suppress(FileNotFoundError):
                os.unlink(draft)


def write_bytes(path: str, pieces: Iterable[bytes], *, is_side_output: bool = False) -> None:
    """Write `pieces` to a file, which keeps its old contents if anything goes wrong on the way.

    What a pass writes is a side output: see `holding_side_outputs`.
    """
    try:
        if path == "-":
            sys.stdout.flush()
            sys.stdout.buffer.writelines(pieces)
            sys.stdout.buffer.flush()
        elif (descriptor := _descriptor_named(path)) is not None:
            sys.stdout.flush()
            with open(descriptor, "wb", closefd=False) as stream:
                stream.writelines(pieces)
        elif os.path.basename(path) in ("", os.curdir, os.pardir):
            raise Error(f"cannot write '{path}': that names a folder, and the output is a file")
        elif os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe cannot be replaced
            with open(path, "wb") as stream:
                stream.writelines(pieces)
        else:
            _replace(os.path.realpath(path), pieces, _held.get() if is_side_output else None)
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "the output" if path == "-" else f"'{path}'"
        raise Error(f"cannot write {name}: {error.strerror}") from None


def _descriptor_named(path: str) -> int | None:
    """The open descriptor that a path such as /dev/stdout stands for.

    Opening or replacing the file behind it would lose what `>> log` is meant to keep.
    """
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) in map(os.path.realpath, _DESCRIPTOR_FOLDERS):
            return int(name) if os.path.lexists(path) else None
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def draft_beside(path: str) -> str:
    """An unused name in the same folder, from which a rename to `path` is atomic."""
    return os.path.join(os.path.dirname(path), f".tfopt-{os.urandom(6).hex()}")


def _replace(path: str, pieces: Iterable[bytes], held: list[tuple[str, str]] | None) -> None:
    draft = draft_beside(path)
    try:
        with open(draft, "xb") as stream:
            if os.path.exists(path):
                os.close(os.open(path, os.O_WRONLY))  # a read-only file is not ours to replace
                os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
            stream.writelines(pieces)
        if held is None:
            os.replace(draft, path)
        else:
            held.append((draft, path))
    except BaseException:
        if os.path.exists(draft):
            os.unlink(draft)
        raise
