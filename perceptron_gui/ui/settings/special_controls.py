"""The controls of the few settings for which a plain one would not do."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLabel, QWidget

from perceptron_gui.base.exact import exact
from perceptron_gui.base.language import _
from perceptron_gui.base.parsing import parse_number, whole_number
from perceptron_gui.files.document import Document
from perceptron_gui.learning.convention import PRESETS, Preset
from perceptron_gui.learning.setting import declared_by
from perceptron_gui.models.registry import MODELS
from perceptron_gui.notation.numerals import typed
from perceptron_gui.session.edits import Edit, drop_threshold, setting_values, switching_model
from perceptron_gui.session.frame import Frame
from perceptron_gui.teaching.glossary import Word
from perceptron_gui.ui.settings.plain_control import PlainControl
from perceptron_gui.ui.settings.section import titled
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    button,
    column,
    empty,
    holding,
    icon_button,
    label,
    row,
)
from perceptron_gui.ui.widgets.theme import SMALL

ALL, SOME = 0, -1
USUAL_BATCH = 10
LEARNED, FIXED, ABSENT = "learned", "fixed", "absent"


class BatchControl(PlainControl):
    def build(self, title: str) -> QWidget:
        self._choice = self.section.choice(title, self._choose)
        self._size = self.section.field(_("Points in a batch"), lambda text: self.edit(whole_number(text)))
        self._titled_size = titled(self._size)
        return holding(column(titled(self._choice, words=self.words), self._titled_size, gap=8))

    def _choose(self, size: int) -> Edit:
        usual = max(min(USUAL_BATCH, len(self.section.session.experiment.data) // 2), 2)
        return self.edit({ALL: None, SOME: usual}.get(size, size))

    def mirror(self, frame: Frame, value: Any) -> None:
        some = [(SOME, _("a mini-batch"))] if self.offers(frame, USUAL_BATCH) else []
        self._choice.offer([(ALL, _("all points")), *some, (1, _("one point"))])
        self._choice.select(ALL if value is None else 1 if value == 1 else SOME)
        self._titled_size.setVisible((value or 0) > 1)
        self._size.show_number(value or 0)


class LayersControl(PlainControl):
    def build(self, title: str) -> QWidget:
        self._counts: list[QLabel] = []
        self._rows = column(gap=0)
        add = button(_("Add a layer"), partial(self._resize, None, 2), "quiet", "plus")
        return titled(holding(column(self._rows, row(add, STRETCH), gap=0)), title, self.words)

    def mirror(self, frame: Frame, value: Any) -> None:
        if len(value) != len(self._counts):
            empty(self._rows)
            self._counts = [label(bold=True, wrap=False) for _size in value]
            for layer, size in enumerate(self._counts):
                fewer, more, remove = (
                    icon_button(picture, text.format(number=layer + 1), partial(self._resize, layer, by))
                    for picture, text, by in (
                        ("minus", _("Fewer neurons in layer {number}"), -1),
                        ("plus", _("More neurons in layer {number}"), 1),
                        ("erase", _("Remove layer {number}"), None),
                    )
                )
                name = label(_("Layer {number}").format(number=layer + 1), wrap=False)
                self._rows.addLayout(row(name, STRETCH, fewer, size, more, remove, gap=0))
        for size, neurons in zip(self._counts, value, strict=True):
            size.setText(str(neurons))

    def _resize(self, layer: int | None, by: int | None) -> None:
        """None is a new layer, or all of a layer's neurons. A layer goes with its last neuron."""

        def edit(frame: Frame) -> Document:
            sizes = [*frame.experiment.settings.hidden_layers, 0]
            at = -1 if layer is None else min(layer, len(sizes) - 1)
            sizes[at] = 0 if by is None else max(sizes[at] + by, 0)
            return self.edit(tuple(filter(None, sizes)))(frame)

        self.section.hand_over(lambda: edit)


class OffsetControl(PlainControl):
    def build(self, title: str) -> QWidget:
        self._choice = self.section.choice(
            title, lambda kind: drop_threshold if kind == ABSENT else self.edit(kind == FIXED)
        )
        return titled(self._choice, words=self.words)

    def mirror(self, frame: Frame, value: Any) -> None:
        kinds = [(LEARNED, _("learned")), (FIXED, _("fixed")), (ABSENT, _("0: no threshold"))]
        self._choice.offer(kinds if frame.model.has_line else kinds[:2])
        self._choice.select(ABSENT if frame.has_no_threshold else FIXED if value else LEARNED)


class ShareControl(PlainControl):
    """In per cent."""

    def build(self, title: str) -> QWidget:
        self.input = self.section.field(
            title, lambda text: self.edit(float(parse_number(typed(text.rstrip("% "))) / 100))
        )
        return titled(self.input, words=self.words)

    def mirror(self, frame: Frame, value: Any) -> None:
        super().mirror(frame, exact(value) * 100)

    def matters(self, frame: Frame) -> bool:
        return not frame.is_locked


class MarginControl(PlainControl):
    def build(self, title: str) -> QWidget:
        made = super().build(title)
        self.input.setProperty("placeholderText", _("none"))
        return made


class NotationControl(PlainControl):
    """With the rule and the courses' presets above it."""

    def build(self, title: str) -> QWidget:
        self._rule = self.section.choice(_("Rule"), switching_model)
        self._preset = self.section.choice(_("Preset"), _preset_edit)
        self._preset.setPlaceholderText(_("Your own"))
        self._remark = label(tone="muted", size=SMALL)
        preset = column(titled(self._preset, words=(Word.CONVENTION,)), self._remark, gap=2)
        return holding(column(titled(self._rule), preset, super().build(title), gap=8))

    def mirror(self, frame: Frame, value: Any) -> None:
        super().mirror(frame, value)
        experiment, family = frame.experiment, frame.model.variant_of or frame.experiment.model
        self._rule.offer(
            (name, _(model.title)) for name, model in MODELS.items() if family in (name, model.variant_of)
        )
        self._rule.select(experiment.model)
        self._rule.parentWidget().setVisible(not frame.is_locked)  # type: ignore[union-attr]
        has_margin = "margin" in declared_by(type(experiment.settings))
        self._preset.offer(
            (preset, _(name)) for name, preset in PRESETS.items() if has_margin or not preset.margin
        )
        now = Preset(replace(experiment.convention, fixed_offset=False), frame.model.margin)
        self._preset.select(now)
        remark = next((preset.remark for preset in PRESETS.values() if preset == now), "")
        self._remark.setText(remark and _(remark))
        self._remark.setVisible(bool(remark))


def _preset_edit(preset: Preset) -> Edit:
    values = asdict(preset.convention)
    del values["fixed_offset"]
    return setting_values(**values, margin=preset.margin)


SPECIAL_CONTROLS: dict[str, type[PlainControl]] = {
    "batch": BatchControl,
    "margin": MarginControl,
    "hidden": LayersControl,
    "fixed_offset": OffsetControl,
    "test_share": ShareControl,
    "threshold": NotationControl,
}
