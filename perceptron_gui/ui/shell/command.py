"""What a command and a menu are."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from perceptron_gui.files.document import Mode
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.shell.base_window import BaseWindow

MenuEntry = tuple[str, Callable[[], object]]


@dataclass(frozen=True)
class Command:
    key: str
    text: str
    run: Callable[[BaseWindow], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[Frame], bool] | None = None
    checked: Callable[[BaseWindow], bool] | None = None
    applies: Callable[[Frame], bool] | None = None  # where it does not, the command is absent
    advances: bool = False  # the run, so it must wait while a lesson's question is open
    projector_keys: tuple[str, ...] = ()  # only in projector mode, where they are taken from other commands


@dataclass(frozen=True)
class Menu:
    title: str
    items: tuple["Command | Menu | None", ...] = ()  # None is a separator
    entries: Callable[[BaseWindow], Iterable[MenuEntry]] | None = None  # asked for each time it opens


def overlay_switch(key: str, text: str, applies: Callable[[Frame], bool]) -> Command:
    return Command(
        key,
        text,
        lambda w: w.session.toggle(key),
        checked=lambda w: w.session.frame.shows(key),
        applies=applies,
    )


def mode_switch(
    mode: Mode,
    text: str,
    *keys: str,
    run: Callable[[Session], object] | None = None,
    applies: Callable[[Frame], bool] | None = None,
) -> Command:
    toggle = run or (lambda session: session.toggle_mode(mode))
    return Command(
        mode, text, lambda w: toggle(w.session), keys, None, lambda w: w.session.frame.is_in(mode), applies
    )
