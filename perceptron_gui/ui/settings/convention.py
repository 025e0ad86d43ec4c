"""The notation and rules of the user's course."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from perceptron_gui.learning.convention import Coding, Convention, Tie
from perceptron_gui.learning.experiment import Experiment, Model
from perceptron_gui.learning.revise import restarted
from perceptron_gui.teaching.language import _
from perceptron_gui.teaching.notation import PRESETS
from perceptron_gui.ui.frame import Frame
from perceptron_gui.ui.session import Session
from perceptron_gui.ui.settings.section import Section, titled

LEARNED, FIXED, ABSENT = "learned", "fixed", "absent"


def drop_threshold(session: Session) -> None:
    """Fixes the offset at 0."""

    def without_threshold(experiment: Experiment) -> Experiment:
        fixed = restarted(experiment, convention=replace(experiment.convention, fixed_offset=True))
        return replace(fixed, start=(*experiment.start_weights[:-1], Fraction(0)))

    session.revise_each(_("No threshold"), without_threshold)


def toggle_threshold(session: Session) -> None:
    if session.frame.has_no_threshold:
        change_convention(session, fixed_offset=False)
    else:
        drop_threshold(session)


def change_convention(session: Session, **changes: Any) -> None:
    before = session.experiment.convention
    after = replace(before, **changes)
    if replace(after, threshold=before.threshold) != before:
        session.restart_with(_("Change the convention"), convention=after)
    elif after != before:  # only the notation, so the run stays where it is
        experiments = tuple(replace(each, convention=after) for each in session.document.experiments)
        session.edit(_("Change the convention"), replace(session.document, experiments=experiments))


class ConventionSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.preset = self.choice(
            _("Preset"), self._take, ((value, _(name)) for name, value in PRESETS.items())
        )
        self.preset.setPlaceholderText(_("Your own"))
        self.notation = self.choice(
            _("The offset is written as"),
            lambda threshold: change_convention(session, threshold=threshold),
            [(False, _("bias w₀")), (True, _("threshold θ = −w₀"))],
        )
        self.offset = self.choice(_("The offset is"), self._set_offset)
        self.coding = self.choice(
            _("Classes are coded as"),
            lambda coding: change_convention(session, coding=coding),
            [(Coding.ZERO_ONE, _("0 and 1")), (Coding.PLUS_MINUS, _("−1 and +1"))],
        )
        self.tie = self.choice(
            _("On the line itself, the neuron"),
            lambda tie: change_convention(session, tie=tie),
            [(Tie.FIRES, _("fires (≥)")), (Tie.RESTS, _("rests (>)")), (Tie.MISTAKE, _("is always wrong"))],
        )
        choices = (self.preset, self.notation, self.offset, self.coding, self.tie)
        self._rows = {choice: titled(choice) for choice in choices}
        self.add(*self._rows.values())

    def mirror(self, frame: Frame) -> None:
        experiment, convention = frame.experiment, frame.experiment.convention
        offsets = [(LEARNED, _("learned")), (FIXED, _("fixed")), (ABSENT, _("0: no threshold"))]
        can_drop = experiment.model is not Model.NETWORK
        self.offset.offer(offsets if can_drop else offsets[:2])
        self.offset.select(
            ABSENT if frame.has_no_threshold else FIXED if convention.fixed_offset else LEARNED
        )
        self.preset.select(replace(convention, fixed_offset=False))
        self.notation.select(convention.threshold)
        self.coding.select(convention.coding)
        self.tie.select(convention.tie)
        for choice in (self.preset, self.notation, self.tie):
            self._rows[choice].setVisible(frame.is_perceptron)
        has_coding = (
            convention.tie is not Tie.MISTAKE
            if frame.is_perceptron
            else experiment.descent.output == "linear"
        )
        self._rows[self.coding].setVisible(has_coding and experiment.classifies)

    def _take(self, preset: Convention) -> None:
        change_convention(self.session, threshold=preset.threshold, coding=preset.coding, tie=preset.tie)

    def _set_offset(self, kind: str) -> None:
        if kind == ABSENT:
            drop_threshold(self.session)
        else:
            change_convention(self.session, fixed_offset=kind == FIXED)
