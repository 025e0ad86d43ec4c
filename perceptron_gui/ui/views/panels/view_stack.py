"""Shows one of several views. Each is built when it is first wanted, and costs nothing while it is hidden."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QWidget

from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.widgets.controls import column, put_away


@dataclass(frozen=True)
class ViewEntry:
    key: str
    title: str
    build: Callable[[Session], QWidget]
    applies: Callable[[Frame], bool] = lambda frame: True
    is_usual: Callable[[Frame], bool] = lambda frame: True  # else it is only shown when it is named
    alone: bool = False  # in the middle of the window: it takes the plot's place
    is_of_the_run: bool = (
        True  # else the settings, the arithmetic and the controls have nothing to do with it
    )
    share: int = 2  # of the room beside the plot, which has 2
    status: Callable[[Frame], tuple[str, str]] | None = None  # its own headline and detail


def chosen_view(cards: Sequence[ViewEntry], key: str, frame: Frame) -> ViewEntry:
    """The one with that key if it applies, else the first that does."""
    named = (entry for entry in cards if entry.key == key and entry.applies(frame))
    return next(chain(named, (entry for entry in cards if entry.applies(frame) and entry.is_usual(frame))))


class ViewStack(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._layout = column()
        self.setLayout(self._layout)
        self.views: dict[str, QWidget] = {}
        self._entry: ViewEntry | None = None
        session.shown.connect(self._hold_back)

    @Slot(object)
    def _hold_back(self, frame: Frame) -> None:
        """No view gets a frame that it does not apply to, even if its owner has not turned the stack yet."""
        if self._entry is not None and (view := self.views.get(self._entry.key)) is not None:
            view.show() if self._entry.applies(frame) else put_away(view)

    def turn_to(self, entry: ViewEntry | None) -> None:
        self._entry = entry
        for key, view in list(self.views.items()):
            if entry is None or key != entry.key:
                put_away(view)
            if self._entry is not entry:  # putting it away has led to a newer turn
                return
        self.setVisible(entry is not None)
        if entry is None:
            return
        if entry.key not in self.views:
            self.views[entry.key] = entry.build(self._session)
            self._layout.addWidget(self.views[entry.key])
        self.views[entry.key].show()
