"""The control that follows from a setting's declaration."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from perceptron_gui.base.language import _
from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.setting import Setting
from perceptron_gui.session.edits import Edit, setting_values
from perceptron_gui.session.frame import Frame
from perceptron_gui.teaching.glossary import OF_SETTINGS
from perceptron_gui.ui.settings.section import Section, titled
from perceptron_gui.ui.widgets.controls import DropDown, NumberField


class PlainControl:
    """A list to choose from, a box to tick or a field to type in."""

    def __init__(self, section: Section, name: str, setting: Setting) -> None:
        self.section, self.name, self.setting = section, name, setting
        self.words = OF_SETTINGS.get(name, ())
        self.widget = self.build(_(setting.title))

    def edit(self, value: object) -> Edit:
        return setting_values(**{self.name: value})

    def build(self, title: str) -> QWidget:
        parse = self.setting.kind.parse
        if self.setting.kind.choices:
            self.input: QWidget = self.section.choice(title, self.edit)
        elif parse is None:
            self.input = self.section.tick(title, self.edit, *self.words)
            return self.input
        else:
            self.input = self.section.field(title, lambda text: self.edit(parse(text)))
        return titled(self.input, words=self.words)

    def mirror(self, frame: Frame, value: Any) -> None:
        if isinstance(self.input, DropDown):
            choices = self.setting.kind.choices.items()
            self.input.offer((choice, _(title)) for choice, title in choices if self.offers(frame, choice))
            self.input.select(value)
        elif isinstance(self.input, NumberField):
            self.input.show_text("") if value is None else self.input.show_number(value)
        elif isinstance(self.input, QCheckBox):
            self.input.setChecked(value)

    def offers(self, frame: Frame, choice: object) -> bool:
        return self.setting.offers(frame.model, choice) and not (frame.is_locked and choice is Order.PICKED)

    def matters(self, frame: Frame) -> bool:
        return self.setting.applies(frame.model) and self.setting.matters(frame.model)
