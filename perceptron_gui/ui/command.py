"""What a command and a menu are."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from perceptron_gui.ui.frame import Frame

if TYPE_CHECKING:
    from perceptron_gui.ui.window import MainWindow

Entry = tuple[str, Callable[[], object]]


@dataclass(frozen=True)
class Command:
    key: str
    text: str
    run: Callable[["MainWindow"], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[Frame], bool] | None = None
    checked: Callable[["MainWindow"], bool] | None = None
    applies: Callable[[Frame], bool] | None = None  # where it does not, the command is absent
    projector_keys: tuple[str, ...] = ()  # only in projector mode, where they are taken from other commands


@dataclass(frozen=True)
class Menu:
    title: str
    items: tuple["Command | Menu | None", ...] = ()  # None is a separator
    entries: Callable[["MainWindow"], Iterable[Entry]] | None = None  # asked for each time it opens


def switch(overlay: str, text: str, *keys: str, applies: Callable[[Frame], bool] | None = None) -> Command:
    return Command(
        overlay,
        text,
        lambda w: w.session.toggle(overlay),
        keys,
        None,
        lambda w: w.session.frame.shows(overlay),
        applies,
    )
