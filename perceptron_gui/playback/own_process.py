"""Reads large files in a process of their own.

A library that decodes 100 MB in one call keeps the interpreter for that long, and cannot be interrupted.
On a thread, it would freeze the window and ignore Cancel.
"""

import io
import os
import pickle
import traceback
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress
from perceptron_gui.playback.background import Result

LARGE_BYTES = 4_000_000  # less is read in about the time that a process takes to start
PACKING = 10  # how many times smaller a workbook is than what it holds
PIECE_BYTES = 2**17


def read(reader: Callable[..., Result], source: Path | str, progress: Progress, **options: Any) -> Result:
    """`reader(source, progress=…, **options)`, for a file or for pasted text."""
    job = partial(reader, source, **options)
    return in_own_process(job, progress) if _is_large(source) else job(progress=progress)


def _is_large(source: Path | str) -> bool:
    if isinstance(source, str):
        return len(source) > LARGE_BYTES
    size = source.stat().st_size if os.path.isfile(source) else 0  # noqa: PTH113 (Path raises for a bad name)
    return size > LARGE_BYTES or (size * PACKING > LARGE_BYTES and zipfile.is_zipfile(source))


def in_own_process(job: Callable[..., Result], progress: Progress) -> Result:
    """The job and its result must pickle. When `progress` raises, the process is ended at once."""
    import multiprocessing

    context = multiprocessing.get_context("spawn")  # a fork would copy Qt in the midst of its work
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(job, theirs), daemon=True)
    share = 0.0
    try:
        with theirs:
            process.start()
        incoming = io.BufferedReader(_Pipe(ours, lambda: progress(share)))
        while isinstance(message := pickle.load(incoming), float):
            share = message
    except (OSError, EOFError, pickle.UnpicklingError):
        raise Problem(
            "Reading broke off, perhaps for lack of memory. Close other programs, or take a smaller file."
        ) from None
    finally:
        if process.is_alive():
            process.kill()
            process.join()
        ours.close()
    if isinstance(message, Exception):
        raise message
    result: Result = message
    return result


def _serve(job: Callable[..., object], connection: Any) -> None:
    """In the other process: sends shares of progress, and then the result or the exception."""
    outgoing = io.BufferedWriter(_Pipe(connection))

    def send(message: object) -> None:
        pickle.dump(message, outgoing, pickle.HIGHEST_PROTOCOL)
        outgoing.flush()

    try:
        outcome = job(progress=lambda share: send(float(share)))
    except Exception as error:
        error.add_note(traceback.format_exc())
        outcome = error
    with suppress(BrokenPipeError):  # the window is gone
        send(outcome)


class _Pipe(io.RawIOBase):
    """A connection as a file. Unpickling from it lets go of the interpreter after each piece."""

    def __init__(self, connection: Any, keep_waiting: Callable[[], None] = lambda: None) -> None:
        self._connection, self._keep_waiting = connection, keep_waiting
        self._unread = io.BytesIO()

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        self._connection.send_bytes(piece := content[:PIECE_BYTES])
        return len(piece)

    def readinto(self, buffer: Any) -> int:
        while not (count := self._unread.readinto(buffer)):
            self._keep_waiting()
            if self._connection.poll(0.02):
                self._unread = io.BytesIO(self._connection.recv_bytes())
        return count
