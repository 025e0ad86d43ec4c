"""The model, its learning rate and its start weights."""

import re
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout

from perceptron_gui.learning.exact import parse_number
from perceptron_gui.learning.experiment import Experiment, Model
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.revise import with_rate
from perceptron_gui.learning.scaling import scales_differ
from perceptron_gui.teaching.arithmetic import shortened
from perceptron_gui.teaching.language import _
from perceptron_gui.teaching.notation import MODEL_NAMES
from perceptron_gui.teaching.numerals import as_typed, is_, typed
from perceptron_gui.ui.controls import NumberField, button, empty, holding, label, row
from perceptron_gui.ui.editing import (
    rescale,
    start_at_random,
    start_from,
    switch_model,
)
from perceptron_gui.ui.frame import Frame
from perceptron_gui.ui.session import Session
from perceptron_gui.ui.settings.section import Section, titled
from perceptron_gui.ui.text import as_tooltip
from perceptron_gui.ui.theme import SMALL, px

MOST_FIELDS = 6  # more start weights than this are typed as one list


def models_for(experiment: Experiment) -> list[Model]:
    if not experiment.classifies:
        return [Model.LINEAR, Model.NETWORK] if len(experiment.targets) == 1 else [Model.NETWORK]
    return [model for model in Model if model is not Model.LINEAR or model is experiment.model]


class ModelSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.picker = self.choice(_("Model"), partial(switch_model, session))
        self.rate = self.field(_("Learning rate η"), self._set_rate)
        self.weights: list[NumberField] = []
        self._symbols: list[str] = []
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(px(6))
        self._grid.setVerticalSpacing(px(1))
        self.random = button(_("Random"), lambda: self.attempt(lambda: start_at_random(session)))
        self.zero = button(_("Zero"), lambda: self.attempt(self._start_at_zero))
        start = titled(holding(self._grid), _("Start weights"))
        self._resumed = label(tone="accent", size=SMALL)
        self.rescaled = self.tick(_("Rescale"), partial(rescale, session))
        self.rescaled.setToolTip(
            as_tooltip(
                _("Shifts and divides each input by round numbers, so that all are of about one size.")
            )
        )
        self.add(
            self.picker,
            titled(self.rate),
            self.rescaled,
            start,
            row(self.random, self.zero),
            self._resumed,
        )

    def mirror(self, frame: Frame) -> None:
        experiment, notation = frame.experiment, frame.notation
        self.picker.offer((model, _(MODEL_NAMES[model])) for model in models_for(experiment))
        self.picker.select(experiment.model)
        self.picker.setVisible(frame.is_single)
        self.rate.show_number(experiment.rate)
        self.rescaled.setChecked(experiment.rescaling is not None)
        self.rescaled.setVisible(experiment.rescaling is not None or scales_differ(experiment))
        symbols = [] if experiment.model is Model.NETWORK else notation.weights
        if symbols != self._symbols:
            self._lay_out_weights(symbols)
        self._resumed.setVisible(bool(experiment.resume))
        since = (
            shortened(list(map(is_, symbols, notation.shown(experiment.resume)))) if experiment.resume else []
        )
        words = _("After your edit, this run began elsewhere. Reset comes back here.")
        self._resumed.setText("\n".join(filter(None, [words, ";  ".join(since)])))
        start = notation.shown(experiment.start_weights)
        if len(symbols) > MOST_FIELDS:
            self.weights[0].show_text("; ".join(map(as_typed, start)))
        else:
            for field, weight in zip(self.weights, start, strict=False):
                field.show_number(weight)

    def _lay_out_weights(self, symbols: list[str]) -> None:
        self._symbols = symbols
        empty(self._grid)
        if len(symbols) > MOST_FIELDS:
            self.weights = [self.field(f"{symbols[0]}; …; {symbols[-2]}; {symbols[-1]}", self._set_list)]
        else:
            self.weights = [self.field(name, partial(self._set_one, at)) for at, name in enumerate(symbols)]
        for index, field in enumerate(self.weights):
            line, place = divmod(index, 2 if len(symbols) == 4 else 3)
            self._grid.addWidget(label(field.accessibleName(), size=SMALL, wrap=False), 2 * line, place)
            self._grid.addWidget(field, 2 * line + 1, place)
        for earlier, later in zip([self.rate, *self.weights], self.weights, strict=False):
            self.setTabOrder(earlier, later)

    def _set_rate(self, text: str) -> None:
        """It keeps the line where it is, unless that has flown off. Left empty, the program chooses."""
        ending = self.session.frame.ending
        chosen = with_rate(self.session.experiment, parse_number(text) if text.strip() else None)
        if ending is not None and ending.outcome is Outcome.DIVERGED:
            self.session.restart_with(_("Change the rate"), rate=chosen.rate, automatic=chosen.automatic)
        else:
            self.session.resume_with(_("Change the rate"), rate=chosen.rate, automatic=chosen.automatic)

    def _set_one(self, index: int, text: str) -> None:
        notation = self.session.frame.notation
        weights = list(notation.shown(self.session.experiment.start_weights))
        weights[index] = parse_number(text)
        start_from(self.session, notation.shown(tuple(weights)))

    def _set_list(self, text: str) -> None:
        weights = tuple(parse_number(typed(part)) for part in re.split(r",?\s+|;", text.strip()) if part)
        if len(weights) != len(self._symbols):
            raise Problem(
                "Wrong number of weights: type {needed}, with semicolons between them, not {given}.",
                needed=len(self._symbols),
                given=len(weights),
            )
        start_from(self.session, self.session.frame.notation.shown(weights))

    def _start_at_zero(self) -> None:
        experiment = self.session.experiment
        zeros = replace(experiment, start=()).start_weights
        keeps_offset = experiment.convention.fixed_offset and experiment.model is not Model.NETWORK
        start_from(self.session, (*zeros[:-1], experiment.start_weights[-1]) if keeps_offset else zeros)
