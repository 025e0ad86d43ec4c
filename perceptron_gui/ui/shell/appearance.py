"""Language, theme, size and projector mode. A change rebuilds the panels, and the session goes on."""

import math

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QObject, QTranslator, Signal

from perceptron_gui.base.language import LANGUAGES, current, use_language
from perceptron_gui.base.resources import resource
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.ui.widgets.theme import BODY, PALETTES, look

SCALES = (0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0, 2.5, 3.0)
BACK_ROW = 32  # on the projector, no text is lower than this part of the screen


def system_language() -> str:
    codes = (name.partition("-")[0] for name in QLocale.system().uiLanguages())
    return next((code for code in codes if code in LANGUAGES), "en")


class Appearance(QObject):
    changed = Signal()

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._translator = QTranslator(self)
        self._projected_height = 0
        self._apply()

    @property
    def theme(self) -> str:
        name = self._preferences.get("theme")
        return name if name in PALETTES else "light"

    @property
    def scale(self) -> float:
        return next((scale for scale in SCALES if str(scale) == self._preferences.get("scale")), 1.0)

    def choose(self, setting: str, value: object) -> None:
        self._preferences.set(setting, str(value))
        self._apply()
        self.changed.emit()

    def resize(self, steps: int) -> None:
        """0 goes back to the usual size."""
        place = min(max(SCALES.index(self.scale) + steps, 0), len(SCALES) - 1)
        self.choose("scale", SCALES[place] if steps else 1.0)

    def project(self, screen_height: int) -> None:
        """0 leaves projector mode."""
        if screen_height == self._projected_height:
            return
        self._projected_height = screen_height
        self._apply()
        self.changed.emit()

    def _apply(self) -> None:
        look.palette, look.smallest_text = PALETTES[self.theme], math.ceil(self._projected_height / BACK_ROW)
        look.scale = max(self.scale, look.smallest_text / (BODY + 1.5))
        code = self._preferences.get("language")
        code = code if code in LANGUAGES else system_language()
        if code != current.code or (code != "en" and self._translator.isEmpty()):
            use_language(code, resource("locale"))
            QCoreApplication.removeTranslator(self._translator)
            if self._translator.load(
                f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
            ):
                QCoreApplication.installTranslator(self._translator)
