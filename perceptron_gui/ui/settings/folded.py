"""The settings that are declared for one fold."""

from typing import Any

from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.setting import Setting
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.settings.plain_control import PlainControl
from perceptron_gui.ui.settings.section import Section
from perceptron_gui.ui.settings.special_controls import SPECIAL_CONTROLS
from perceptron_gui.ui.widgets.controls import empty, row

BESIDE_THE_ONE_BEFORE = {"output", "seed", "l1"}


def settings_in(fold: str, experiment: Experiment) -> list[tuple[str, Setting, Any]]:
    return [each for each in experiment.declared() if each[1].fold == fold]


class FoldedSection(Section):
    def __init__(self, fold: str, session: Session) -> None:
        super().__init__(session)
        self._fold = fold
        self.controls: list[PlainControl] = []

    def mirror(self, frame: Frame) -> None:
        settings = settings_in(self._fold, frame.experiment)
        if [setting for _name, setting, _value in settings] != [control.setting for control in self.controls]:
            empty(self.body)
            self.controls, line = (
                [
                    SPECIAL_CONTROLS.get(name, PlainControl)(self, name, setting)
                    for name, setting, _value in settings
                ],
                row(),
            )
            for control in self.controls:
                if control.name not in BESIDE_THE_ONE_BEFORE:
                    self.add(line := row())
                line.addWidget(control.widget)
        for control, (_name, _setting, value) in zip(self.controls, settings, strict=True):
            control.mirror(frame, value)
            control.widget.setVisible(control.matters(frame))
