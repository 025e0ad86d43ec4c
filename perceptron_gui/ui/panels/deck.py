"""Shows one of several views. Each is built when it is first wanted, and costs nothing while it is hidden."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.controls import column, put_away
from perceptron_gui.ui.frame import Frame
from perceptron_gui.ui.session import Session


@dataclass(frozen=True)
class Card:
    key: str
    title: str
    build: Callable[[Session], QWidget]
    applies: Callable[[Frame], bool] = lambda frame: True
    is_usual: Callable[[Frame], bool] = lambda frame: True  # else it is only shown when it is named
    alone: bool = False  # in the middle of the window: it takes the plot's place
    share: int = 2  # of the room beside the plot, which has 2
    status: Callable[[Frame], tuple[str, str]] | None = None  # its own headline and detail


def chosen_card(cards: Sequence[Card], key: str, frame: Frame) -> Card:
    """The one with that key if it applies, else the first that does."""
    usable = [card for card in cards if card.applies(frame)]
    named = (card for card in usable if card.key == key)
    return next(chain(named, (card for card in usable if card.is_usual(frame))))


class Deck(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._layout = column()
        self.setLayout(self._layout)
        self.views: dict[str, QWidget] = {}

    def turn_to(self, card: Card | None) -> None:
        for key, view in self.views.items():
            if card is None or key != card.key:
                put_away(view)
        self.setVisible(card is not None)
        if card is None:
            return
        if card.key not in self.views:
            self.views[card.key] = card.build(self._session)
            self._layout.addWidget(self.views[card.key])
        self.views[card.key].show()
