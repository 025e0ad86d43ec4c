"""The settings, from the everyday ones at the top to those that are folded away."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from perceptron_gui.base.language import N_, _
from perceptron_gui.learning.convention import CONVENTION
from perceptron_gui.learning.experiment import TRAINING
from perceptron_gui.learning.setting import declared_by
from perceptron_gui.models.registry import MODELS
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.settings.data import DataSection
from perceptron_gui.ui.settings.features import FeaturesSection
from perceptron_gui.ui.settings.folded import FoldedSection, settings_in
from perceptron_gui.ui.settings.model import ModelSection
from perceptron_gui.ui.settings.section import Fold
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.note import NotePanel
from perceptron_gui.ui.views.panels.verdict import VerdictPanel
from perceptron_gui.ui.widgets.controls import STRETCH, column, label, rule

FEATURES = N_("Features")
_OF_MODELS = [
    setting.fold for model in MODELS.values() for setting in declared_by(model.settings_type).values()
]
_COMMON = [FEATURES, CONVENTION, TRAINING]
FOLDS = [*dict.fromkeys(fold for fold in reversed(_OF_MODELS) if fold not in _COMMON), *_COMMON]


class SettingsPanel(QWidget):
    def __init__(self, session: Session, pick: Callable[[str], None], open_file: Callable[[], None]) -> None:
        super().__init__()
        self.data = DataSection(session, pick, open_file)
        self.model = ModelSection(session)
        self.folds = {
            title: Fold(
                _(title),
                partial(FeaturesSection, session)
                if title == FEATURES
                else partial(FoldedSection, title, session),
            )
            for title in FOLDS
        }
        data, model = label(_("Data"), bold=True), label(_("Model"), bold=True)
        data.setBuddy(self.data.picker)
        model.setBuddy(self.model.picker)
        folds = column(*self.folds.values(), gap=2)
        self.setLayout(
            column(
                column(NotePanel(session), data, self.data, VerdictPanel(session)),
                rule(),
                column(model, self.model),
                rule(),
                folds,
                STRETCH,
                gap=10,
                margin=9,
            )
        )
        follow(session, self, self._show, lambda frame: frame.experiment)

    def _show(self, frame: Frame) -> None:
        for title, fold in self.folds.items():
            names = [name for name, _setting, _value in settings_in(title, frame.experiment)]
            fold.setVisible(
                not (frame.is_locked or frame.experiment.grid) if title == FEATURES else bool(names)
            )
            if "hidden" in names and fold.section is None:  # a network's shape is its main setting
                fold.toggle()
