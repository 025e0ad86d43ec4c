"""How the run stands, and what to offer where it is not going well."""

from fractions import Fraction
from functools import partial

from perceptron_gui.analysis.pocket import Best, pocket
from perceptron_gui.base.language import _, say, without_options
from perceptron_gui.files.lesson import Part
from perceptron_gui.learning.explanation import Remedy
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.models.registry import first_model
from perceptron_gui.models.revise import richer_terms
from perceptron_gui.notation.numerals import named_value
from perceptron_gui.playback.player import Activity, Player
from perceptron_gui.session.edits import (
    for_data_of,
    rescaling,
    restarting,
    restarting_at_rate,
    start_at_random,
    switching_model,
)
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.notice import Notice, Offer
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.status import best_words, moment_words


def advice_for(session: Session, frame: Frame) -> Notice:
    if frame.run.obstacle is not None and frame.experiment.grid:
        return Notice(
            _("Draw a few examples of each class, and add each to its class. Then press Run."), "muted"
        )
    if frame.run.obstacle is not None:
        return Notice(say(frame.run.obstacle))
    if frame.activity in (Activity.SKIPPING, Activity.RESTORING):
        return Notice(_("Working ahead… Pause stops it."), "muted")
    if frame.is_practising and frame.revealed is not None:
        return Notice(_("Work it out, and press Enter after each number."), "muted")
    if frame.experiment.grid and frame.is_trying_a_case and frame.position and frame.conclusion is None:
        return Notice(
            _("The answer follows each stroke. Shift the picture or add noise, and see if it holds."), "muted"
        )
    if (conclusion := frame.conclusion) is None:
        is_hidden = frame.revealed is not None
        if (is_hidden or frame.step.number == 0) and not _offers_step(frame):
            return Notice("", "muted")  # the page says what to do
        return Notice(moment_words(frame.model, frame.step, is_hidden), "muted")
    offers = (_offer(session, frame, remedy, conclusion.rate) for remedy in conclusion.remedies)
    return Notice(without_options(conclusion.text), conclusion.tone, tuple(filter(None, offers)))


def _offers_step(frame: Frame) -> bool:
    """A lesson's page may hide Step and Run, or block them with a question."""
    if frame.bookmark is None:
        return True
    page = frame.bookmark.page
    return page.question is None and (page.shows is None or Part.CONTROLS in page.shows)


def _offer(session: Session, frame: Frame, remedy: Remedy, rate: Fraction) -> Offer | None:
    match remedy:
        case Remedy.GO_ON if frame.step.number == frame.runs.length:
            at_limit = frame.ending is not None and frame.ending.outcome is Outcome.LIMIT
            return Offer(_("Go on"), partial(session.move, Player.go_on if at_limit else Player.run))
        case Remedy.RESCALE:
            return Offer(_("Rescale"), partial(session.edit, rescaling(True)))
        case Remedy.OTHER_RATE:
            return Offer(
                _("Use {rate}").format(rate=named_value("η", rate)),
                partial(session.edit, restarting_at_rate(rate)),
            )
        case Remedy.NEW_START:
            return Offer(_("New start"), partial(session.edit, start_at_random))
        case Remedy.BEST_SO_FAR if frame.best is not None:
            return Offer(_("Best so far"), partial(open_pocket, session))
        case Remedy.FEATURES if frame.experiment.grid:
            return None
        case Remedy.FEATURES if not frame.is_locked and (terms := richer_terms(frame.experiment)):
            adding = for_data_of(frame.experiment, restarting(features=terms))
            return Offer(_("Add features"), partial(session.edit, adding))
        case Remedy.NETWORK if not frame.is_locked:
            return Offer(
                _("Try a network"),
                partial(session.edit, switching_model(first_model(lambda model: model.has_layers))),
            )
    return None


def open_pocket(session: Session) -> None:
    """Goes to the iteration with the fewest wrong points."""
    session.move(Player.pause)
    frame = session.frame

    def show(best: Best) -> None:
        if session.frame.model is frame.model:
            session.seek(best.iteration)
            session.notify(Notice(best_words(frame.experiment, best), "accent"))

    session.work(
        _("Looking for the best weights…"),
        partial(pocket, frame.run, min(frame.length, len(frame.run))),
        show,
    )
