"""Terms to tick in place of the raw inputs."""

from functools import partial
from itertools import combinations

from PySide6.QtWidgets import QCheckBox, QGridLayout

from perceptron_gui.learning.features import MAX_POWER, Term, plain_terms
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.revise import restarted
from perceptron_gui.learning.scaling import scales_differ
from perceptron_gui.teaching.language import _
from perceptron_gui.teaching.notation import term_text
from perceptron_gui.ui.controls import empty, label
from perceptron_gui.ui.editing import rescale, standardise
from perceptron_gui.ui.frame import Frame
from perceptron_gui.ui.session import Session
from perceptron_gui.ui.settings.section import Section
from perceptron_gui.ui.theme import SMALL, px

FEW_INPUTS = 4  # of more inputs, only those on the plot's axes get powers and products


class FeaturesSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.boxes: dict[Term, QCheckBox] = {}
        self._texts: list[str] = []
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(px(4))
        self.higher = self.tick(_("Offer higher powers"), lambda is_on: None)
        self.rescaled = self.tick(_("Rescale"), partial(rescale, session))
        self.standardised = self.tick(_("Standardise"), partial(standardise, session))
        self.add(
            label(_("The model gets the ticked terms."), "muted", SMALL),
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
            *plain_terms(len(inputs)),
            *(Term((at,) * power) for power in powers for at in mapped),
            *(Term((at,), sine=True) for at in mapped),
            *map(Term, combinations(mapped, 2)),
        ]
        terms = list(dict.fromkeys([*offered, *experiment.terms]))
        texts = [term_text(term, frame.notation.inputs) for term in terms]
        if texts != self._texts:
            self._texts = texts
            empty(self._grid)
            self.boxes = {
                term: self.tick(text, self._choose) for term, text in zip(terms, texts, strict=True)
            }
            for index, box in enumerate(self.boxes.values()):
                self._grid.addWidget(box, *divmod(index, 3 if len(mapped) == 3 else 2))
        for term, box in self.boxes.items():
            box.setChecked(term in experiment.terms)
        self.standardised.setChecked(experiment.standardise)
        # Where it matters, it stands beside the rate.
        self.rescaled.setChecked(False)
        self.rescaled.setHidden(experiment.rescaling is not None or scales_differ(experiment))

    def _choose(self, _is_on: bool) -> None:
        session = self.session
        ticked = [term for term, box in self.boxes.items() if box.isChecked()]
        if not ticked:
            raise Problem("Tick at least one term.")
        terms = tuple(sorted(ticked, key=lambda term: (len(term.powers), term.factors, term.sine)))
        features = () if terms == plain_terms(len(session.experiment.inputs)) else terms
        revision = partial(restarted, features=features)
        session.preparer.in_turn(
            partial(session.revise, _("Change the features"), revision, stage=""), "features"
        )
