"""A command acts on what is on screen, including text that has been typed but not yet entered."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent

from perceptron_gui.session.session import Session
from perceptron_gui.ui.widgets.controls import open_editors, take_typed_text


def after_typed_text(session: Session, command: Callable[[], object]) -> None:
    """Runs the command once the typed text is in the document, which on large data takes a while.

    If the text is refused, the command is not run, so that the reason stays on screen.
    """

    def run_unless_refused() -> None:
        if session.notice is None or session.notice.tone != "warning":
            session.attempt(command)

    if not open_editors():
        session.attempt(command)
        return
    session.notify(None)
    if take_typed_text():
        QCoreApplication.sendPostedEvents(None, QEvent.Type.MetaCall)  # such as a pan to a typed case
        session.saves.in_turn(run_unless_refused) if session.edits.busy else run_unless_refused()
