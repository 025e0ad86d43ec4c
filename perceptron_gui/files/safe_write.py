"""Writes a file completely or not at all."""

import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from perceptron_gui.base.language import N_
from perceptron_gui.base.problem import Problem

TEMPORARY_NAMES = f".{'[0-9a-f]' * 12}.part"
UNLOCKED_SECONDS = 2  # a temporary file has no lock just after it is made, and just before it is renamed


class ChangedMeanwhile(Problem):
    """Something else wrote the file first."""


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """The old file stays whole until the new one is safely on the disk."""
    target = Path(os.path.realpath(path))  # a link keeps pointing at the file
    temporary = target.parent / f".{secrets.token_hex(6)}.part"
    remove_abandoned_files(target.parent)
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        before = _time_and_size(target)
        with temporary.open("xb") as file:
            with suppress(OSError):  # the disk has no locks
                _lock(file)
            with suppress(OSError):  # there is no old file, or the disk has no permissions
                shutil.copymode(target, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if _time_and_size(target) not in (before, None):
            raise ChangedMeanwhile(
                N_("“{path}” was not written, as something else saved it at the same time. Try again."),
                path=str(path),
            )
        temporary.replace(target)
    except OSError as error:
        raise Problem(
            "“{path}” could not be written: {reason}. Nothing was changed. "
            "Close it in other programs, or try another folder.",
            path=str(path),
            reason=error.strerror or str(error),
        ) from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def remove_abandoned_files(folder: Path) -> None:
    """Deletes the temporary files of writers that were killed."""
    with suppress(OSError):
        for temporary in folder.glob(TEMPORARY_NAMES):
            with suppress(OSError):  # it is still being written, or belongs to another user
                if temporary.is_file() and time.time() - temporary.stat().st_mtime > UNLOCKED_SECONDS:
                    with temporary.open("r+b") as file:
                        _lock(file)
                    temporary.unlink()


def _lock(file: BinaryIO) -> None:
    """Until the file is closed or the process ends. Windows needs no lock: it deletes no open file."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _time_and_size(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_mtime_ns, status.st_size
