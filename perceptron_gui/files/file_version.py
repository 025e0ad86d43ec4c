"""What a file held at one moment, so that a save can tell whether somebody else has changed it since."""

import hashlib
import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple


class FileVersion(NamedTuple):
    path: Path  # with links resolved
    digest: str  # of its bytes, as a shared disk's times may be seconds coarse. Empty if there are none


def unknown_version(path: Path) -> FileVersion:
    return FileVersion(Path(os.path.realpath(path)), "")


def version_of(path: Path) -> FileVersion:
    version = unknown_version(path)
    with suppress(OSError):  # reading or writing it will say what is wrong
        if path.is_file():
            with path.open("rb") as file:
                return version._replace(digest=hashlib.file_digest(file, "sha256").hexdigest())
    return version


def free_name_beside(path: Path) -> Path:
    """`name (2)`, or the first number after that which is not taken."""
    stem = re.sub(r" \(\d{1,2}\)$", "", path.stem)
    paths = (path.with_stem(f"{stem} ({number})") for number in count(2))
    return next(each for each in paths if not os.path.lexists(each))
