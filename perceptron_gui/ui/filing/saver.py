"""Save, Save As, and the question before closing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakSet

from PySide6.QtCore import QObject, Qt, QTimer, Slot
from PySide6.QtWidgets import QMessageBox, QWidget

from perceptron_gui.files.document import EXPERIMENT_ENDING, Document, Origin
from perceptron_gui.teaching.language import _
from perceptron_gui.teaching.notation import own_words
from perceptron_gui.ui.filing.dialogs import ask_to_save
from perceptron_gui.ui.frame import Frame
from perceptron_gui.ui.preferences import Preferences
from perceptron_gui.ui.session import Session, Then, nothing

TITLE = "Perceptron Lab"
Button = QMessageBox.StandardButton


def name_of(document: Document) -> str:
    data, path = document.experiment.data, document.origin.path
    return path.stem if path else own_words(data, data.name)


def ask_about_saving(window: QWidget, name: str) -> QMessageBox.StandardButton:
    buttons = Button.Save | Button.Discard | Button.Cancel
    box = QMessageBox(
        QMessageBox.Icon.Question,
        TITLE,
        _("Save the changes to “{name}”?").format(name=name),
        buttons,
        window,
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    return Button(box.exec())


class Saver(QObject):
    def __init__(self, session: Session, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._preferences, self._window = session, preferences, window
        session.saves.given_up.connect(self._distrust)
        self._origins: WeakSet[Origin] = WeakSet()
        session.shown.connect(self._show_title)
        self._show_title(session.frame)

    def save(self, then: Then = nothing) -> None:
        newest = self._begin()

        def to_its_file() -> None:
            path = newest().origin.path  # which an earlier Save As may have changed
            self._ask(newest, then) if path is None else self._write(path, newest, then)

        self._session.saves.in_turn(to_its_file)

    def save_as(self, then: Then = nothing) -> None:
        self._ask(self._begin(), then)

    def save_to(self, path: Path, then: Then = nothing) -> None:
        self._session.saves.in_turn(partial(self._write, path, self._begin(), then))

    def _begin(self) -> Callable[[], Document]:
        """What is to be saved: the open work with any later edits, but never other work opened meanwhile."""
        self._session.notify(None)
        asked_for = self._session.snapshot()
        return lambda: (
            self._session.snapshot() if self._session.document.origin is asked_for.origin else asked_for
        )

    def _ask(self, newest: Callable[[], Document], then: Then) -> None:
        name, kinds = name_of(newest()), {EXPERIMENT_ENDING: _("Experiment")}
        if (path := ask_to_save(self._window, self._preferences, _("Save as"), name, kinds)) is not None:
            self._session.saves.in_turn(partial(self._write, path, newest, then))

    def _write(self, path: Path, newest: Callable[[], Document], then: Then) -> None:
        from perceptron_gui.files.experiment_file import save_document

        document = newest()

        def saved() -> None:
            self._distrust(path)
            document.origin.path, document.origin.kept = path, document.work
            self._preferences.remember(path)
            self._session.refresh()
            then()

        self._session.saves.write(path, partial(save_document, path, document), saved)

    @Slot(object)
    def _distrust(self, path: Path) -> None:
        """What was opened from this file, perhaps more than once, can no longer be had again from it."""
        for origin in self._origins:
            if origin.path is not None and origin.path.resolve() == path.resolve():
                origin.kept = None
        self._show_title(self._session.frame)

    def may_close(self) -> bool:
        """If the user chooses to save, the window closes by itself once that has worked."""
        document = self._session.document
        if self._session.saves.busy:
            QTimer.singleShot(50, self._window, self._window.close)
            return False
        if not document.is_unsaved:
            return True
        answer = ask_about_saving(self._window, name_of(document))
        if answer == Button.Save:
            self.save(self._window.close)
        return answer == Button.Discard

    @Slot(object)
    def _show_title(self, frame: Frame) -> None:
        document, title = frame.document, TITLE
        self._origins.add(document.origin)
        is_unsaved = document.is_unsaved
        if is_unsaved or document.origin.path is not None:
            title = f"{name_of(document).replace('[*]', '[*][*]')}[*] – {TITLE}"
        if title != self._window.windowTitle():
            self._window.setWindowTitle(title)
        if is_unsaved != self._window.isWindowModified():
            self._window.setWindowModified(is_unsaved)
