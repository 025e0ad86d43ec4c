"""How the run stands, and what to offer where it is not going well."""

from functools import partial

from perceptron_gui.analysis.pocket import Best, pocket
from perceptron_gui.learning.experiment import Model
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.playback.player import Activity, Player
from perceptron_gui.teaching.endings import Conclusion, Remedy, better_rate, crawling
from perceptron_gui.teaching.language import _, say, without_options
from perceptron_gui.teaching.numerals import is_
from perceptron_gui.teaching.status import best_words, moment_words
from perceptron_gui.ui.editing import rescale, restart_at_rate, start_at_random, switch_model
from perceptron_gui.ui.frame import Frame
from perceptron_gui.ui.notice import Notice, Offer
from perceptron_gui.ui.session import Session

CRAWL_EPOCHS = 20


def advice_for(session: Session, frame: Frame) -> Notice:
    if frame.trainer.obstacle is not None:
        return Notice(say(frame.trainer.obstacle))
    if frame.activity in (Activity.LEAPING, Activity.RESTORING):
        return Notice(_("Working ahead… Pause stops it."), "muted")
    if frame.is_practising and frame.revealed is not None:
        return Notice(_("Work it out, and press Enter after each number."), "muted")
    if (conclusion := frame.conclusion or _about_crawling(frame)) is None:
        return Notice(moment_words(frame.experiment, frame.step, frame.revealed is not None), "muted")
    offers = (_offer(session, frame, remedy) for remedy in conclusion.remedies)
    return Notice(without_options(conclusion.text), conclusion.tone, tuple(filter(None, offers)))


def _about_crawling(frame: Frame) -> Conclusion | None:
    if frame.is_perceptron or not frame.is_neuron or frame.done.epoch < CRAWL_EPOCHS:
        return None
    return crawling(frame.experiment, frame.weights)


def _offer(session: Session, frame: Frame, remedy: Remedy) -> Offer | None:
    match remedy:
        case Remedy.GO_ON if frame.step.number == len(frame.team):
            at_limit = frame.ending is not None and frame.ending.outcome is Outcome.LIMIT
            return Offer(_("Go on"), partial(session.move, Player.go_on if at_limit else Player.run))
        case Remedy.RESCALE:
            return Offer(_("Rescale"), partial(rescale, session))
        case Remedy.OTHER_RATE:
            rate = better_rate(frame.experiment)
            return Offer(_("Use {rate}").format(rate=is_("η", rate)), partial(restart_at_rate, session, rate))
        case Remedy.NEW_START:
            return Offer(_("New start"), partial(start_at_random, session))
        case Remedy.BEST_SO_FAR if frame.best is not None:
            return Offer(_("Best so far"), partial(open_pocket, session))
        case Remedy.NETWORK:
            return Offer(_("Try a network"), partial(switch_model, session, Model.NETWORK))
    return None


def open_pocket(session: Session) -> None:
    """Goes to the iteration with the fewest wrong points."""
    session.move(Player.pause)
    trainer, length, total = session.frame.trainer, session.frame.length, session.frame.score.total

    def show(best: Best) -> None:
        if session.frame.trainer is trainer:
            session.seek(best.iteration)
            session.notify(Notice(best_words(best, total), "accent"))

    session.work(_("Looking for the best weights…"), partial(pocket, trainer, length), show)
