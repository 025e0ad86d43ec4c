"""Terms to tick in place of the raw inputs."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from PySide6.QtWidgets import QCheckBox, QGridLayout

from perceptron_gui.base.language import _
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.features import MAX_POWER, Term, plain_terms
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.notation import term_formula
from perceptron_gui.learning.scaling import scales_differ
from perceptron_gui.models.revise import restarted
from perceptron_gui.session.edits import Edit, rescaling, revising, setting_values
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import Word
from perceptron_gui.ui.settings.section import Section
from perceptron_gui.ui.widgets.controls import empty, label
from perceptron_gui.ui.widgets.theme import SMALL, px
from perceptron_gui.ui.widgets.tips import explain

FEW_INPUTS = 4  # of more inputs, only those on the plot's axes get powers and products
MOST_TICKS = 100  # more inputs, such as a picture's pixels, are always used


class FeaturesSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.boxes: dict[Term, QCheckBox] = {}
        self._texts: Sequence[str] = []
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(px(4))
        self.higher = self.tick(_("Offer higher powers"), lambda is_on: None)
        self.rescaled = self.tick(_("Rescale"), rescaling, Word.RESCALE)
        self.standardised = self.tick(
            _("Standardise"), lambda is_on: setting_values(standardise=is_on), Word.STANDARDISE
        )
        caption = label(_("The model gets the ticked features."), "muted", SMALL)
        explain(caption, (Word.FEATURE,))
        self.add(
            caption,
            self._grid,
            self.higher,
            self.rescaled,
            self.standardised,
        )

    def mirror(self, frame: Frame) -> None:
        experiment, inputs = frame.experiment, range(len(frame.experiment.inputs))
        mapped = list(inputs) if len(inputs) <= FEW_INPUTS else sorted(frame.axes)
        powers = range(2, (MAX_POWER if self.higher.isChecked() else 2) + 1)
        offered = [
            *(plain_terms(len(inputs)) if len(inputs) <= MOST_TICKS else ()),
            *(Term((at,) * power) for power in powers for at in mapped),
            *(Term((at,), sine=True) for at in mapped),
            *map(Term, combinations(mapped, 2)),
        ]
        terms = list(dict.fromkeys([*offered, *(term for term in experiment.terms if not term.is_plain)]))
        texts = [term_formula(term, frame.notation.inputs) for term in terms]
        if texts != self._texts:
            self._texts = texts
            empty(self._grid)
            self.boxes = {
                term: self.tick(text, partial(_ticking, term))
                for term, text in zip(terms, texts, strict=True)
            }
            for index, box in enumerate(self.boxes.values()):
                self._grid.addWidget(box, *divmod(index, 3 if len(mapped) == 3 else 2))
        for term, box in self.boxes.items():
            box.setChecked(term in experiment.terms)
        self.standardised.setChecked(experiment.standardise)
        # Where it matters, it stands beside the rate.
        self.rescaled.setChecked(False)
        self.rescaled.setHidden(experiment.rescaling is not None or scales_differ(experiment))


def _ticking(term: Term, is_on: bool) -> Edit:
    def revision(experiment: Experiment) -> Experiment:
        ticked = {*experiment.terms, term} if is_on else {*experiment.terms} - {term}
        if not ticked:
            raise Problem("Tick at least one feature.")
        if max(term.factors) >= len(experiment.inputs):  # an earlier edit has taken its input away
            return experiment
        terms = tuple(sorted(ticked, key=lambda term: (len(term.powers), term.factors, term.sine)))
        return restarted(experiment, features=() if terms == plain_terms(len(experiment.inputs)) else terms)

    return revising(revision, stage="")
