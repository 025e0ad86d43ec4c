"""What experiment and lesson files share: readable JSON that names its format and version."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

import msgspec
import numpy as np

from perceptron_gui.base.arrays import Floats, largest_size, pieces
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, part_of
from perceptron_gui.files.safe_write import replacing
from perceptron_gui.files.tables.limits import check_bytes
from perceptron_gui.files.tables.opening import content_of

Stored = TypeVar("Stored")


class Strict(msgspec.Struct, forbid_unknown_fields=True):
    """A misspelled field is an error, not a setting that is silently lost."""


class _Heading(msgspec.Struct):
    format: str = ""
    version: int = 0


@dataclass(frozen=True)
class Format(Generic[Stored]):
    name: str
    current: type[Stored]
    # From version 1 on: each earlier version's type, and the migration from it to the next.
    earlier: tuple[tuple[type, Callable[[Any], Any]], ...]

    @property
    def version(self) -> int:
        return len(self.earlier) + 1

    def decode(self, content: bytes, version: int) -> Stored:
        steps = self.earlier[version - 1 :]
        stored: Any = msgspec.json.decode(content, type=steps[0][0] if steps else self.current)
        for _kind, migrate in steps:
            stored = migrate(stored)
        return cast(Stored, stored)


def read_json(path: Path, kind: Format[Stored]) -> Stored:
    content = content_of(path).removeprefix(b"\xef\xbb\xbf")  # as Notepad saves it
    try:
        heading = msgspec.json.decode(content, type=_Heading)
        if heading.format == kind.name and 1 <= heading.version <= kind.version:
            return kind.decode(content, heading.version)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        if kind.name.encode() in content[:1000]:
            raise damaged(path, str(error)) from None
        heading = _Heading()
    if heading.format != kind.name or heading.version < 1:
        raise Problem("“{name}” is not a file of this kind from Perceptron Lab.", name=path.name)
    raise Problem(
        "“{name}” was saved by a newer Perceptron Lab. Update the program to open it.", name=path.name
    )


def damaged(path: Path, cause: Problem | str) -> Problem:
    return Problem("“{name}” is damaged, and was not opened: {cause}", name=path.name, cause=cause)


def write_json(path: Path, stored: msgspec.Struct, progress: Progress) -> None:
    with replacing(path) as file:
        for piece in chain(_laid_out(stored, b"\n", progress), [b"\n"]):
            file.write(piece)
            check_bytes(file.tell())  # what is saved must open again


def _laid_out(value: Any, newline: bytes, progress: Progress) -> Iterator[bytes]:
    """One field on a line, and one point on a line.

    msgspec's own layout gives each number a line, which makes the file of a large table five times as long.
    """
    inner = newline + b"  "
    if isinstance(value, msgspec.Struct):
        given = (name for name in value.__struct_fields__ if getattr(value, name) is not msgspec.UNSET)
        for at, name in enumerate(given):
            yield (b"," if at else b"{") + inner + b'"%s": ' % name.encode()
            yield from _laid_out(getattr(value, name), inner, progress)
        yield newline + b"}"
    elif isinstance(value, list) and value and isinstance(value[0], msgspec.Struct):
        for at, item in enumerate(value):
            yield (b"," if at else b"[") + inner
            yield from _laid_out(item, inner, part_of(progress, at / len(value), (at + 1) / len(value)))
        yield newline + b"]"
    elif isinstance(value, list) and value and isinstance(value[0], tuple):  # pictures
        yield b"[\n" + b",\n".join(map(msgspec.json.encode, value)) + newline + b"]"
    elif isinstance(value, np.ndarray):
        done = 0
        for run in pieces(*value.shape) if len(value) else ():
            points = zip(*map(_whole_if_possible, value[run].T), strict=True)
            yield (b",\n" if done else b"[\n") + b",\n".join(map(msgspec.json.encode, points))
            done += len(value[run])
            progress(done / len(value))
        yield newline + b"]" if done else b"[]"
    else:
        # The hook is for subclasses of str, such as the text of a number field.
        yield msgspec.json.format(msgspec.json.encode(value, enc_hook=str.__str__), indent=0)


def _whole_if_possible(column: Floats) -> list[float]:
    is_whole = largest_size(column) < 1e15 and np.array_equal(column, np.rint(column))
    numbers: list[float] = (column.astype(np.int64) if is_whole else column).tolist()
    return numbers
