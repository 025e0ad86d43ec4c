"""Files and tables that are dropped on the window, or sent by the system."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent, QFileOpenEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.shell.files.opener import Opener
from perceptron_gui.ui.views.typed_text import after_typed_text


class Drops(QObject):
    """On macOS it also watches the application, which is told of files that the Finder opens."""

    def __init__(self, session: Session, opener: Opener, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._opener = session, opener
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            after_typed_text(
                self._session, partial(self._opener.open_file, Path(event.file()), previews=False)
            )
            return True
        if not isinstance(event, QDropEvent) or watched is not self.parent():
            return False
        content = event.mimeData()
        files = [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
        text = "" if content.hasUrls() else content.text()
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the cells from their spreadsheet
        event.setAccepted(bool(files or text))
        if event.type() is QEvent.Type.Drop and event.isAccepted():
            after_typed_text(
                self._session,
                lambda: self._opener.open_file(files[0]) if files else self._opener.take_text(text),
            )
        return True
