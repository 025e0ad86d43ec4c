"""Tells the files of a window that is open from those of one that was killed."""

from pathlib import Path

from PySide6.QtCore import QLockFile


def lock_of(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # however old, a lock holds for as long as its process runs
    return lock
