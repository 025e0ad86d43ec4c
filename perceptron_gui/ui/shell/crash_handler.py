"""An exception that nobody expected is logged and mentioned, and the work stays open."""

import logging
import sys
import threading
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, Slot

from perceptron_gui.base.language import _, say
from perceptron_gui.base.problem import Problem
from perceptron_gui.session.notice import Notice
from perceptron_gui.session.session import Session


class CrashHandler(QObject):
    _happened = Signal(object)

    def __init__(self, session: Session, folder: Path) -> None:
        super().__init__(session)
        self._session, self.log_file = session, folder / "errors.log"
        # Queued, since it may come from another thread or from the middle of a paint.
        self._happened.connect(self._mention, Qt.ConnectionType.QueuedConnection)

    def take_over(self) -> None:
        sys.excepthook = self.report
        threading.excepthook = lambda failure: self.report(
            failure.exc_type, failure.exc_value, failure.exc_traceback
        )

    def report(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        with suppress(OSError):
            self.log_file.parent.mkdir(parents=True, exist_ok=True)
            handler = RotatingFileHandler(self.log_file, maxBytes=500_000, backupCount=1, encoding="utf-8")
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            handler.handle(
                logging.makeLogRecord({"msg": "Unexpected error", "exc_info": (kind, error, trace)})
            )
            handler.close()
        self._happened.emit(error)

    @Slot(object)
    def _mention(self, error: BaseException | None) -> None:
        text = _("Something unexpected went wrong. Your work is still here. The details are in {path}")
        self._session.notify(
            Notice(say(error) if isinstance(error, Problem) else text.format(path=self.log_file))
        )
