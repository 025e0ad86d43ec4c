"""The order of the points, the epoch limit and the test set."""

from dataclasses import replace
from functools import partial

from perceptron_gui.learning.exact import exact, parse_number, whole_number
from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.revise import resplit, with_limit
from perceptron_gui.teaching.language import _
from perceptron_gui.teaching.numerals import typed
from perceptron_gui.ui.controls import row
from perceptron_gui.ui.frame import Frame
from perceptron_gui.ui.session import Session
from perceptron_gui.ui.settings.section import Section, titled


class TrainingSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.order = self.choice(
            _("Points are presented"), lambda order: session.resume_with(_("Change the order"), order=order)
        )
        self.seed = self.field(_("Seed"), self._set_seed)
        self.limit = self.field(_("Epoch limit"), self._set_limit)
        self.test_share = self.field(_("Kept for testing, in %"), self._set_test_share)
        self._seed, self._test_share = titled(self.seed), titled(self.test_share)
        self.add(titled(self.order), row(titled(self.limit), self._seed), self._test_share)

    def mirror(self, frame: Frame) -> None:
        experiment = frame.experiment
        orders = [(Order.LISTED, _("as listed")), (Order.SHUFFLED, _("shuffled each epoch"))]
        can_pick = frame.is_perceptron and frame.is_single
        self.order.offer([*orders, (Order.PICKED, _("as you click them"))] if can_pick else orders)
        self.order.select(experiment.order)
        self.seed.show_number(experiment.seed)
        self._seed.setVisible(experiment.order is Order.SHUFFLED or experiment.test_share > 0)
        self.limit.show_number(experiment.epochs)
        self.test_share.show_number(exact(experiment.test_share) * 100)
        self._test_share.setVisible(frame.is_single)

    def _set_seed(self, text: str) -> None:
        experiment = replace(self.session.experiment, seed=whole_number(text))
        if experiment.test_share:
            self.session.revise(
                _("Change the seed"), partial(resplit, share=experiment.test_share, seed=experiment.seed)
            )
        else:
            self.session.resume_with(_("Change the seed"), seed=experiment.seed)

    def _set_limit(self, text: str) -> None:
        document, epochs = self.session.document, whole_number(text)
        experiments = tuple(with_limit(each, epochs) for each in document.experiments)
        position = min(document.position, epochs * self.session.frame.trainer.per_epoch)
        self.session.edit(
            _("Change the limit"), replace(document, experiments=experiments, position=position)
        )

    def _set_test_share(self, text: str) -> None:
        share, seed = float(parse_number(typed(text.rstrip("% "))) / 100), self.session.experiment.seed
        self.session.revise(_("Split off test points"), partial(resplit, share=share, seed=seed))
