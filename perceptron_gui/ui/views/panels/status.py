"""The lines above the plot: how the run stands, and anything that went wrong."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from perceptron_gui.base.language import _
from perceptron_gui.files.catalogue import entry_of
from perceptron_gui.learning.notation import E
from perceptron_gui.notation.formula import Symbol, added
from perceptron_gui.notation.numerals import about, named_value
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.notice import Notice, Offer
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import OF_OUTCOMES
from perceptron_gui.teaching.picture_words import wrong_pictures
from perceptron_gui.teaching.status import wrong_count
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.advice import advice_for
from perceptron_gui.ui.views.panels.view_table import stage_of
from perceptron_gui.ui.widgets.controls import button, column, empty, fill, holding, icon_button, label, row
from perceptron_gui.ui.widgets.text import Text, width_of
from perceptron_gui.ui.widgets.theme import BODY, HEADLINE, look, px
from perceptron_gui.ui.widgets.tips import tip_text

ROOM_FOR_WORDS = 200


def _headline(frame: Frame) -> str:
    experiment = frame.experiment
    if frame.conceals:
        if not frame.model.learns_from_mistakes:
            return _("Which way will the next step go?")
        if experiment.grid:
            return _("What will the answer be?")
        if len(frame.step.rows) > 1:
            return _("What will the neuron do with these points?")
        return _("What will the neuron do with the ringed point?")
    if not len(experiment.data):
        return _("No examples yet") if experiment.grid else _("No points yet")
    if not experiment.classifies:
        network = frame.model.network
        name = added([E, Symbol("P")]) if network.penalty_of(frame.weights) else E
        words = _("Loss: {loss}").format(loss=named_value(name, network.loss(frame.weights)))
        if len(test_rows := experiment.data.test_rows) and not experiment.target_scales:
            return _("{loss} in training, {test} in the test").format(
                loss=words, test=about(network.loss(frame.weights, test_rows))
            )
        if not experiment.target_scales:
            return words
        return _("{loss} ({raw} in the table's units)").format(
            loss=words, raw=about(network.raw_loss(frame.weights))
        )
    entry, score = entry_of(experiment.data), frame.score
    if score.test_total:
        return _("Wrong: {wrong} of {total} in training, {test_wrong} of {test_total} in the test").format(
            **vars(score)
        )
    if experiment.grid:
        return wrong_pictures(score.wrong, score.total)
    words = wrong_count(score.wrong, score.total, entry.headline if entry else ())
    return frame.named(words)


def title_of(frame: Frame) -> str:
    own_status = stage_of(frame).status
    return _headline(frame) if own_status is None else own_status(frame)[0]


def _lay_out(session: Session, offers: Sequence[Offer], layout: QBoxLayout) -> None:
    empty(layout)
    for offer in offers:
        layout.addWidget(button(offer.text, partial(session.attempt, offer.take)))


def _fold_away(session: Session, offers: Sequence[Offer], layout: QBoxLayout) -> None:
    empty(layout)
    layout.addWidget(opener := button(_("What now?"), lambda: None))
    opener.setMenu(menu := QMenu(opener))
    for offer in offers:
        menu.addAction(offer.text, partial(session.attempt, offer.take))


class StatusPanel(QWidget):
    """Its height is fixed, so that the plot below keeps still."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.headline = Text(HEADLINE, bold=True)
        self.detail = Text(BODY, lines=2)
        self._offers = row()
        self._offered: object = None
        self.detail_row = holding(row(self.detail, self._offers))
        self.setLayout(column(self.headline, self.detail_row, gap=0))
        follow(session, self, self._show)

    def _show(self, frame: Frame) -> None:
        own_status = stage_of(frame).status
        advice = (
            advice_for(self._session, frame) if own_status is None else Notice(own_status(frame)[1], "ink")
        )
        self.headline.set(title_of(frame))
        self.detail.set(advice.text, advice.tone)
        word = OF_OUTCOMES.get(frame.ending.outcome) if frame.ending else None
        self.detail.setToolTip(tip_text([word]) if word else "")
        offers = () if look.is_projected else advice.offers
        needed = sum(width_of(offer.text) + px(32) for offer in offers)
        is_crowded = len(offers) > 2 and self.width() - needed < px(ROOM_FOR_WORDS)
        if (offered := ([offer.text for offer in offers], is_crowded)) != self._offered:
            self._offered = offered
            (_fold_away if is_crowded else _lay_out)(self._session, offers, self._offers)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._show(self._session.frame)


class Banner(QWidget):
    """A notice, in place, until it is closed or the next edit succeeds."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.message = label()
        self._offers = row()
        close = icon_button("close", _("Close this message"), lambda: session.notify(None))
        layout = row(self.message, self._offers, close, margin=8)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        session.noticed.connect(self._show)
        self._show(session.notice)

    @Slot(object)
    def _show(self, notice: Notice | None) -> None:
        self.setVisible(notice is not None)
        if notice is not None:
            self.message.setText(notice.text)
            fill(self, f"{notice.tone}_wash")
            _lay_out(self._session, notice.offers, self._offers)
