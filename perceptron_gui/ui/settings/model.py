"""The model, its learning rate and its start weights."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from perceptron_gui.base.exact import Weights
from perceptron_gui.base.language import _
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.scaling import scales_differ
from perceptron_gui.models.registry import MODELS
from perceptron_gui.notation.formula import shortened
from perceptron_gui.notation.numerals import as_typed, named_value, typed
from perceptron_gui.session.edits import (
    Edit,
    choose_rate_again,
    for_weights_of,
    rescaling,
    setting_values,
    start_at_random,
    starting_from,
    switching_model,
)
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import OF_MODELS, Word
from perceptron_gui.ui.settings.section import Section, titled
from perceptron_gui.ui.widgets.controls import NumberField, button, empty, holding, label, row
from perceptron_gui.ui.widgets.theme import SMALL, px
from perceptron_gui.ui.widgets.tips import explain, tip_text

MOST_FIELDS = 6  # more start weights than this are typed as one list
MOST_CLASS_FIELDS = 12  # in a row for each class
MOST_TYPED = 101


def models_for(experiment: Experiment) -> list[tuple[str, str]]:
    """Each with its title. Variants are folded away."""

    def suits(model: type[Model]) -> bool:
        return (
            model.is_for_classes if experiment.classifies else model.most_targets >= len(experiment.targets)
        )

    return [
        (name, _(model.title))
        for name, model in MODELS.items()
        if name == experiment.model or (suits(model) and not model.variant_of)
    ]


def _has_fields(model: Model) -> bool:
    return not (model.has_layers or model.experiment.grid) and model.experiment.weight_count <= MOST_TYPED


def _rate_edit(text: str) -> Edit:
    """Left empty, the program chooses."""
    return setting_values(rate=parse_number(text)) if text.strip() else choose_rate_again


def _zeros(model: Model) -> Weights:
    """Offsets that are fixed stay, except in a network."""
    experiment, width = model.experiment, len(model.experiment.terms) + 1
    keeps_offsets = experiment.convention.fixed_offset and not model.has_layers
    return tuple(
        weight if keeps_offsets and at % width == 0 else Fraction(0)
        for at, weight in enumerate(experiment.start_weights, start=1)
    )


class ModelSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.picker = self.choice(_("Model"), switching_model)
        self.rate = self.field(_("Learning rate η"), _rate_edit)
        self.weights: list[NumberField] = []
        self._symbols: Sequence[str] = []
        self._order: Sequence[int] = []
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(px(6))
        self._grid.setVerticalSpacing(px(1))
        self.random = button(_("Random"), partial(self.hand_over, lambda: start_at_random))
        self.zero = button(_("Zero"), partial(self.hand_over, lambda: starting_from(_zeros)))
        start = titled(holding(self._grid), _("Start weights"), (Word.WEIGHT,))
        self._resumed = label(tone="accent", size=SMALL)
        self.rescaled = self.tick(_("Rescale"), rescaling, Word.RESCALE)
        self.add(
            self.picker,
            titled(self.rate, words=(Word.RATE,)),
            self.rescaled,
            start,
            row(self.random, self.zero),
            self._resumed,
        )

    def mirror(self, frame: Frame) -> None:
        experiment, notation = frame.experiment, frame.notation
        self.picker.offer(models_for(experiment))
        self.picker.select(experiment.model)
        for at, name in enumerate(self.picker.values):
            if name in OF_MODELS:
                self.picker.setItemData(at, tip_text([OF_MODELS[name]]), Qt.ItemDataRole.ToolTipRole)
        self.picker.setToolTip(self.picker.currentData(Qt.ItemDataRole.ToolTipRole) or "")
        self.picker.setVisible(not frame.is_locked)
        self.rate.show_number(experiment.rate)
        self.rescaled.setChecked(experiment.rescaling is not None)
        self.rescaled.setVisible(experiment.rescaling is not None or scales_differ(experiment))
        symbols = notation.weights if _has_fields(frame.model) else []
        if (symbols, frame.model.written_order) != (self._symbols, self._order):
            self._lay_out_weights(symbols, frame.model)
        self._resumed.setVisible(bool(experiment.resume))
        since = (
            shortened(list(map(named_value, symbols, notation.shown(experiment.resume))))
            if experiment.resume
            else []
        )
        words = _(
            "Training goes on from the weights at your last change. Reset goes back to the start weights."
        )
        self._resumed.setText("\n".join(filter(None, [words, ";  ".join(since)])))
        start = notation.shown(experiment.start_weights)
        if len(self.weights) < len(symbols):
            self.weights[0].show_text("; ".join(map(as_typed, start)))
        else:
            for field, weight in zip(self.weights, start, strict=False):
                field.show_number(weight)

    def _lay_out_weights(self, symbols: Sequence[str], model: Model) -> None:
        self._symbols, self._order = symbols, model.written_order
        empty(self._grid)
        columns = 2 if len(symbols) == 4 else 3
        if model.has_class_weights:
            columns = len(model.experiment.terms) + 1
        if len(symbols) > (MOST_CLASS_FIELDS if model.has_class_weights and columns <= 4 else MOST_FIELDS):
            self.weights = [self.field(f"{symbols[0]}; …; {symbols[-2]}; {symbols[-1]}", self._list_edit)]
        else:
            self.weights = [
                self.field(name, partial(self._one_weight_edit, at)) for at, name in enumerate(symbols)
            ]
        captions = {field: label(field.accessibleName(), size=SMALL, wrap=False) for field in self.weights}
        if len(self.weights) == len(symbols) > 0 and model.has_line:
            offset = Word.THRESHOLD if model.notation.uses_threshold else Word.BIAS
            explain(captions[self.weights[-1]], (offset,), self.weights[-1])
        fields = [self.weights[at] for at in self._order] if self.weights[1:] else self.weights
        for index, field in enumerate(fields):
            line, place = divmod(index, columns)
            self._grid.addWidget(captions[field], 2 * line, place)
            self._grid.addWidget(field, 2 * line + 1, place)

    def _one_weight_edit(self, index: int, text: str) -> Edit:
        value = parse_number(text)

        def start(model: Model) -> Weights:
            shown = model.notation.shown(model.experiment.start_weights)
            return model.notation.shown((*shown[:index], value, *shown[index + 1 :]))

        return for_weights_of(self.session.experiment, starting_from(start))

    def _list_edit(self, text: str) -> Edit:
        weights = tuple(parse_number(typed(part)) for part in re.split(r",?\s+|;", text.strip()) if part)
        if len(weights) != len(self._symbols):
            raise Problem(
                "Wrong number of weights: type {needed}, with semicolons between them, not {given}.",
                needed=len(self._symbols),
                given=len(weights),
            )
        return for_weights_of(
            self.session.experiment, starting_from(lambda model: model.notation.shown(weights))
        )
