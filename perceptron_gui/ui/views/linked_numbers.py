"""Pointing at a weight or an input in one view lights it in all of them."""

from typing import Protocol, cast

from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.notation.formula import Quantity
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow


class ShowsNumbers(Protocol):
    def quantity_at(self, spot: QPointF) -> Quantity | None: ...

    def light(self, quantity: Quantity | None) -> None: ...


class _Pointing(QObject):
    def __init__(self, session: Session, view: ShowsNumbers, widget: QWidget) -> None:
        super().__init__(widget)
        self._session, self._view = session, view
        self._own: Quantity | None = None  # what it has pointed at last
        widget.setMouseTracking(True)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind is QEvent.Type.MouseMove:
            self._point_at(self._view.quantity_at(cast(QMouseEvent, event).position()))
        elif kind is QEvent.Type.Leave:
            self._point_at(None)
        return False

    def _point_at(self, quantity: Quantity | None) -> None:
        earlier, self._own = self._own, quantity
        if quantity is not None or self._session.pointer.quantity == earlier:
            self._session.point_at(quantity=quantity)


def link_numbers(session: Session, view: ShowsNumbers) -> None:
    """`view` is a widget."""
    widget = cast(QWidget, view)
    _Pointing(session, view, widget)
    follow(
        session,
        widget,
        lambda frame: view.light(frame.pointer.quantity),
        lambda frame: frame.pointer.quantity,
    )
